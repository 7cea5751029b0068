package vm

import (
	"jvmscope/vm/heap"
	"jvmscope/vm/memory"
)

// These are the ways in which a thread is held up or made to throw from outside.

// Suspend is Thread.suspend. The thread keeps its locks, which is why that method is deprecated.
func (m *Machine) Suspend(t *Thread) {
	if t.suspended = true; t == m.current {
		m.endSlice()
	}
}

// Resume is Thread.resume.
func (m *Machine) Resume(t *Thread) {
	if t.benched {
		m.ready = append(m.ready, int(t.Thread))
	}
	t.suspended, t.benched = false, false
}

// benchSuspended takes suspended threads off the front of the ready queue.
func (m *Machine) benchSuspended() {
	for len(m.ready) > 0 && m.threads[m.ready[0]].suspended {
		t := m.threads[m.ready[0]]
		t.benched, m.ready = true, m.ready[1:]
		if t.contending {
			m.wakeEntrant(t.monitor) // in its place
		}
	}
}

// Stop is Thread.stop: it makes a thread throw an exception wherever it is (JVMS §2.10).
func (m *Machine) Stop(t *Thread, exception Ref) error {
	if t == m.current {
		return Rethrow(exception)
	}
	*m.pendingStop(t) = exception
	m.Set(t.Object, "interrupted", BoolValue(true)) // as on HotSpot, where it may stay set
	m.Interrupt(t)
	return nil
}

// pendingStop is the exception that a thread has yet to throw. The routine at the bottom of its
// stack keeps it, in its last reference, where the collector finds it.
func (m *Machine) pendingStop(t *Thread) *Ref {
	bottom := Frame{space: m.space, code: m.routines[routineThread], fp: t.stackStart} // all routines have one layout
	state := memory.At[nativeState](m.space, bottom.address(bottom.code.Stack))
	return &state.refs[len(state.refs)-1]
}

// unlessStopped replaces the outcome of a wait if Stop has ended it.
func (m *Machine) unlessStopped(outcome error) error {
	pending := m.pendingStop(m.current)
	if exception := *pending; exception != 0 {
		*pending = 0
		return Rethrow(exception)
	}
	return outcome
}

// deliverStop throws the pending exception as a slice begins. Work of the VM's own must not be left
// half done, so a thread that is in such work gets the shortest slice, and is looked at again.
func (m *Machine) deliverStop() {
	t := m.current
	if *m.pendingStop(t) == 0 {
		return
	}
	f := m.topFrame()
	if f.code.native != nil || f.code.hook != noHook || f.index() < f.code.MonitorFrom || t.contending || t.refusal != nil {
		m.setSlice(1)
		return
	}
	m.raise(m.unlessStopped(nil))
}

// stopIfOverdrawn throws OutOfMemoryError in a thread whose natives go on filling the heap's reserve
// with live objects. They cannot fail themselves, so it comes asynchronously (JVMS §2.10).
func (m *Machine) stopIfOverdrawn() {
	if m.current != nil && m.heap.Used() > m.heap.Max+heap.Reserve/8 {
		*m.pendingStop(m.current) = m.outOfMemory
	}
}
