package host

import (
	"context"
	"sync"
	"time"
)

// noticeableSleep is how much real time a run must be about to have slept for Hurried to say so.
const noticeableSleep = int64(time.Second)

// Hurried can skip the time in which a run only sleeps. Its clocks then jump, so the run cannot tell.
type Hurried struct {
	inner   Host
	onSleep func()
	skipped int64
	slept   int64

	mutex    sync.Mutex
	skipping bool
	wake     func() // ends the sleep under way
}

// NewHurried wraps inner. onSleep is called once, when the run turns out to sleep noticeably.
func NewHurried(inner Host, onSleep func()) *Hurried {
	return &Hurried{inner: inner, onSleep: sync.OnceFunc(onSleep), wake: func() {}}
}

// Skip turns skipping on or off, also for a sleep that is under way. Any goroutine may call it.
func (h *Hurried) Skip(on bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.skipping = on; on {
		h.wake()
	}
}

// Call implements [Host].
func (h *Hurried) Call(req Request) Reply {
	// While a person is typing, timers keep to real time, or they would fire without pause.
	if req.Op != OpIdle || req.Deadline == Forever || req.WakeOnStdin {
		return callShifted(h.inner, req, h.skipped, h.skipped)
	}
	gap := req.Deadline - h.skipped - h.inner.Call(Request{Op: OpMonotonic, Tick: req.Tick}).N
	sleep, wake := context.WithCancel(context.Background())
	defer wake()
	h.mutex.Lock()
	skips := h.skipping && gap <= maxJump-h.skipped
	h.wake = wake
	h.mutex.Unlock()
	if skips {
		h.skipped += max(gap, 0)
		return flag(false)
	}

	if h.slept += max(0, min(gap, noticeableSleep)); h.slept >= noticeableSleep {
		h.onSleep()
	}
	go func(cancel <-chan struct{}) {
		select {
		case <-cancel:
			wake()
		case <-sleep.Done():
		}
	}(req.Cancel)
	req.Cancel = sleep.Done()
	return callShifted(h.inner, req, h.skipped, h.skipped) // if it is woken, the VM idles again
}
