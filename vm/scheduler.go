package vm

import (
	"math"
	"math/rand/v2"
	"slices"

	"jvmscope/vm/host"
)

// scheduler gives the runnable threads time slices in turn. Slices are measured in ticks and
// their lengths come from the seed, so nothing about a run depends on the speed of the host.
type scheduler struct {
	threads     []*Thread // by number, from 1; nil where free
	freeThreads []int
	current     *Thread // nil if the last to run has ended
	ready       []int   // the runnable threads but the current one, in turn
	nonDaemons  int

	sliceEnd uint64 // the tick at which the current slice is over
	lengths  rand.PCG
	// nextDeadline is no later than any thread's deadline; 0 if none has one.
	nextDeadline int64
	readers      int // threads that await input
	raised       []int
}

// A slice is as long as it may be while one thread runs alone. Among several, its length is a
// power of two between these, so that races show both often and rarely.
const (
	shortestSliceBits = 6
	longestSliceBits  = 14
)

const pendingSignals = 8

func (s *scheduler) clone() scheduler {
	c := *s
	c.threads, c.freeThreads = slices.Clone(s.threads), slices.Clone(s.freeThreads)
	c.ready, c.raised = slices.Clone(s.ready), slices.Clone(s.raised)
	for i, t := range c.threads {
		if t != nil {
			c.threads[i] = t.clone()
		}
	}
	if s.current != nil {
		c.current = c.threads[s.current.Thread]
	}
	return c
}

// Tick counts the calls and backward jumps so far.
func (m *Machine) Tick() uint64 { return m.sliceEnd - uint64(m.cpu.Budget) }

func (m *Machine) setSlice(ticks int64) {
	m.sliceEnd = m.Tick() + uint64(ticks)
	m.cpu.Budget, m.cpu.RacyBudget = ticks, 0
	if len(m.ready) > 0 {
		m.cpu.RacyBudget = 1
	}
}

func (m *Machine) endSlice() { m.setSlice(0) }

// Yield lets other threads run, if any can.
func (m *Machine) Yield() {
	if len(m.ready) > 0 {
		m.endSlice()
	}
}

// giveHeadStart lets a thread that has started another run on, as it would while the operating
// system sets that up.
func (m *Machine) giveHeadStart() { m.setSlice(1<<(longestSliceBits-2) + m.randomSlice()) }

func (m *Machine) randomSlice() int64 {
	random := m.lengths.Uint64()
	least := int64(1) << (shortestSliceBits + random%(longestSliceBits-shortestSliceBits))
	return least + int64(random>>32)%least
}

func (m *Machine) saveRegisters() {
	if m.current != nil {
		m.current.Registers = m.cpu.Registers
	}
}

// nextSlice picks the thread that runs next, and waits if there is none.
func (m *Machine) nextSlice() {
	m.endSlice()
	if m.ctx.Err() != nil || !m.betweenSlices() {
		m.stopped = true
		return
	}
	m.saveRegisters()
	m.collectIfOverdue()
	m.deliverSignals()
	m.wakeDue()
	if m.current != nil && m.current.status == runnable && !slices.Contains(m.ready, int(m.current.Thread)) {
		m.ready = append(m.ready, int(m.current.Thread))
	}
	if len(m.ready) == 0 {
		m.idle()
		return
	}
	m.current, m.ready = m.threads[m.ready[0]], m.ready[1:]
	m.cpu.Registers = m.current.Registers
	m.sliceEnd++ // a switch counts as a tick, which keeps positions in order
	if len(m.ready) == 0 {
		m.setSlice(1 << longestSliceBits)
	} else {
		m.setSlice(m.randomSlice())
	}
	m.reportSwitch()
}

// block stops the current thread until it is woken or the deadline, unless 0, has come.
func (m *Machine) block(why status, deadline int64) error {
	m.setStatus(m.current, why, deadline)
	if deadline != 0 && (m.nextDeadline == 0 || deadline < m.nextDeadline) {
		m.nextDeadline = deadline
	}
	if why == awaitingInput {
		m.readers++
	}
	m.endSlice()
	return errSuspended
}

// deadlineAfter is the deadline that lies some nanoseconds from now.
func (m *Machine) deadlineAfter(nanos int64) int64 {
	now := m.Now()
	return max(now+min(nanos, math.MaxInt64-1-now), 1)
}

func (m *Machine) wake(t *Thread) {
	switch t.status {
	case runnable:
		return
	case waiting:
		m.monitors[t.monitor].removeWaiter(t)
	case awaitingInput:
		m.readers--
	default:
	}
	m.setStatus(t, runnable, 0)
	m.ready = append(m.ready, int(t.Thread))
}

func (m *Machine) wakeAll(wanted func(*Thread) bool) {
	for _, t := range m.threads {
		if t != nil && wanted(t) {
			m.wake(t)
		}
	}
}

// wakeDue wakes the threads whose time or input has come.
func (m *Machine) wakeDue() {
	if m.readers > 0 && m.Ask(host.Request{Op: host.OpStdinReady}).N != 0 {
		m.wakeAll(func(t *Thread) bool { return t.status == awaitingInput })
	}
	if m.nextDeadline == 0 {
		return
	}
	now := m.Now()
	if now < m.nextDeadline {
		return
	}
	var due []*Thread
	m.nextDeadline = 0
	for _, t := range m.threads {
		switch {
		case t == nil || t.deadline == 0:
		case t.deadline <= now:
			due = append(due, t)
		case m.nextDeadline == 0 || t.deadline < m.nextDeadline:
			m.nextDeadline = t.deadline
		}
	}
	slices.SortStableFunc(due, func(a, b *Thread) int { return int(a.deadline - b.deadline) })
	for _, t := range due {
		m.wake(t)
	}
}

// idle waits until a thread may be able to run, or ends a program in which none ever will.
func (m *Machine) idle() {
	if m.isStuck() {
		// With no cycle, a plain run may be meant to wait for a signal.
		if report, isCycle := m.describeDeadlock(); isCycle || m.observer.watching {
			m.endInDeadlock(report)
			return
		}
	}
	deadline := m.nextDeadline
	if deadline == 0 {
		deadline = host.Forever
	}
	m.Ask(host.Request{Op: host.OpIdle, Deadline: deadline, WakeOnStdin: m.readers > 0, Cancel: m.wakeUp})
}

func (m *Machine) isStuck() bool {
	return m.readers == 0 && !slices.ContainsFunc(m.threads, func(t *Thread) bool { return t != nil && t.deadline != 0 && !t.system })
}

func (m *Machine) endIdling() {
	select {
	case m.wakeUp <- struct{}{}:
	default:
	}
}
