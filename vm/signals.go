package vm

// Signal delivers an operating-system signal, such as 2 for Ctrl-C, to the JDK's handler. It may
// be called from any goroutine. It bypasses the host, so it is not for runs that are recorded.
func (m *Machine) Signal(number int) {
	select {
	case m.signals <- number:
		m.endIdling()
	default: // like the operating system, we merge signals that pile up
	}
}

// RaiseSignal delivers a signal that the program sends itself.
func (m *Machine) RaiseSignal(number int) {
	m.raised = append(m.raised, number)
	m.wakeAll(func(t *Thread) bool { return t.status == awaitingSignal })
}

func (m *Machine) deliverSignals() {
	select {
	case number := <-m.signals:
		m.RaiseSignal(number)
	default:
	}
}

// dispatchSignals is the life of the Signal Dispatcher thread.
func dispatchSignals(c *Call) error {
	if len(c.raised) == 0 {
		return c.block(awaitingSignal, 0)
	}
	c.Catch()
	number := c.raised[0]
	c.raised = c.raised[1:]
	return c.InvokeStatic("jdk/internal/misc/Signal", "dispatch", "(I)V", Value(number))
}
