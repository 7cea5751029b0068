package vm

import (
	"slices"
	"strconv"

	"jvmscope/classfile"
	"jvmscope/classfile/flow"
	"jvmscope/loader"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// How much of a large run a snapshot holds.
const (
	shownFrames   = 200
	shownObjects  = 200
	shownElements = 32
)

// Snapshot reads the Machine while it is paused at a step, or after the end.
func (m *Machine) Snapshot() *snapshot.Snapshot {
	s := &snapshot.Snapshot{Event: m.observer.event.Clone(), Ending: m.ending, Objects: map[uint32]snapshot.Object{}}
	if m.broken {
		return s // its memory cannot be trusted
	}
	r := reader{Machine: m, snapshot: s}
	s.Loaders = m.readLoaders()
	for _, t := range m.threads {
		if isOver := m.ending != nil && m.ending.Deadlock == nil; t != nil && !isOver && (!t.system || t == m.current) {
			s.Threads = append(s.Threads, r.readThread(t))
		}
	}
	for i := range m.story.classes {
		s.Classes = append(s.Classes, r.readClass(i))
	}
	r.readObjects()
	return s
}

// reader builds one snapshot.
type reader struct {
	*Machine
	snapshot *snapshot.Snapshot
	// met holds the objects that values have referred to, in order.
	met []Ref
}

func (r *reader) value(described event.Value, bits uint64) event.Value {
	if described.Object != 0 {
		r.met = append(r.met, Ref(bits))
	}
	return described
}

func (r *reader) readThread(t *Thread) snapshot.Thread {
	thread := snapshot.Thread{Name: r.threadName(t), Current: t == r.current && r.ending == nil, State: t.stateName()}
	for range r.Frames(t) {
		thread.Depth++
	}
	depth, e := thread.Depth, &r.snapshot.Event
	if thread.Current && e.Kind == event.FramePop {
		e.Site.Depth = depth + 1
	}
	for f := range r.Frames(t) {
		if thread.Current && r.isWatched(f) && e.Site.Depth == 0 {
			e.Site.Depth = depth
		}
		if len(thread.Frames) == shownFrames {
			break
		}
		thread.Frames = append(thread.Frames, r.readFrame(t, f, depth))
		depth--
	}
	isLoadingStep := r.story.lastLoadingStep == r.cpu.Steps
	for _, request := range t.requests {
		if request.watched && (!request.Done || isLoadingStep && request.lastStep >= r.story.firstLoadingStep) {
			request.Hops = slices.Clone(request.Hops)
			thread.Requests = append(thread.Requests, request.Request)
		}
	}
	return thread
}

func (t *Thread) stateName() string {
	switch t.status {
	case blocked:
		return "BLOCKED"
	case terminated:
		return "TERMINATED"
	case sleeping, waiting, parked:
		if t.deadline != 0 {
			return "TIMED_WAITING"
		}
		return "WAITING"
	default:
		return "RUNNABLE"
	}
}

func (r *reader) readFrame(t *Thread, f Frame, depth int) snapshot.Frame {
	method := f.Method()
	frame := snapshot.Frame{
		Site: describeSite(f), Loader: int(method.Class.Loader), Watched: r.isWatched(f), Native: f.code.native != nil,
		ClassFile: method.Class.File, Code: method.Method,
	}
	frame.Depth = depth
	if i := slices.IndexFunc(t.asks, func(a ask) bool { return a.fp == f.fp }); i >= 0 {
		frame.Call = &snapshot.LoaderCall{Loader: t.asks[i].loader, Class: dotted(t.asks[i].name)}
	}
	if f.code.compiled != nil {
		return r.readCompiledFrame(f, frame)
	}
	if !f.code.watched && f.code.hook == noHook {
		return frame
	}
	now, pc, hasOperands := moment{}, f.PC(), f.code.watched
	if t == r.current && f.fp == r.cpu.FP {
		now, hasOperands = r.observer.moment, hasOperands && !r.observer.unwinding
	}
	if now.hasRun {
		pc = now.next
	}
	kinds := f.kindsAt(pc)
	for slot, kind := range kinds.Locals {
		if kind != flow.SecondHalf {
			frame.Locals = append(frame.Locals, r.readLocal(method, pc, slot, kind, *f.slot(slot)))
		}
	}
	for i, kind := range kinds.Stack {
		if slot := f.code.Stack + i; hasOperands && kind != flow.SecondHalf && f.address(slot) < f.end {
			bits := *f.slot(slot)
			frame.Stack = append(frame.Stack, snapshot.Slot{Index: i, Value: r.value(r.describeSlot(kind, bits), bits)})
		}
	}
	return frame
}

// readCompiledFrame reads a frame through the compiler's notes, without deoptimizing it.
func (r *reader) readCompiledFrame(f Frame, frame snapshot.Frame) snapshot.Frame {
	frame.Tier, frame.Inlined = f.code.compiled.Tier, f.isInlined()
	if !frame.Watched || f.state == nil {
		return frame
	}
	kinds := f.kindsAt(f.PC())
	read := func(index int, kind flow.Kind, place Place) snapshot.Slot {
		if place.Kind == Nowhere || place.Kind == Virtual {
			kind = flow.Unusable
		}
		slot := r.readLocal(f.Method(), f.PC(), index, kind, f.read(place))
		for _, object := range f.safepoint().Objects {
			if place == (Place{Virtual, object.ID}) {
				slot.Value = event.Value{Type: event.Reference, Text: simpleName(object.Class) + " (removed)"}
			}
		}
		return slot
	}
	for slot, place := range f.state.Locals {
		if kind := kinds.Locals[slot]; kind != flow.SecondHalf {
			frame.Locals = append(frame.Locals, read(slot, kind, place))
		}
	}
	for depth, place := range f.state.Stack {
		if kind := kinds.Stack[depth]; kind != flow.SecondHalf {
			frame.Stack = append(frame.Stack, snapshot.Slot{Index: depth, Value: read(-1, kind, place).Value})
		}
	}
	return frame
}

func (r *reader) readLocal(method *loader.Method, pc, slot int, kind flow.Kind, bits uint64) snapshot.Slot {
	local := snapshot.Slot{Index: slot, Value: r.describeSlot(kind, bits)}
	if variable, ok := method.Code.LocalVariable(slot, pc); ok {
		local.Name = classfile.ToText(variable.Name)
		// Only the table knows that an int is a boolean or a char.
		if declared := classfile.KindOf(variable.Descriptor); kind == flow.Int && declared.OnStack() == classfile.Int {
			local.Value = r.describeValue(declared, Value(bits))
		}
	}
	if r.Watches(method.Class) {
		r.value(local.Value, bits)
	}
	return local
}

func (r *reader) readClass(index int) snapshot.Class {
	lane := r.story.classes[index]
	shown := snapshot.Class{ID: index + 1, Name: lane.name, Loader: int(lane.loader), Trigger: lane.trigger, Failure: lane.failure}
	class := lane.class
	if class == nil {
		return shown
	}
	shown.File, shown.Stage, shown.Unloaded = class.File, r.stageOf(class), r.registry.Class(class.ID) == nil
	shown.Resolved, shown.Resolvable = r.registry.Progress(class).Resolved, resolvable(class.File)
	for i := range class.Methods {
		method := &class.Methods[i]
		hasRun := method.Name != classfile.Initializer && r.methodRecord(method.ID).Entry != 0
		shown.Used = shown.Used || hasRun && shown.Stage == snapshot.Initialized
	}
	if shown.Stage >= snapshot.Prepared && !shown.Unloaded {
		shown.Statics = r.readFields(nil, 0, class)
	}
	return shown
}

func (m *Machine) stageOf(class *loader.Class) snapshot.Stage {
	switch progress, state := m.registry.Progress(class), m.classes[class.ID].initialization; {
	case state == initialized:
		return snapshot.Initialized
	case state != uninitialized:
		return snapshot.Initializing
	case progress.Prepared:
		return snapshot.Prepared
	case progress.Verified:
		return snapshot.Verified
	default:
		return snapshot.Loaded
	}
}

// resolvable counts the class, field and method entries of a pool.
func resolvable(file *classfile.Class) int {
	count := 0
	for i := range file.Pool.Len() {
		if tag := file.Pool.Tag(i); tag == classfile.TagClass || tag.IsMember() {
			count++
		}
	}
	return count
}

// readFields reads the instance fields that a class declares or, given null, its static ones.
func (r *reader) readFields(fields []snapshot.Field, object Ref, class *loader.Class) []snapshot.Field {
	for i := range class.Fields {
		if field := &class.Fields[i]; field.IsStatic() == (object == 0) && !field.Injected {
			v := r.GetField(object, field)
			fields = append(fields, snapshot.Field{Name: classfile.ToText(field.Name), Value: r.value(r.describeValue(field.Kind, v), uint64(v))})
		}
	}
	return fields
}

// readObjects reads the objects met so far, then those that they lead to, nearest first.
func (r *reader) readObjects() {
	objects := r.snapshot.Objects
	for i := 0; i < len(r.met) && len(objects) < shownObjects; i++ {
		value := r.describeRef(r.met[i])
		if _, done := objects[value.Object]; !done {
			objects[value.Object] = r.readObject(r.met[i], value)
		}
	}
}

func (r *reader) readObject(ref Ref, value event.Value) snapshot.Object {
	class := r.ClassOf(ref)
	object := snapshot.Object{
		Serial: value.Object, Class: classfile.ToText(class.JavaName()), Loader: int(class.Loader), Text: value.Text, Length: -1,
	}
	switch {
	case class.IsArray():
		object.Length, object.Fields = r.Length(ref), r.readElements(ref, class.Component.Kind)
	case class != r.known.string && class != r.known.class: // their Text says it all
		for _, super := range slices.Backward(slices.Collect(class.Lineage())) {
			object.Fields = r.readFields(object.Fields, ref, super)
		}
	}
	return object
}

func (r *reader) readElements(array Ref, kind classfile.Kind) []snapshot.Field {
	var fields []snapshot.Field
	for i := range min(r.Length(array), shownElements) {
		v := Load(kind, r.Element(array, i))
		fields = append(fields, snapshot.Field{Name: strconv.Itoa(i), Value: r.value(r.describeValue(kind, v), uint64(v))})
	}
	return fields
}
