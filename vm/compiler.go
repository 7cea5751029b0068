package vm

import (
	"math"
	"slices"

	"jvmscope/loader"
	"jvmscope/vm/event"
	"jvmscope/vm/heap"
	"jvmscope/vm/interp"
	"jvmscope/vm/memory"
	"jvmscope/vm/snapshot"
)

// Compiler is the one door through which a just-in-time compiler plugs into the VM. It is part of
// the VM's state, so it must decide by nothing else, and hold on to no Ref between calls.
type Compiler interface {
	// Clone returns a copy that shares nothing that changes.
	Clone() Compiler
	// ProfilesInterpreter reports whether interpreted code must gather profiles.
	ProfilesInterpreter() bool
	// Hot is called when a counter of the running method reaches its limit: that of its calls, or
	// of its back edges on the way to the loop at a pc. Hot must raise that limit. tier is that
	// of the running code. For a loop it may return code that the frame is to move to.
	Hot(m *Machine, method *loader.Method, loop, tier int) CodeID
	// Poll is called between time slices. It returns the tick by which it wants to be called
	// again, or 0.
	Poll(m *Machine) (due uint64)
	// Created is called for each new class, before it has an instance.
	Created(m *Machine, class *loader.Class)
	// Retargeted is called when a CallSite gets a new target.
	Retargeted(m *Machine, site Ref)
	// Deoptimized is called when a compiled frame has become interpreter frames.
	Deoptimized(m *Machine, d *Deoptimization)
	// Collected is called for code that can never run again: it was retired and has no frames
	// left, or a class or object in it has died.
	Collected(m *Machine, id CodeID)
	// Describe is for snapshots. It changes nothing.
	Describe(m *Machine) *snapshot.Compiler
}

// CodeID names compiled code that has been installed; 0 names none.
type CodeID int

// installation is compiled code whose constants the collector must look after.
type installation struct {
	id CodeID
	// retired code is entered no more, and is forgotten once no frame runs it.
	retired bool
}

// Counters holds a method's counters and their limits.
func (m *Machine) Counters(method *loader.Method) *interp.MethodRecord {
	return m.methodRecord(method.ID)
}

// ProfileOf returns a method's profile, given its layout. It has no address if the method has
// none and create is false.
func (m *Machine) ProfileOf(method *loader.Method, layout interp.Profile, create bool) interp.Profile {
	record := m.methodRecord(method.ID)
	if record.Profile == 0 && create {
		record.Profile = uint32(takeMetaspace(&m.klasses, memory.Addr(layout.Size)))
	}
	layout.Addr = record.Profile
	return layout
}

// ProfileCount reads a counter of a profile.
func (m *Machine) ProfileCount(address uint32) uint32 {
	return *memory.At[uint32](m.space, memory.Addr(address))
}

// ProfileReceivers reads the receivers that a call has met.
func (m *Machine) ProfileReceivers(address uint32) interp.Receivers {
	return *memory.At[interp.Receivers](m.space, memory.Addr(address))
}

// noteHandler counts an entry into an exception handler.
func (m *Machine) noteHandler(method *loader.Method, index int) {
	if m.compiler == nil {
		return
	}
	profile := interp.Profile{Addr: m.methodRecord(method.ID).Profile}
	if profile.Addr == 0 {
		profile = m.ProfileOf(method, interp.LayOutProfile(method.Code), true)
	}
	*memory.At[uint32](m.space, memory.Addr(profile.Handler(index)))++
}

// Klass is the address of a class's record.
func (m *Machine) Klass(class *loader.Class) heap.Klass { return m.klassOf(class) }

// ClassAt is the inverse of Klass. It returns nil for a class that has been unloaded.
func (m *Machine) ClassAt(klass heap.Klass) *loader.Class { return m.classAt(klass) }

// Watches reports whether a class's doings are steps. Nothing but reporting may depend on it.
func (m *Machine) Watches(class *loader.Class) bool { return m.classes[class.ID].watched }

// MustInterpret says why a method may be neither compiled nor inlined, or is empty.
func (m *Machine) MustInterpret(method *loader.Method) string {
	switch {
	case method.Code == nil:
		return "no bytecode"
	case hookOf(method) != noHook:
		return "class loading is observed here"
	case !method.Class.JDK && !m.verifies(method.Class) && len(analyze(method).Faults) > 0:
		return "ill-typed and not verified"
	default:
		return ""
	}
}

// LinkedAdapter returns what an invokedynamic or a call of a method handle has been linked to.
func (m *Machine) LinkedAdapter(method *loader.Method, index, pc int, isDynamic bool) (adapter *loader.Method, appendix Ref) {
	key := constantKey{class: method.Class.ID, index: index}
	if isDynamic {
		key.method, key.pc = method.ID, pc
	}
	c, err := m.resolved(key)
	if err != nil {
		return nil, 0
	}
	return m.registry.Method(c.adapter), m.heap.Cell(c.cell).Ref
}

// HandlePrimitive is the instruction, without its slots, that calls invokeBasic or a linkTo method.
func (m *Machine) HandlePrimitive(method *loader.Method) interp.Insn {
	var in interp.Insn
	_ = m.linkPolymorphic(&in, method, constantKey{}) // only the other polymorphic methods can fail
	return in
}

// Install puts compiled code into guest memory. Nothing runs it until Enter or Hot says so. The
// code does not keep its constants alive, but for strings: it is Collected when one of them dies.
func (m *Machine) Install(compiled *Compiled, constants []Ref) (CodeID, error) {
	header := compiled.Insns[0]
	layout := interp.Layout{Link: int(header.A), Size: int(memory.Addr(header.X) / interp.SlotSize)}
	c := &code{
		Code: &interp.Code{Layout: layout, Insns: compiled.Insns}, method: compiled.Method, compiled: compiled,
		constantCount: len(constants), watched: m.Watches(compiled.Method.Class), hidden: isHidden(compiled.Method),
	}
	if err := m.install(c); err != nil {
		return 0, err
	}
	copy(c.constants(m.space), constants)
	insns := m.insnsOf(c)
	for i := range insns {
		if in := &insns[i]; in.Op == interp.LoadCell {
			in.X = int32(c.address(len(insns))) + in.X*int32(memory.SizeOf[Ref]())
		}
	}
	id := CodeID(len(m.codes) - 1)
	m.installations = append(m.installations, installation{id: id})
	return id, nil
}

// ConstantsOf lists the objects that installed code refers to.
func (m *Machine) ConstantsOf(id CodeID) []Ref { return m.codes[id].constants(m.space) }

// Enter makes all calls of a method go to its compiled code.
func (m *Machine) Enter(id CodeID) {
	c := m.codes[id]
	m.methodRecord(c.method.ID).Entry = uint32(c.start)
}

// Retire stops new calls from entering compiled code. Frames that run it carry on.
func (m *Machine) Retire(id CodeID) {
	c := m.codes[id]
	if c.method == nil {
		return // it has been unloaded
	}
	if record := m.methodRecord(c.method.ID); record.Entry == uint32(c.start) {
		record.Entry = record.Baseline
	}
	if i, found := slices.BinarySearchFunc(m.installations, id, func(in installation, id CodeID) int { return int(in.id - id) }); found {
		m.installations[i].retired = true
	}
}

// Invalidate retires code and makes each frame that runs it deoptimize the moment it goes on,
// however deep in whichever thread it is: every instruction is overwritten with Invalidated.
func (m *Machine) Invalidate(id CodeID) {
	m.Retire(id)
	insns := m.insnsOf(m.codes[id])
	for i := 1; i < len(insns); i++ {
		insns[i] = interp.Insn{Op: interp.Invalidated}
	}
}

// RunningCode lists the compiled code that has a frame in some thread.
func (m *Machine) RunningCode() []CodeID {
	var ids []CodeID
	for _, t := range m.Threads() {
		for f := range m.allFrames(t) {
			if f.code.compiled != nil && (len(ids) == 0 || ids[len(ids)-1] != f.code.id) {
				ids = append(ids, f.code.id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// CallSiteChanged tells the compiler that a CallSite has a new target.
func (m *Machine) CallSiteChanged(site Ref) {
	if m.compiler != nil {
		m.compiler.Retargeted(m, site)
	}
}

// EndSliceBy makes the time slice end no later than a tick.
func (m *Machine) EndSliceBy(tick uint64) {
	if now := m.Tick(); tick != 0 && tick < m.sliceEnd && m.cpu.Budget > 0 {
		m.setSlice(int64(max(tick, now+1) - now))
	}
}

// ReportCompiler reports an event about a compilation of a method, at a pc of some method that
// is in it. fill adds the details.
func (m *Machine) ReportCompiler(kind event.Kind, compiled, at *loader.Method, pc int, fill func(*event.Event)) {
	if e := m.begin(kind, m.Watches(compiled.Class) || m.Watches(at.Class)); e != nil {
		e.Class, e.Loader = displayName(at.Class), m.describeLoader(at.Class.Loader)
		e.Site, e.Compiled = describePC(at, pc), displayName(compiled.Class)+"."+compiled.Name
		fill(e)
		m.emit(e)
	}
}

// hot serves a counter that has reached its limit. The instruction then runs again, unless the
// frame moves on to better code.
func (m *Machine) hot(in *interp.Insn) error {
	f, method, loop, tier := m.topFrame(), m.registry.Method(int(in.Y)), MethodEntry, 0
	if in.Op == interp.CountLoop {
		loop = int(in.C)
	}
	if f.code.compiled != nil {
		tier = f.code.compiled.Tier
	}
	record := m.methodRecord(method.ID)
	if !m.launch.begun {
		// The JDK's start-up is too short to gain from compiling.
		const later = 1 << 10
		record.CallLimit, record.LoopLimit = record.Calls+later, record.Loops+later
		return nil
	}
	m.cpu.Budget-- // the compiler's events have a tick to themselves
	osr := m.compiler.Hot(m, method, loop, tier)
	if record.Calls == math.MaxUint32 || record.Loops == math.MaxUint32 {
		record.Calls, record.Loops = record.Calls/2, record.Loops/2
	}
	m.cpu.Budget--
	switch {
	case osr != 0:
		m.replaceOnStack(f, m.codes[osr])
	case loop == MethodEntry && memory.Addr(record.Entry) != f.code.start && record.Entry != record.Baseline:
		m.restartFrame(f, m.codeAt(memory.Addr(record.Entry)))
	}
	return nil
}

// restartFrame hands a frame whose parameters are in place to other code, if the stack has room.
func (m *Machine) restartFrame(f Frame, to *code) {
	if m.hasRoom(f, to) {
		link := f.link()
		*memory.At[interp.FrameLink](m.space, f.address(to.Link)) = link
		m.cpu.IP = to.address(1)
	}
}

func (m *Machine) hasRoom(f Frame, c *code) bool { return f.address(c.Size) <= m.cpu.StackEnd }

// replaceOnStack moves a running loop to compiled code.
func (m *Machine) replaceOnStack(f Frame, to *code) {
	if !m.hasRoom(f, to) {
		return
	}
	if f.code.compiled != nil {
		m.rebuildFrames(f, f.safepoint())
		f = m.topFrame()
	}
	link := f.link()
	if monitor := f.monitor(); monitor != nil {
		*f.slot(f.code.Link) = uint64(*monitor)
	}
	*memory.At[interp.FrameLink](m.space, f.address(to.Link)) = link
	m.cpu.IP = to.address(1)
	m.ReportCompiler(event.JITOSR, to.method, to.method, to.compiled.Loop, func(e *event.Event) {
		e.Compilation, e.Tier = to.compiled.ID, to.compiled.Tier
	})
}

// markCode marks the constants that compiled code keeps alive. It returns the code that is running.
func (m *Machine) markCode(gc *heap.Collection) (running []CodeID) {
	if len(m.installations) > 0 {
		running = m.RunningCode()
	}
	for _, in := range m.installations {
		_, isRunning := slices.BinarySearch(running, in.id)
		for _, constant := range m.ConstantsOf(in.id) {
			if isRunning || !in.retired && m.ClassOf(constant) == m.known.string {
				gc.Mark(constant)
			}
		}
	}
	return running
}

// sweepCode drops the code that is done with or refers to something dead, and returns it.
func (m *Machine) sweepCode(gc *heap.Collection, running []CodeID) (dropped []CodeID) {
	m.installations = slices.DeleteFunc(m.installations, func(in installation) bool {
		_, isRunning := slices.BinarySearch(running, in.id)
		isDead := in.retired && !isRunning || slices.ContainsFunc(m.ConstantsOf(in.id), func(constant Ref) bool { return !gc.IsLive(constant) })
		if isDead {
			dropped = append(dropped, in.id)
		}
		return isDead
	})
	for _, id := range dropped {
		m.Retire(id)
	}
	return dropped
}
