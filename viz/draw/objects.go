package draw

import (
	"cmp"
	"math"
	"slices"

	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const (
	graphObjects             = 80
	graphFrames              = 6 // of each thread
	narrowColumn, wideColumn = 150.0, 210.0
	columnGap                = 38.0
)

// objectGraph lays out objects in columns by their distance from the roots, which are in column 0.
// Each lies level with the field that first leads to it, if there is room. Unlike a layout that
// minimizes crossings, this leaves all else in place when one object comes or goes.
type objectGraph struct {
	records
	roots, objects []*record
	bySerial       map[uint32]*record
	columnOf       map[*record]int
	columnWidth    float64
	floors         []float64 // where each column's last record ends
	hidden         bool      // some objects are left out
	deadTop        float64
}

// Objects draws the roots, the objects that they lead to and, while a collection marks, the dead.
func Objects(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, a *Attention) {
	g := newObjectGraph(records{Style: p.Style, Attention: a, snapshot: s}, r.W)
	if len(g.roots)+len(g.objects) == 0 {
		Placeholder(p, r, p.Words.Say("objects.empty"))
		return
	}
	g.flows = g.touchedFields(p.In("objects"))
	var focus scene.Rect
	for _, record := range slices.Concat(g.roots, g.objects) {
		if g.touched(p.In("objects"), record) || record.dead && focus.Empty() {
			focus = record.box.Inset(0, -rowHeight-objectGap)
		}
	}
	g.drawAll(p.Scroll("objects", r, g.height(), focus), r.W)
}

// ObjectsHeight is the height at which Objects shows everything.
func ObjectsHeight(style scene.Style, s *snapshot.Snapshot, width float64) float64 {
	return newObjectGraph(records{Style: style, Attention: &Attention{}, snapshot: s}, width).height()
}

func newObjectGraph(rs records, width float64) *objectGraph {
	width -= pad + heapRight
	columns := max(int((width+columnGap)/(narrowColumn+columnGap)), 1)
	g := &objectGraph{
		records: rs, bySerial: map[uint32]*record{}, columnOf: map[*record]int{}, floors: make([]float64, columns),
		columnWidth: min((width+columnGap)/float64(columns)-columnGap, wideColumn),
	}
	g.addRoots()
	g.explore()
	for i := range g.floors {
		g.floors[i] = rowHeight + 4
	}
	for _, root := range g.roots {
		g.place(root, 0)
	}
	g.placeDead()
	return g
}

func (g *objectGraph) height() float64 { return slices.Max(g.floors) + rowHeight }

func (g *objectGraph) addRoots() {
	s := g.snapshot
	for _, class := range classesWithStatics(s, 8) {
		r := g.ofStatics(class)
		r.dead = s.Collection != nil && slices.Contains(s.Collection.DeadClasses, class.ID)
		g.roots = append(g.roots, &r)
	}
	for t := range s.Threads {
		thread := &s.Threads[t]
		var list []*record
		for i := range thread.Frames {
			if f := &thread.Frames[i]; f.Watched && len(list) < graphFrames {
				list = append(list, g.ofFrame(thread, f))
			}
		}
		slices.Reverse(list)
		g.roots = append(g.roots, list...)
	}
}

// ofFrame keeps only a frame's references.
func (g *objectGraph) ofFrame(thread *snapshot.Thread, f *snapshot.Frame) *record {
	r := &record{name: numbered("thread", thread.ID) + " " + frameName(f.Site), title: f.Method + "()", loader: f.Loader, tag: g.Words.Say("objects.frame")}
	if len(g.snapshot.Threads) > 1 {
		r.tag = thread.Name
	}
	for _, slot := range f.Locals {
		if slot.Value.Type == event.Reference {
			r.fields = append(r.fields, snapshot.Field{Name: cmp.Or(slot.Name, g.Words.Say("local", "index", numbered("", slot.Index))), Value: slot.Value})
		}
	}
	for _, slot := range f.Stack {
		if slot.Value.Object != 0 {
			r.fields = append(r.fields, snapshot.Field{Name: g.Words.Say("objects.operand", "index", numbered("", slot.Index)), Value: slot.Value})
		}
	}
	return r
}

// explore gives each object its column, nearest first. The nodes of a linked list share one.
func (g *objectGraph) explore() {
	queue := slices.DeleteFunc(slices.Clone(g.roots), func(r *record) bool { return r.dead })
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for k := range from.fields {
			field := &from.fields[k]
			object, known := g.snapshot.Objects[field.Value.Object]
			isLocal := from.serial == 0 && field.Type == ""
			if !known || g.bySerial[object.Serial] != nil || !isLocal && !g.standsApart(field.Value) || isWeak(field) {
				continue
			}
			if len(g.objects) == graphObjects {
				g.hidden = true
				return
			}
			to, column := g.add(&object), g.columnOf[from]+1
			if g.isLink(from, field, &object) {
				column--
			}
			g.columnOf[to], queue = min(column, len(g.floors)-1), append(queue, to)
		}
	}
}

func (g *objectGraph) add(object *snapshot.Object) *record {
	r := g.ofObject(object)
	g.bySerial[r.serial], g.objects = &r, append(g.objects, &r)
	return &r
}

// isLink reports whether a field is its object's only way on to another of its kind.
func (g *objectGraph) isLink(from *record, field *snapshot.Field, to *snapshot.Object) bool {
	alike := 0
	for i := range from.fields {
		if from.fields[i].Type == field.Type {
			alike++
		}
	}
	return g.snapshot.Objects[from.serial].Class == to.Class && (alike == 1 || field.Name == "next")
}

func (g *objectGraph) place(r *record, y float64) {
	column := g.columnOf[r]
	r.box = scene.R(pad+(g.columnWidth+columnGap)*float64(column), max(y, g.floors[column]), g.columnWidth, r.height())
	g.floors[column] = r.box.Bottom() + objectGap + 2
	for i := range r.fields {
		if to := g.bySerial[r.fields[i].Value.Object]; to != nil && to.box.Empty() && g.columnOf[to] >= column {
			g.place(to, r.fieldY(i)-objectHeader/2)
		}
	}
}

// placeDead fills a band beneath all that is reachable.
func (g *objectGraph) placeDead() {
	collection := g.snapshot.Collection
	if collection == nil || len(collection.Dead) == 0 {
		return
	}
	g.deadTop = slices.Max(g.floors)
	for i := range g.floors {
		g.floors[i] = g.deadTop + rowHeight + 14
	}
	for _, serial := range collection.Dead {
		object, known := g.snapshot.Objects[serial]
		if known && g.bySerial[serial] == nil {
			r := g.add(&object)
			r.dead, g.columnOf[r] = true, slices.Index(g.floors, slices.Min(g.floors))
			g.place(r, 0)
		}
	}
}

// touchedFields lights the field that the event has written, or the local that it has stored into.
func (g *objectGraph) touchedFields(objects scene.Pen) flows {
	f := flows{}
	if thread := g.snapshot.Current(); thread != nil && len(thread.Frames) > 0 {
		for cell, origin := range flowsOf(g.snapshot, objects.In("elsewhere"), objects) {
			f[cell], f[origin] = "", ""
		}
	}
	return f
}

func (g *objectGraph) drawAll(p scene.Pen, width float64) {
	small := scene.Sans(12, p.Colors.Muted)
	if len(g.floors) > 1 {
		p.Text("rootsLabel", pad, rowHeight/2-2, p.Fit(p.Words.Say("objects.roots"), small, g.columnWidth), small)
		p.Text("objectsLabel", pad+g.columnWidth+columnGap, rowHeight/2-2, p.Words.Say("objects.reachable"), small)
	}
	if g.deadTop > 0 {
		label := scene.Bold(12.5, p.Colors.Bad.Ink)
		p.Add("deadRule", scene.Shape{Kind: scene.Line, Points: []scene.Point{{X: pad, Y: g.deadTop}, {X: width - pad, Y: g.deadTop}}, Stroke: label.Ink, Width: 1, Dashed: true})
		p.Text("deadLabel", pad, g.deadTop+15, p.Fit(p.Words.Count("objects.dead", g.snapshot.Collection.DeadCount), label, width-2*pad), label)
	}
	if g.hidden {
		p.Text("hidden", pad, g.height()-rowHeight/2, p.Fit(p.Words.Count("objects.hidden", graphObjects), small, width-2*pad), small)
	}
	all := slices.Concat(g.roots, g.objects)
	for _, r := range all {
		for i := range r.fields {
			if to := g.bySerial[r.fields[i].Value.Object]; to != nil && p.Near(r.box.Union(to.box)) {
				g.arrow(p.In(r.name), numbered("", i), to, isWeak(&r.fields[i]), route(r, i, to))
			}
		}
	}
	for _, r := range all {
		if pen := p.In(r.name); p.Near(r.box) {
			g.draw(pen.Moving(scene.Motion{Slide: scene.Pt(24, 0), Anchors: []string{pen.ID("box")}}), r)
		}
	}
}

// route leads from a field to the header of what it refers to.
func route(from *record, field int, to *record) []scene.Point {
	start, tip := scene.Pt(from.box.Right(), from.fieldY(field)), scene.Pt(to.box.X-1, to.box.Y+objectHeader/2)
	switch {
	case from.box.X == to.box.X:
		return loop(from, field, to)
	case from.box.X > to.box.X:
		start.X, tip.X = from.box.X, to.box.Right()+1
	}
	reach := scene.Pt(math.Copysign(columnGap*0.65, tip.X-start.X), 0)
	return scene.Curve(start, start.Add(reach), tip.Sub(reach.Mul(1.2)), tip)
}

// StringPool draws the interned strings that the program has to do with, the newest last (JVMS §5.1).
func StringPool(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, a *Attention) {
	if len(s.Strings.Strings) == 0 {
		Placeholder(p, r, p.Words.Say("strings.empty"))
		return
	}
	code, tone := scene.Mono(13, p.Colors.Text), p.Colors.Neutral
	chips := make([]scene.Shape, len(s.Strings.Strings))
	at := scene.Pt(pad, 0)
	var focus scene.Rect
	for i, v := range s.Strings.Strings {
		text := p.Fit(v.Text, code, min(r.W-2*pad-16, 220))
		width := p.Width(text, code) + 16
		if at.X+width > r.W-pad {
			at = scene.Pt(pad, at.Y+rowHeight+5)
		}
		chips[i] = scene.Shape{Rect: scene.R(at.X, at.Y, width, rowHeight), Radius: 6, Fill: tone.Wash, Stroke: p.Colors.Rule, Width: 1, Text: text, Font: code.Font, Ink: code.Ink}
		if at.X += width + 6; slices.Contains(s.Event.Results, v) {
			chips[i].Fill, chips[i].Stroke, focus = p.Colors.Now.Wash, p.Colors.Now.Ink, chips[i].Rect
		}
	}
	p = p.Scroll("strings", r, at.Y+rowHeight, focus).Moving(scene.Motion{Slide: scene.Pt(0, -16)})
	for i, v := range s.Strings.Strings {
		name := objectName(v.Object)
		if a.offer(p, name, chips[i].Rect, Click{Wish: Select, Key: ObjectKey(v.Object)}) || a.Object == int(v.Object) {
			chips[i].Fill, chips[i].Stroke = p.Colors.Accent.Wash, p.Colors.Accent.Ink
		}
		p.Add(name, chips[i])
	}
}

// signature spells a method briefly: add(int, String).
func signature(name, descriptor string) string {
	return name + "(" + caption.Parameters(descriptor) + ")"
}
