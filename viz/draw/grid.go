package draw

import (
	"slices"

	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

const (
	gridHeight = 37.0 // an index above a value
	gridRows   = 3
	gridInset  = 6.0
)

// asGrid lays a sequence of short values out in rows, which takes far less room than a line for
// each. It reports false if they are too long, or need arrows.
func (rs records) asGrid(r record, key string, elements []snapshot.Field, total int) (record, bool) {
	widest := 0.0
	for i := range elements {
		if rs.standsApart(elements[i].Value) {
			return r, false
		}
		widest = max(widest, rs.Width(rs.textOf(elements[i].Value), scene.MonoBold(12.5, rs.Colors.Text)), rs.Width(elements[i].Name, scene.Mono(10.5, rs.Colors.Text)))
	}
	if r.across = int((rs.width - 2*gridInset) / max(widest+8, 28)); r.across < 2 || len(elements) == 0 {
		return r, false
	}
	rows := gridRows
	if total > rows*r.across {
		rows = 1 // it cannot all be shown anyway
	}
	return rs.hold(r, key, elements, total, rows*r.across), true
}

func (rs records) drawElement(p scene.Pen, r *record, i int) {
	field, width := &r.fields[i], (r.box.W-2*gridInset)/float64(r.across)
	area := scene.R(r.box.X+gridInset+width*float64(i%r.across), r.box.Y+objectHeader+2+gridHeight*float64(i/r.across), width, gridHeight)
	value, row := scene.MonoBold(12.5, p.Colors.Text), p.In("field "+field.Name)
	row.TextCentred("name", scene.Pt(area.Centre().X, area.Y+7), field.Name, scene.Mono(10.5, p.Colors.Muted))
	rs.drawCell(row, field, scene.Shape{
		Rect: scene.R(area.X+1, area.Y+15, area.W-2, 21), Radius: 4, Fill: p.Colors.Well, Text: rs.textOf(field.Value), Font: value.Font, Ink: value.Ink,
	})
}

// withTouched puts the element that the event has used in place of the last, if it is not among those shown.
func (rs records) withTouched(r *record, all []snapshot.Field) []snapshot.Field {
	e := &rs.snapshot.Event
	if len(e.Operands) < 2 || e.Operands[0].Object != r.serial || len(r.fields) == 0 {
		return r.fields
	}
	i := slices.IndexFunc(all, func(f snapshot.Field) bool { return f.Name == e.Operands[1].Text })
	if i < len(r.fields) {
		return r.fields
	}
	return append(slices.Clone(r.fields[:len(r.fields)-1]), all[i])
}
