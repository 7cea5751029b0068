package program

import (
	"io"
	"path/filepath"
	"strings"

	"jvmscope/vm"
	"jvmscope/vm/host"
)

// World is what a program that runs in the window is connected to.
type World struct {
	Config   vm.Config
	Keyboard *host.Keyboard
	Clock    *host.Hurried
	files    io.Closer
}

// Listener hears what a run does. It is called on the VM's goroutine.
type Listener struct {
	// Sleeps is called once, if the run spends noticeable time asleep.
	Sleeps func()
	// ReadsCode is called with the path of each class file or jar that the run opens, and has not made itself.
	ReadsCode func(path string)
}

// Connect makes a World, which must be closed once the VM is.
func (p *Program) Connect(listener Listener) (*World, error) {
	w := &World{Keyboard: host.NewKeyboard()}
	var err error
	if w.Config, w.files, err = p.Config(Streams{Stdin: w.Keyboard}); err != nil {
		return nil, err
	}
	w.Clock = host.NewHurried(w.Config.Host, listener.Sleeps)
	w.Config.Host = &codeReads{inner: w.Clock, program: p, tell: listener.ReadsCode, seen: map[string]bool{}}
	return w, nil
}

// Close ends the input, and closes the files that the program has left open.
func (w *World) Close() error {
	w.Keyboard.End()
	return w.files.Close()
}

// codeReads is a host that notices where a run gets its classes from.
type codeReads struct {
	inner   host.Host
	program *Program
	tell    func(path string)
	seen    map[string]bool
}

func (c *codeReads) Call(req host.Request) host.Reply {
	reply := c.inner.Call(req)
	if req.Op != host.OpOpen && req.Op != host.OpReadFile || reply.Errno != 0 {
		return reply
	}
	if extension := filepath.Ext(req.Path); extension == ".class" || extension == ".jar" {
		path, cache := filepath.Clean(c.program.actual(req.Path)), c.program.compiledTo
		isWritten, isCached := req.Flags&(host.WriteOnly|host.ReadWrite) != 0, cache != "" && strings.HasPrefix(path, cache)
		if !c.seen[path] && !isWritten && !isCached {
			c.tell(path)
		}
		c.seen[path] = true
	}
	return reply
}
