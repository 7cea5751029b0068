package vm

import (
	"slices"

	"jvmscope/classfile/flow"
	"jvmscope/loader"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// rebuilding is the latest compiled frame to be undone, and the objects that were made for it.
type rebuilding struct {
	at      *Safepoint
	objects []Ref
}

// IsShown reports whether someone may come to look at how a class is compiled.
func (m *Machine) IsShown(class *loader.Class) bool { return m.observer.watching && m.Watches(class) }

// PlaceOf describes a position in a method.
func PlaceOf(method *loader.Method, pc int) snapshot.Place {
	return snapshot.Place{Site: describePC(method, pc), Loader: int(method.Class.Loader)}
}

// ShownMethods lists the watched methods that have run.
func (m *Machine) ShownMethods() (methods []*loader.Method) {
	for _, lane := range m.story.classes {
		if lane.class == nil || m.registry.Class(lane.class.ID) == nil {
			continue
		}
		for i := range lane.class.Methods {
			if method := &lane.class.Methods[i]; method.Code != nil && m.methodRecord(method.ID).Entry != 0 {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

func (r *reader) readCompiler() *snapshot.Compiler {
	if r.compiler == nil {
		return nil
	}
	c, e := r.compiler.Describe(r.Machine), &r.snapshot.Event
	switch code := c.Code(e.Compilation); {
	case r.ending != nil || code == nil:
	case e.Kind == event.JITOSR:
		c.Transfer = r.readLoopEntry(code.Takes)
	case e.Kind == event.JITDeopt:
		c.Transfer = r.readRebuilt(r.observer.rebuilding)
	}
	return c
}

// readLoopEntry reads a frame that has just been handed to compiled code. Its locals still lie where they did.
func (r *reader) readLoopEntry(taken []int) *snapshot.Transfer {
	f := r.topFrame()
	method, pc := f.code.method, f.code.compiled.Loop
	frame := snapshot.MovedFrame{Place: PlaceOf(method, pc)}
	for slot, kind := range f.kindsAt(pc).Locals {
		place := Place{}
		if slices.Contains(taken, slot) {
			place = Place{InSlot, uint64(slot)}
		}
		frame.Locals = r.appendMoved(frame.Locals, f, pc, slot, kind, place)
	}
	return &snapshot.Transfer{Frames: []snapshot.MovedFrame{frame}}
}

// readRebuilt reads the frames that a deoptimization has just written.
func (r *reader) readRebuilt(rebuilt rebuilding) *snapshot.Transfer {
	t, state := &snapshot.Transfer{}, rebuilt.at.Frame
	for f := range r.Frames(r.current) {
		frame, kinds := snapshot.MovedFrame{Place: PlaceOf(state.Method, state.PC)}, f.kindsAt(state.PC)
		for slot, place := range state.Locals {
			frame.Locals = r.appendMoved(frame.Locals, f, state.PC, slot, kinds.Locals[slot], place)
		}
		for depth, place := range state.Stack {
			frame.Stack = r.appendMoved(frame.Stack, f, state.PC, f.code.Stack+depth, kinds.Stack[depth], place)
		}
		for _, lock := range state.Elided {
			t.Locks = append(t.Locks, r.describeRef(rebuilt.locked(f, state, lock)))
		}
		if t.Frames, state = append(t.Frames, frame), state.Caller; state == nil {
			break
		}
	}
	slices.Reverse(t.Frames)
	for _, object := range rebuilt.objects {
		serial := r.value(r.describeRef(object), uint64(object)).Object
		r.readObjects()
		if read, ok := r.snapshot.Objects[serial]; ok {
			t.Objects = append(t.Objects, read)
		}
	}
	return t
}

// locked is the object that was in a place of the compiled frame, and that f has now locked.
func (b rebuilding) locked(f Frame, state *FrameState, place Place) Ref {
	if i := slices.IndexFunc(b.at.Objects, func(o VirtualObject) bool { return place == Place{Virtual, o.ID} }); i >= 0 {
		return b.objects[i]
	}
	if slot := slices.Index(state.Locals, place); slot >= 0 {
		return Ref(*f.slot(slot))
	}
	if monitor := f.monitor(); monitor != nil {
		return *monitor
	}
	return 0
}

func (r *reader) appendMoved(list []snapshot.MovedValue, f Frame, pc, slot int, kind flow.Kind, place Place) []snapshot.MovedValue {
	if kind == flow.SecondHalf || kind == flow.Unusable {
		return list
	}
	homes := [...]snapshot.Home{InSlot: snapshot.InRegister, Literal: snapshot.InCode, InConstants: snapshot.InCode, Virtual: snapshot.InNotes}
	if place.Kind == Nowhere {
		kind = flow.Unusable
	}
	return append(list, snapshot.MovedValue{Slot: r.readLocal(f.Method(), pc, slot, kind, *f.slot(slot)), Home: homes[place.Kind], Register: int(place.Bits)})
}
