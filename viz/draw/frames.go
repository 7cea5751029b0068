package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const (
	headerHeight = 34.0
	labelHeight  = 18.0
	slotHeight   = 32.0
	maxSlotRows  = 256
)

// Frames draws the shown thread's frames with their slots and, unless heapArea is Empty, beside them
// the objects that they refer to. The pen's coordinates must be the scene's.
func Frames(p scene.Pen, stackArea, heapArea scene.Rect, s *snapshot.Snapshot, a *Attention) {
	rs := records{Style: p.Style, Attention: a, snapshot: s}
	var roots []root
	var list []card
	if thread := a.ShownThread(s); thread == nil || len(thread.Frames) == 0 {
		Placeholder(p.In("stack"), stackArea, p.Words.Say("stack.empty"))
	} else {
		frames := p.In("thread " + thread.Name)
		if thread.Current {
			rs.flows = flowsOf(s, frames.In("pile"), p.In("heap").In("objects"))
		}
		list = frameCards(s, a, stackArea.H)
		roots = drawFrames(frames, stackArea, rs, list)
	}
	if !heapArea.Empty() {
		reachable(rs, list).drawBeside(p.In("heap"), heapArea, stackArea, roots)
	}
}

// FramesHeight is the height at which Frames shows every frame open, and every object. There must
// be a thread.
func FramesHeight(style scene.Style, s *snapshot.Snapshot) float64 {
	rs := records{Style: style, Attention: &Attention{}, snapshot: s}
	list := frameCards(s, rs.Attention, math.Inf(1))
	return max(pileHeight(list), reachable(rs, list).height())
}

// frameCards opens the innermost watched frame and the selected one, and callers for as long as there is room.
func frameCards(s *snapshot.Snapshot, a *Attention, room float64) []card {
	list := cards(s, a)
	for i := range list {
		if !list[i].library() {
			list[i].height = headerHeight
		}
	}
	room -= pileHeight(list)
	first := true
	for i, c := range list {
		if c.frame == nil || !c.frame.Watched && !c.selected || !hasBytecode(c.frame) {
			continue
		}
		extra := labelHeight + slotHeight*float64(slotRows(c.frame)) + 8
		if room -= extra; room < 0 && !first && !c.selected {
			continue
		}
		list[i].open, list[i].height, first = true, headerHeight+extra, false
	}
	return list
}

func slotRows(frame *snapshot.Frame) int {
	return min(max(frame.Code.Code.MaxLocals, frame.Code.Code.MaxStack, 1), maxSlotRows)
}

func drawFrames(p scene.Pen, r scene.Rect, rs records, list []card) []root {
	var roots []root
	var top scene.Rect
	pile(p, r, rs.snapshot, rs.Attention, list, func(p scene.Pen, box scene.Rect, i int) {
		c, f := list[i], frameDrawing{rs, list[i].frame}
		drawCard(p, box, c, i == 0, false)
		f.drawHeader(p, box, c, i == 0)
		if !c.open {
			return
		}
		body := scene.R(box.X+18, box.Y+headerHeight, box.W-28, box.H-headerHeight-8)
		operands, locals := body.CutLeft(body.W*0.36, 8)
		f.drawOperands(p, operands)
		roots = append(roots, f.drawLocals(p, locals)...)
		if search := rs.snapshot.Search; search != nil && search.Depth == c.frame.Depth && rs.Thread == 0 {
			top = p.OnScene(operands)
		}
	})
	if e := &rs.snapshot.Event; !top.Empty() && e.Kind != event.Catch {
		// The exception keeps one ID, so it is seen falling from frame to frame, and into the handler's operand stack.
		name := scene.Bold(12.5, p.Colors.Paper)
		p.In("pile").Clipped(r).Add(thrownName, scene.Shape{
			Rect: scene.R(top.X, top.Bottom()-slotHeight, top.W, slotHeight-3), Radius: 6, Fill: p.Colors.Bad.Ink,
			Text: fitClass(p.Style, e.Exception, name, top.W-8), Font: name.Font, Ink: name.Ink,
		})
	}
	return roots
}

type frameDrawing struct {
	records
	frame *snapshot.Frame
}

func (f frameDrawing) drawHeader(p scene.Pen, box scene.Rect, c card, top bool) {
	title, small, y := scene.MonoBold(14, p.Colors.Text), scene.Sans(12.5, p.Colors.Muted), box.Y+headerHeight/2
	x, right := box.X+18, box.Right()-10
	if c.fold != "" && f.Offer != nil {
		f.opener(p, scene.Pt(right-4, y), c.fold)
		right -= 18
	}
	if c.selected && !c.frame.Watched {
		right = f.link(p, "stepInto", right, y, p.Words.Say("frame.stepInto"), Click{Wish: StepInto, Key: c.frame.Class}) - 6
	}
	if c.frame.Tier > 0 {
		label := pill{text: p.Words.Say("frame.tier", "tier", strconv.Itoa(c.frame.Tier)), tone: p.Colors.Accent, solid: !c.frame.Inlined}
		if c.frame.Inlined {
			label.text = p.Words.Say("frame.inlined")
		}
		right = label.draw(p, "tier", scene.Pt(right+3, y), 1) - 6
	}
	end := p.Text("title", x, y, fitMember(p.Style, frameTitle(f.snapshot, c.frame), title, right-x), title)
	note := p.Words.Say("frame.waits", "pc", strconv.Itoa(c.frame.PC))
	switch {
	case c.frame.Native:
		note = p.Words.Say("frame.native")
	case c.frame.Call != nil:
		note = caption.Innermost(c.frame.Call.Class)
	case top:
		note = p.Words.Say("frame.runs", "pc", strconv.Itoa(c.frame.PC))
	case !c.open:
		note = strings.Join(namedLocals(c.frame), ", ")
	case p.Width(note, small) > right-end-12:
		note = "pc " + strconv.Itoa(c.frame.PC)
	}
	if room := right - end - 12; room > 40 {
		p.Steady().TextRight("note", right, y, p.Fit(note, small, room), small)
	}
}

// drawOperands draws the operand stack (JVMS §2.6.2), growing upward in as many wells as max_stack.
func (f frameDrawing) drawOperands(p scene.Pen, r scene.Rect) {
	small := scene.Sans(12, p.Colors.Muted)
	p.Text("operandsLabel", r.X, r.Y+6, p.Fit(p.Words.Say("frame.operands"), small, r.W), small)
	rows := func(index, count int) scene.Rect {
		return scene.R(r.X, r.Bottom()-slotHeight*float64(index+count), r.W, slotHeight*float64(count)-3)
	}
	for i := range min(f.frame.Code.Code.MaxStack, maxSlotRows) {
		p.Nth("well", i).Fill("box", rows(i, 1), 6, p.Colors.Well)
	}
	depth := 0
	for i, slot := range f.frame.Stack {
		width := slotsOf(slot.Value)
		if depth+width > maxSlotRows {
			break
		}
		f.drawValue(p, operandName(i), rows(depth, width), slot.Value)
		depth += width
	}
}

// drawLocals draws the local variables (JVMS §2.6.1), and returns those that refer to objects.
func (f frameDrawing) drawLocals(p scene.Pen, r scene.Rect) []root {
	small, name := scene.Sans(12, p.Colors.Muted), scene.Mono(13, p.Colors.Text)
	nameWidth := r.W * 0.42
	nameEnd := r.X + nameWidth - p.Width(strconv.Itoa(f.frame.Code.Code.MaxLocals-1), name) - 13
	p.Text("localsLabel", r.X+nameWidth, r.Y+6, p.Words.Say("frame.locals"), small)
	var roots []root
	for index := 0; index < min(f.frame.Code.Code.MaxLocals, maxSlotRows); {
		slot := snapshot.Slot{Index: index}
		if i := slices.IndexFunc(f.frame.Locals, func(s snapshot.Slot) bool { return s.Index == index }); i >= 0 {
			slot = f.frame.Locals[i]
		}
		width := slotsOf(slot.Value)
		y := r.Y + labelHeight + slotHeight*float64(index)
		cell := scene.R(r.X+nameWidth, y, r.W-nameWidth, slotHeight*float64(width)-3)
		for i := range width {
			well := scene.R(cell.X, y+slotHeight*float64(i), cell.W, slotHeight-3)
			p.Nth("localWell", index+i).Fill("box", well, 6, p.Colors.Well)
			p.Nth("localWell", index+i).TextRight("index", cell.X-6, well.Centre().Y, strconv.Itoa(index+i), scene.Mono(12, p.Colors.Muted))
		}
		p.Nth("localName", index).TextRight("text", nameEnd, y+slotHeight/2-1.5, p.Fit(slot.Name, name, nameEnd-r.X), name)
		if slot.Value.Type != event.Unset {
			f.drawValue(p, localName(index), cell, slot.Value)
		}
		if slot.Value.Object != 0 {
			at := p.OnScene(cell).At(1, 0.5)
			roots = append(roots, root{name: fmt.Sprint(frameName(f.frame.Site), "/", index), at: at, object: slot.Value.Object})
		}
		index += width
	}
	return roots
}

// drawValue draws a value, and its type where there is room.
func (f frameDrawing) drawValue(p scene.Pen, name string, r scene.Rect, v event.Value) {
	origin, fresh := f.flows[p.ID(name)]
	tone := toneOf(p.Colors, f.snapshot, v)
	cell := scene.Shape{Rect: r, Radius: 6, Fill: tone.Wash, Stroke: palette.Mix(tone.Wash, tone.Ink, 0.55), Width: 1}
	if v.Object != 0 && f.Object == int(v.Object) {
		cell.Stroke, cell.Width = tone.Ink, 2.5
	}
	if fresh {
		cell.Fill, cell.Stroke, cell.Width = p.Colors.Now.Wash, p.Colors.Now.Ink, 1.75
	}
	style, room := scene.MonoBold(15, p.Colors.Text), r.W-10
	if v.Object != 0 || p.Width(v.Text, style) > room {
		style = scene.Mono(13, p.Colors.Text)
	}
	cell.Text = fitNumbered(p.Style, v.Text, style, room)
	cell.Font, cell.Ink = style.Font, style.Ink
	p.From(origin).Add(name, cell)

	tag, word := scene.Sans(11, p.Colors.Muted), p.Words.Say("type."+string(v.Type))
	if (r.W-p.Width(cell.Text, style))/2 > p.Width(word, tag)+9 {
		p.From(origin+".type").Text(name+".type", r.X+6, r.Centre().Y, word, tag)
	}
}

func slotsOf(v event.Value) int {
	if v.Type == event.Long || v.Type == event.Double {
		return 2
	}
	return 1
}

const thrownName = "thrown"

func operandName(i int) string   { return "operand" + strconv.Itoa(i) }
func localName(index int) string { return "local" + strconv.Itoa(index) }
