package replay

import (
	"slices"

	"jvmscope/vm"
	"jvmscope/vm/host"
)

// The console keeps this much of its latest text. Going back shows what came before.
const (
	MaxConsoleTexts = 1000
	MaxConsoleBytes = 32 << 10
)

// Text is something that the program has written to a standard stream, or has read from one.
type Text struct {
	Step int64 // from which it shows
	FD   int32 // host.Stdin, host.Stdout or host.Stderr
	Text string
}

// Console is the end of what has passed through the standard streams. It must not be changed.
type Console struct {
	Texts []Text
	// Cut says that there was more before.
	Cut   bool
	bytes int
}

func (c *Console) add(step int64, fd int32, data []byte) {
	if len(data) == 0 {
		return
	}
	if excess := len(data) - MaxConsoleBytes; excess > 0 {
		data, c.Cut = data[excess:], true
	}
	c.Texts, c.bytes = append(c.Texts, Text{step, fd, string(data)}), c.bytes+len(data)
	for len(c.Texts) > MaxConsoleTexts || c.bytes > MaxConsoleBytes {
		c.Texts, c.bytes, c.Cut = c.Texts[1:], c.bytes-len(c.Texts[0].Text), true
	}
}

// testimony is what a witness has seen so far. A checkpoint keeps it beside the VM's state, so a
// flood of output costs no more memory than a trickle.
type testimony struct {
	console     Console
	situation   host.Situation
	awaitsInput bool
}

func (t *testimony) clone() testimony {
	c := *t
	c.console.Texts, c.situation = slices.Clip(t.console.Texts), t.situation.Clone()
	return c
}

// witness stands between a VM and its host.
type witness struct {
	testimony
	inner   host.Host
	machine *vm.Machine
}

// start makes the VM whose calls it sees.
func (w *witness) start(config vm.Config) (err error) {
	config.Host = w
	w.machine, err = vm.New(config)
	return err
}

// Call implements host.Host.
func (w *witness) Call(req host.Request) host.Reply {
	reply := w.inner.Call(req)
	w.situation.Note(&req, &reply)
	switch {
	case req.Op == host.OpRead && req.FD == host.Stdin:
		w.awaitsInput = reply.Errno == host.WouldBlock
		w.console.add(w.machine.StepCount()+1, req.FD, reply.Data)
	case req.Op == host.OpWrite && (req.FD == host.Stdout || req.FD == host.Stderr) && reply.Errno == 0:
		w.console.add(w.machine.StepCount()+1, req.FD, req.Data)
	}
	return reply
}
