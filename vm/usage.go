package vm

import (
	"iter"

	"jvmscope/vm/memory"
)

// books holds what java.lang.management reads and sets.
type books struct {
	totals Totals
	// verbose is nil until a program changes what the options say.
	verbose *Verbosity
	// While measuring, the running thread has been charged up to this time and this many bytes.
	measuring                  bool
	chargedTime, chargedMemory int64
}

// Totals is what java.lang.management counts for the whole VM. Times are in nanoseconds.
type Totals struct {
	Started        int64 // on the monotonic clock
	ThreadsStarted int64
	PeakThreads    int
	RunTime        int64 // of all threads, from StartMeasuring on

	Collections, CollectionTime int64
	// Allocated counts every byte ever allocated, and Survived those that the last collection kept.
	Allocated, Survived, PeakHeap int64

	freed int64
}

// Totals returns the counts so far.
func (m *Machine) Totals() Totals {
	m.chargeRunning()
	totals := m.totals
	totals.Started, totals.Collections = m.launch.started, int64(m.launch.collections)
	totals.Allocated, totals.PeakHeap = m.allocated(), max(totals.PeakHeap, int64(m.heap.Used()))
	return totals
}

func (m *Machine) allocated() int64 { return m.totals.freed + int64(m.heap.Used()) }

// ResetPeakHeap makes the peak the present use of the heap.
func (m *Machine) ResetPeakHeap() { m.totals.PeakHeap = 0 }

// measureCollection is called as a collection begins, and its result as that ends.
func (m *Machine) measureCollection() func() {
	began, before := m.Now(), int64(m.heap.Used())
	return func() {
		totals := &m.totals
		totals.CollectionTime += m.Now() - began
		totals.Survived, totals.PeakHeap = int64(m.heap.Used()), max(totals.PeakHeap, before)
		totals.freed += before - totals.Survived
	}
}

// StartMeasuring has time and allocation charged to threads from now on. That reads the clock at
// every switch, so it waits until a program asks.
func (m *Machine) StartMeasuring() {
	if m.measuring {
		return
	}
	m.measuring, m.chargedTime, m.chargedMemory = true, m.Now(), m.allocated()
	for _, t := range m.Threads() {
		t.Usage.since = m.chargedTime
	}
}

// chargeRunning books what has been used since the last call.
func (m *Machine) chargeRunning() {
	if !m.measuring {
		return
	}
	now, allocated := m.Now(), m.allocated()
	if t := m.current; t != nil {
		t.Usage.RunTime += now - m.chargedTime
		t.Usage.Allocated += allocated - m.chargedMemory
		m.totals.RunTime += now - m.chargedTime
	}
	m.chargedTime, m.chargedMemory = now, allocated
}

func (m *Machine) liveThreads() int { return len(m.threads) - len(m.freeThreads) - 1 }

// ResetPeakThreads makes the peak the present number of threads.
func (m *Machine) ResetPeakThreads() { m.totals.PeakThreads = m.liveThreads() }

// ThreadUsage is what java.lang.management counts for a thread. The times, in nanoseconds, and the
// bytes run from StartMeasuring on.
type ThreadUsage struct {
	Blocks, Waits                    int64
	RunTime, BlockedTime, WaitedTime int64
	Allocated                        int64

	since int64 // when its status last changed
}

// chargeWaiting books the time that a thread has spent in its status.
func (m *Machine) chargeWaiting(t *Thread) {
	if !m.measuring {
		return
	}
	now := m.Now()
	switch t.status {
	case blocked:
		t.Usage.BlockedTime += now - t.Usage.since
	case sleeping, waiting, parked:
		t.Usage.WaitedTime += now - t.Usage.since
	default:
	}
	t.Usage.since = now
}

// UsageOf brings a thread's Usage up to date, and returns it.
func (m *Machine) UsageOf(t *Thread) ThreadUsage {
	m.chargeRunning()
	m.chargeWaiting(t)
	return t.Usage
}

// MetaspaceSize is how many bytes of guest memory describe classes and methods, and hold their instructions.
func (m *Machine) MetaspaceSize() (size int64) {
	for _, region := range []*memory.Region{&m.methods, &m.klasses, &m.code} {
		size += int64(region.Top - region.Start)
	}
	return size
}

// Objects yields every object in the heap, dead or alive, oldest first.
func (m *Machine) Objects() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for object := Ref(m.heap.Start >> 3); object.Addr() < m.heap.Top && yield(object); {
			object += Ref(m.heap.SizeOf(object) >> 3)
		}
	}
}

// Verbosity says what the VM logs.
type Verbosity struct{ Class, GC bool }

// Verbose is -verbose:class and -verbose:gc as they stand now.
func (m *Machine) Verbose() Verbosity {
	if m.verbose == nil {
		return Verbosity{m.config.Options.VerboseClass, m.config.Options.VerboseGC}
	}
	return *m.verbose
}

// SetVerbose changes what the VM logs.
func (m *Machine) SetVerbose(verbose Verbosity) { m.verbose = &verbose }
