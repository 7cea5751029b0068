package jitview

import (
	"fmt"
	"slices"
	"strconv"

	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

// row is a line of a listing. Its name lets it glide from pass to pass.
type row struct {
	name, text, note string
	number           string
	indent           int
	mark             mark
	isMuted          bool
	isMarked         bool
	click            Click
}

func (s *Sheet) nodeRow(n *snapshot.Node, text string, indent int) row {
	r := row{name: nodeName(n.ID), text: text, indent: indent, mark: s.change.shown[n.ID].mark, isMarked: s.isMarked(n), click: s.selectNode(n)}
	if scope := s.change.regionOf(n); scope != 0 {
		r.note = methodName(s.Code.Scopes[scope].Place)
	}
	if n.Line > 0 {
		r.note += " :" + strconv.Itoa(n.Line)
	}
	return r
}

// textRows lists the IR as -XX:+PrintIR does. It has no other place for constants and jumps, so they are shown.
func (s *Sheet) textRows() (rows []row) {
	for _, b := range s.whole.blocks {
		rows = append(rows, row{name: "b" + strconv.Itoa(b.ID), text: fmt.Sprintf("b%d:", b.ID), isMuted: true})
		items := b.items
		if last := b.Nodes[len(b.Nodes)-1]; last.Role == snapshot.Jumping {
			items = slices.Concat(items, []item{{Node: last}})
		}
		for _, it := range items {
			if it.Role == snapshot.Bookkeeping && !s.detailed {
				continue
			}
			r := s.nodeRow(it.Node, it.IR, 1)
			r.mark = it.mark
			if rows = append(rows, r); s.detailed && it.State != "" {
				rows = append(rows, row{name: r.name + ".state", text: it.State, indent: 3, isMuted: true})
			}
		}
	}
	return rows
}

func (s *Sheet) javaRows() (rows []row) {
	nodes, seen := nodesOf(s.change.graph), map[string]int{}
	for _, line := range s.change.graph.Java {
		r := row{name: line.Text, text: line.Text, indent: line.Indent}
		if n := nodes[line.Node]; n != nil {
			r = s.nodeRow(n, line.Text, line.Indent)
		}
		seen[r.name]++
		r.name += "." + strconv.Itoa(seen[r.name])
		rows = append(rows, r)
	}
	return rows
}

func (s *Sheet) loweredRows() (rows []row) {
	for i, line := range s.Code.Lowered {
		r := row{name: strconv.Itoa(i), number: strconv.Itoa(i), text: line.Text, isMarked: s.isOnSelectedLine(s.Code.File, line.SourceLine)}
		if line.SourceLine > 0 {
			r.note, r.click = ":"+strconv.Itoa(line.SourceLine), Click{Select: fmt.Sprintf("line:%s:%d", s.Code.File, line.SourceLine)}
		}
		rows = append(rows, r)
	}
	return rows
}

func (*Sheet) drawListing(p scene.Pen, view scene.Rect, rows []row, offer Offer) {
	const deepest, indentWidth = 10, 18
	areaOf := func(i int) scene.Rect { return scene.R(8, 4+float64(i)*rowHeight, view.W-20, rowHeight-1) }
	var focus scene.Rect
	if i := slices.IndexFunc(rows, func(r row) bool { return r.isMarked }); i >= 0 {
		focus = areaOf(i).Inset(0, -rowHeight)
	} else if i := slices.IndexFunc(rows, func(r row) bool { return r.mark != untouched }); i >= 0 {
		focus = areaOf(i).Inset(0, -3*rowHeight)
	}
	p = p.Scroll("rows", view, float64(len(rows))*rowHeight+8, focus)
	for i, r := range rows {
		area := areaOf(i)
		if !p.Near(area) {
			continue
		}
		p, y, code, small := p.In(r.name), area.Centre().Y, scene.Mono(nodeSize, p.Colors.Text), scene.Sans(smallSize, p.Colors.Muted)
		if tone := markTone(p.Style, r.mark); r.mark != untouched {
			p.Fill("shade", area, 4, tone.Wash)
			p.Text("sign", area.X+5, y, markSign(r.mark), scene.MonoBold(nodeSize, tone.Ink))
		}
		if r.click.Select != "" && offer(p, "row", area, r.click) || r.isMarked {
			ring(p, "row", area.Inset(2, 2))
		}
		x := area.X + 20 + float64(min(r.indent, deepest))*indentWidth
		if r.number != "" {
			x = area.X + 48
			p.TextRight("number", x-12, y, r.number, scene.Mono(smallSize, p.Colors.Muted))
		}
		if r.isMuted {
			code.Ink = p.Colors.Muted
		} else if r.mark == removed {
			code.Ink = p.Colors.Bad.Ink
		}
		end := p.Text("text", x, y, p.Fit(r.text, code, area.Right()-x-6), code)
		if r.mark == removed {
			p.Faded(0.35).Stroke("strike", code.Ink, 1, scene.Pt(x, y), scene.Pt(end, y))
		}
		if end+p.Width(r.note, small)+20 < area.Right() {
			p.TextRight("note", area.Right()-6, y, r.note, small)
		}
	}
}
