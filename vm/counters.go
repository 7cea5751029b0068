package vm

import (
	"math"

	"jvmscope/loader"
	"jvmscope/vm/event"
	"jvmscope/vm/interp"
	"jvmscope/vm/memory"
)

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
		m.handOver(f, f.link(), to)
	}
}

// handOver makes a frame run other code from its start. That code keeps the link in a slot of its own choosing.
func (m *Machine) handOver(f Frame, link interp.FrameLink, to *code) {
	*memory.At[interp.FrameLink](m.space, f.address(to.Link)) = link
	m.cpu.IP = to.address(1)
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
	m.handOver(f, link, to)
	m.ReportCompiler(event.JITOSR, to.method, to.method, to.compiled.Loop, func(e *event.Event) {
		e.Compilation, e.Tier = to.compiled.ID, to.compiled.Tier
	})
}
