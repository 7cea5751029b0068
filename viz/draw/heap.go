package draw

import (
	"slices"
	"strconv"
	"strings"

	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const (
	maxObjects   = 24 // for the statics, and again for the frames
	maxFields    = 6
	objectHeader = 27.0
	fieldHeight  = 22.0
	objectGap    = 8.0
	// The room left and right of the objects, for the arrows from the stack and among them.
	heapLeft, heapRight = 20.0, 26.0
)

// root is a local variable that refers to an object.
type root struct {
	name   string
	at     scene.Point // in the scene's coordinates
	object uint32
}

// record is a box in the heap: an object, or the static fields of a class.
type record struct {
	name, title string
	serial      uint32 // 0 for statics
	loader      int    // of statics
	fields      []snapshot.Field
	more        int
	global      bool // it is statics, or reached from them
	box         scene.Rect
}

func (r *record) height() float64 {
	rows := len(r.fields) + min(r.more, 1)
	if rows == 0 {
		return objectHeader
	}
	return objectHeader + fieldHeight*float64(rows) + 6
}

func objectName(serial uint32) string { return "object" + strconv.Itoa(int(serial)) }

func staticsName(class *snapshot.Class) string { return "statics" + strconv.Itoa(class.ID) }

func objectTone(colors *palette.Palette) palette.Tone { return colors.Good }

// reachable lists what the open frames and the statics lead to, from the bottom of the picture up.
// What only an operand holds soon goes again, so it lies on top of what the locals hold.
func reachable(s *snapshot.Snapshot, stack []card) []record {
	var list []record
	seen, budget := map[uint32]bool{}, maxObjects
	var visit func(v event.Value)
	add := func(r record, fields []snapshot.Field, total int) {
		r.fields = fields[:min(len(fields), maxFields)]
		r.more = total - len(r.fields)
		for _, field := range slices.Backward(r.fields) {
			visit(field.Value)
		}
		list = append(list, r)
	}
	visit = func(v event.Value) {
		object, known := s.Objects[v.Object]
		if !known || seen[v.Object] || budget == 0 {
			return
		}
		seen[v.Object], budget = true, budget-1
		r := record{name: objectName(object.Serial), title: object.Text, serial: object.Serial}
		fields := object.Fields
		if object.Length < 0 {
			fields = fields[max(0, len(fields)-watchedFields(s, object)):]
		}
		add(r, fields, max(object.Length, len(fields)))
	}

	if len(stack) == 0 {
		return nil
	}
	for _, class := range classesWithStatics(s) {
		add(record{name: staticsName(&class), title: caption.Simple(class.Name), loader: class.Loader}, class.Statics, len(class.Statics))
	}
	globals := list
	for i := range globals {
		globals[i].global = true
	}
	list, budget = nil, maxObjects
	open := slices.DeleteFunc(slices.Clone(stack), func(c card) bool { return !c.open })
	for _, c := range slices.Backward(open) {
		for _, slot := range slices.Backward(c.frame.Locals) {
			visit(slot.Value)
		}
	}
	for _, c := range slices.Backward(open) {
		for _, slot := range c.frame.Stack {
			visit(slot.Value)
		}
	}
	return append(list, globals...)
}

// classesWithStatics lists all such classes if they are few, and else those that have a frame.
func classesWithStatics(s *snapshot.Snapshot) []snapshot.Class {
	const few = 3
	classes := slices.DeleteFunc(slices.Clone(s.Classes), func(c snapshot.Class) bool { return len(c.Statics) == 0 })
	if len(classes) <= few {
		return classes
	}
	return slices.DeleteFunc(classes, func(c snapshot.Class) bool {
		return !slices.ContainsFunc(s.Current().Frames, func(f snapshot.Frame) bool { return f.Class == c.Name && f.Loader == c.Loader })
	})
}

// watchedFields counts an object's last fields, which watched classes declare. Those of the JDK,
// such as the insides of a PrintStream or of a ClassLoader, would only distract.
func watchedFields(s *snapshot.Snapshot, object snapshot.Object) int {
	count, name := 0, object.Class
	for _, class := range slices.Backward(s.Classes) { // a superclass has loaded before its subclass
		if class.Name != name || class.File == nil || name == object.Class && class.Loader != object.Loader {
			continue
		}
		for _, field := range class.File.Fields {
			if !field.IsStatic() {
				count++
			}
		}
		name = classfile.ToText(classfile.BinaryName(class.File.SuperName))
	}
	return count
}

func heapHeight(list []record) float64 {
	height := objectGap
	for i := range list {
		height += list[i].height() + objectGap
	}
	return height
}

// arrange piles the records from the bottom of an area, each as near to level with its first root as
// the others leave room for. The global ones hang from the top. It returns the height of the content.
func arrange(list []record, area scene.Rect, roots []root) float64 {
	height := max(heapHeight(list), area.H)
	slack, y := height-heapHeight(list), height
	for i := range list {
		r := &list[i]
		y -= r.height() + objectGap
		if r.global {
			y, slack = y-slack, 0
		} else if k := slices.IndexFunc(roots, func(from root) bool { return from.object == r.serial }); k >= 0 {
			lift := max(0, min(y-(roots[k].at.Y-area.Y-objectHeader/2), slack))
			y, slack = y-lift, slack-lift
		}
		r.box = scene.R(heapLeft, y, area.W-heapLeft-heapRight, r.height())
	}
	return height
}

func drawHeap(p scene.Pen, area, stackArea scene.Rect, e *event.Event, list []record, roots []root, flows flows) {
	if len(list) == 0 {
		Placeholder(p, area, p.Words.Say("heap.empty"))
		return
	}
	height := arrange(list, area, roots)
	content := p.Scroll("objects", area, height, heapFocus(p.In("objects"), list, flows).Inset(0, -objectGap))
	boxes := map[uint32]scene.Rect{}
	for i := range list {
		pen := content.In(list[i].name)
		drawRecord(pen.Moving(scene.Motion{Slide: scene.Pt(24, 0), Anchors: []string{pen.ID("box")}}), &list[i], e, flows)
		if list[i].serial != 0 {
			boxes[list[i].serial] = list[i].box
		}
	}

	arrow := func(p scene.Pen, name string, target uint32, points []scene.Point) {
		p.Moving(scene.Motion{Grow: true}).Add(name+"→"+strconv.Itoa(int(target)), scene.Shape{
			Kind: scene.Line, Points: points, Arrow: true, Stroke: objectTone(p.Colors).Ink, Width: 1.5,
		})
	}
	for _, r := range list {
		for i, field := range r.fields {
			if to, ok := boxes[field.Value.Object]; ok {
				start := scene.Pt(r.box.Right(), fieldY(r.box, i))
				tip := scene.Pt(to.Right()+1, to.Y+objectHeader/2)
				right := start.X + heapRight + 2
				arrow(content.In(r.name), strconv.Itoa(i), field.Value.Object, scene.Curve(start, scene.Pt(right, start.Y), scene.Pt(right, tip.Y), tip))
			}
		}
	}
	for _, from := range roots {
		to, ok := boxes[from.object]
		tip := content.OnScene(to).At(0, 0).Add(scene.Pt(-1, objectHeader/2))
		if ok && area.Contains(tip) && stackArea.Contains(from.at) {
			middle := (from.at.X + tip.X) / 2
			arrow(p, from.name, from.object, scene.Curve(from.at, scene.Pt(middle+6, from.at.Y), scene.Pt(middle-10, tip.Y), tip))
		}
	}
}

// heapFocus is the record that the event wrote to, or else the newest of the frames' own.
func heapFocus(objects scene.Pen, list []record, flows flows) scene.Rect {
	focus := list[0].box
	for _, r := range list {
		for cell := range flows {
			if strings.HasPrefix(cell, objects.In(r.name).ID("")) {
				return r.box
			}
		}
		if !r.global {
			focus = r.box
		}
	}
	return focus
}

func fieldY(box scene.Rect, i int) float64 {
	return box.Y + objectHeader + 2 + fieldHeight*(float64(i)+0.5)
}

func drawRecord(p scene.Pen, r *record, e *event.Event, flows flows) {
	tone, title := objectTone(p.Colors), r.title
	if r.serial == 0 {
		tone, title = p.Colors.Loader(r.loader), p.Words.Say("heap.statics", "class", r.title)
	}
	if e.Kind == event.Alloc && len(e.Results) > 0 && r.serial != 0 && e.Results[0].Object == r.serial {
		tone = p.Colors.Now
	}
	p.Add("box", scene.Shape{Rect: r.box, Radius: 7, Fill: tone.Wash, Stroke: tone.Ink, Width: 1.25})
	inner, heading := r.box.Inset(10, 0), scene.MonoBold(13, tone.Ink)
	p.Text("title", inner.X, r.box.Y+objectHeader/2, fitNumbered(p.Style, title, heading, inner.W), heading)
	if r.box.H == objectHeader {
		return
	}
	p.Fill("body", scene.R(r.box.X+3, r.box.Y+objectHeader, r.box.W-6, r.box.H-objectHeader-3), 5, p.Colors.Paper)
	name, value := scene.Mono(13, p.Colors.Muted), scene.MonoBold(13, p.Colors.Text)
	for i, field := range r.fields {
		row, y := p.In("field "+field.Name), fieldY(r.box, i)
		if slices.ContainsFunc(r.fields[i+1:], func(f snapshot.Field) bool { return f.Name == field.Name }) {
			row = p.Nth("hidden", i) // by a subclass's field of that name
		}
		room := max(inner.W*0.45, inner.W-p.Width(field.Value.Text, value)-10)
		end := row.Text("name", inner.X, y, p.Fit(field.Name, name, room), name)
		cell := scene.Shape{Radius: 4, Text: fitNumbered(p.Style, field.Value.Text, value, inner.Right()-end-8), Font: value.Font, Ink: value.Ink}
		width := p.Width(cell.Text, value) + 8
		cell.Rect = scene.R(inner.Right()+4-width, y-10, width, 20)
		origin, fresh := flows[row.ID("value")]
		if fresh {
			cell.Fill, cell.Stroke, cell.Width = p.Colors.Now.Wash, p.Colors.Now.Ink, 1.25
		}
		row.From(origin).Add("value", cell)
	}
	if r.more > 0 {
		p.Text("more", inner.X, fieldY(r.box, len(r.fields)), p.Words.Count("more", r.more), scene.Sans(12, p.Colors.Muted))
	}
}
