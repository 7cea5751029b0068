// Package viztest builds snapshots by hand and checks scenes, for the tests of pictures.
package viztest

import (
	"fmt"
	"strconv"

	"jvmscope/classfile"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// Awkward is a name that is markup, an escape or illegal in one format or another.
const Awkward = "<init> & \"q\" \\N &lt;\x01\n购物车"

// AwkwardShown is how Awkward must come out.
const AwkwardShown = `<init> & "q" \N &lt;\x01\n购物车`

// Delegation is a moment at which plugin-a's request for shop.Cart has climbed to the bootstrap
// loader and come back down to the platform loader.
func Delegation() *snapshot.Snapshot {
	loader := func(id int, name, kind string, parent int) snapshot.Loader {
		return snapshot.Loader{Loader: event.Loader{ID: id, Name: name}, Type: kind, Parent: parent, BuiltIn: id < 3}
	}
	s := &snapshot.Snapshot{Loaders: []snapshot.Loader{
		loader(0, "bootstrap", "", snapshot.NoParent),
		loader(1, "platform", "jdk.internal.loader.ClassLoaders$PlatformClassLoader", 0),
		loader(2, "app", "jdk.internal.loader.ClassLoaders$AppClassLoader", 1),
		loader(3, "plugin-a", "PluginLoader", 2),
		loader(4, "plugin-b", "PluginLoader", 2),
	}}
	s.Loaders[0].Modules, s.Loaders[0].JDKClasses = []string{"java.base", "java.xml"}, 447
	s.Loaders[1].Modules = []string{"java.sql"}
	s.Loaders[2].Sources, s.Loaders[2].Defined = []string{"out"}, []string{"Main", "PluginLoader"}
	s.Loaders[3].Sources = []string{"plugins/a"}
	s.Loaders[4].Sources, s.Loaders[4].Defined = []string{"plugins/b"}, []string{"shop.Cart"}
	s.Classes = []snapshot.Class{
		{
			ID: 1, Name: "Main", Loader: 2, Stage: snapshot.Initialized, Resolved: 9, Resolvable: 14, Used: true,
			Statics: []snapshot.Field{{Name: "count", Value: Int(2)}},
		},
		{ID: 2, Name: "PluginLoader", Loader: 2, Stage: snapshot.Initialized, Resolved: 5, Resolvable: 5, Used: true},
		{ID: 3, Name: "shop.Cart", Loader: 4, Stage: snapshot.Loaded},
	}
	call := func(depth, id int, method string) snapshot.Frame {
		return snapshot.Frame{
			Site: event.Site{Class: "java.lang.ClassLoader", Method: method, Depth: depth},
			Call: &snapshot.LoaderCall{Loader: id, Class: "shop.Cart"},
		}
	}
	main := snapshot.Frame{Site: event.Site{Class: "Main", Method: "main", File: "Main.java", Line: 12, Depth: 1}, Loader: 2, Watched: true}
	s.Threads = []snapshot.Thread{{
		Name: "main", Current: true, Depth: 4,
		Frames: []snapshot.Frame{call(4, 1, "loadClassOrNull"), call(3, 2, "loadClass"), call(2, 3, "loadClass"), main},
		Requests: []snapshot.Request{{Class: "shop.Cart", Requester: "Main", Hops: []snapshot.Hop{
			{Kind: event.LoaderAsk, Loader: 3, From: snapshot.NoParent},
			{Kind: event.LoaderAsk, Loader: 2, From: 3},
			{Kind: event.LoaderAsk, Loader: 1, From: 2},
			{Kind: event.LoaderAsk, Loader: 0, From: 1},
			{Kind: event.LoaderSearch, Loader: 0, From: 1},
			{Kind: event.LoaderMiss, Loader: 0, From: 1},
			{Kind: event.LoaderSearch, Loader: 1, From: 2},
		}}},
	}}
	s.Event = event.Event{Step: 212, Kind: event.LoaderSearch, Thread: "main", Class: "shop.Cart", Loader: s.Loaders[1].Loader, Site: main.Site}
	return s
}

// Int is an int value.
func Int(n int) event.Value { return event.Value{Type: event.Int, Text: strconv.Itoa(n)} }

// Addition is the moment after the instruction at pc, from 0 to 2, of add(3, 4).
func Addition(pc int) *snapshot.Snapshot {
	slots := func(values ...event.Value) (list []snapshot.Slot) {
		for i, v := range values {
			list = append(list, snapshot.Slot{Index: i, Value: v})
		}
		return list
	}
	frame := func(method string, depth, pc, maxLocals int, code ...byte) snapshot.Frame {
		return snapshot.Frame{
			Site: event.Site{Class: "Sum", Method: method, PC: pc, Depth: depth}, Loader: 2, Watched: true,
			ClassFile: &classfile.Class{},
			Code:      &classfile.Method{Code: &classfile.Code{MaxStack: 2, MaxLocals: maxLocals, Bytecode: code}},
		}
	}
	ops := []classfile.Opcode{classfile.OpIload0, classfile.OpIload1, classfile.OpIadd, classfile.OpIreturn}
	add := frame("add", 2, pc, 2, byte(ops[0]), byte(ops[1]), byte(ops[2]), byte(ops[3]))
	add.Locals = []snapshot.Slot{{Index: 0, Name: "a", Value: Int(3)}, {Index: 1, Name: "b", Value: Int(4)}}
	add.Stack = [][]snapshot.Slot{slots(Int(3)), slots(Int(3), Int(4)), slots(Int(7))}[pc]

	ten := event.Value{Type: event.Long, Text: "10L"}
	main := frame("main", 1, 0, 3, byte(classfile.OpReturn))
	main.Stack = slots(ten)
	main.Locals = []snapshot.Slot{
		{Index: 0, Name: "total", Value: ten},
		{Index: 2, Name: "p", Value: event.Value{Type: event.Reference, Text: "Point#7", Object: 7}},
	}

	s := Delegation()
	s.Classes = []snapshot.Class{{
		ID: 1, Name: "Point", Loader: 2, Stage: snapshot.Initialized,
		File: &classfile.Class{Fields: []classfile.Field{{Name: "x"}, {Name: "y"}}},
	}}
	s.Threads = []snapshot.Thread{{Name: "main", Current: true, Depth: 2, Frames: []snapshot.Frame{add, main}}}
	s.Objects = map[uint32]snapshot.Object{7: {
		Serial: 7, Class: "Point", Loader: 2, Text: "Point#7", Length: -1,
		Fields: []snapshot.Field{{Name: "x", Value: Int(3)}, {Name: "y", Value: Int(4)}},
	}}
	s.Event = event.Event{
		Step: int64(30 + pc), Kind: event.Insn, Thread: "main", Class: "Sum", Site: add.Site,
		Opcode: ops[pc].String(), Instruction: ops[pc].String(), Results: []event.Value{add.Stack[len(add.Stack)-1].Value},
	}
	if pc == 2 {
		s.Event.Operands = []event.Value{Int(3), Int(4)}
	}
	return s
}

// Flaws lists what no finished picture may have: an ID used twice, text that runs off the side of
// the scene or of its pane, and text on top of text.
func Flaws(s *scene.Scene) []string {
	var flaws []string
	var texts []scene.Shape
	ids, fonts := map[string]bool{}, typeset.NewFonts()
	for _, shape := range s.Shapes {
		if ids[shape.ID] {
			flaws = append(flaws, "two shapes are named "+shape.ID)
		}
		ids[shape.ID] = true
		room := scene.Rect{W: s.Size.X, H: s.Size.Y}
		if !shape.Clip.Empty() {
			room = room.Intersect(shape.Clip)
		}
		if shape.Text == "" {
			continue
		}
		if shape.Kind == scene.Box {
			label := scene.Around(shape.Rect.Centre(), fonts.Width(shape.Text, shape.Font), shape.Font.Size)
			if label.W > shape.Rect.W {
				flaws = append(flaws, fmt.Sprintf("%q (%s) is wider than its box", shape.Text, shape.ID))
			}
			shape.Rect = label
		}
		if shape.Rect.X < room.X-0.5 || shape.Rect.Right() > room.Right()+0.5 || shape.Clip.Empty() && !room.Contains(shape.Rect.At(0.5, 1)) {
			flaws = append(flaws, fmt.Sprintf("%q (%s) is clipped", shape.Text, shape.ID))
		}
		shape.Rect = shape.Rect.Intersect(room).Inset(0.5, 0.5)
		for _, other := range texts {
			if other.Rect.Overlaps(shape.Rect) {
				flaws = append(flaws, fmt.Sprintf("%q (%s) overlaps %q (%s)", shape.Text, shape.ID, other.Text, other.ID))
			}
		}
		texts = append(texts, shape)
	}
	return flaws
}
