package host

import (
	"bytes"
	"time"
)

const (
	// stdinPatience is how long a line may take to arrive before stdin counts as a person typing.
	stdinPatience = time.Second
	maxLine       = 8 << 10 // longer lines come in pieces of this size
)

// lineReader hands over stdin a line at a time, so that a run does not depend on how a pipe cuts it up.
type lineReader struct {
	inner       Host
	line, ahead []byte
	ended       bool
	failure     Errno
	interactive bool // patience ran out once; there is no more waiting
}

func (r *lineReader) ready() bool {
	for deadline := int64(0); len(r.line) == 0; {
		if end := bytes.IndexByte(r.ahead[:min(len(r.ahead), maxLine)], '\n'); end >= 0 {
			r.line = take(&r.ahead, int64(end+1))
		} else if len(r.ahead) >= maxLine || !r.fetch(&deadline) {
			r.line = take(&r.ahead, maxLine)
			break
		}
	}
	return len(r.line) > 0 || r.ended
}

// fetch reads ahead, and reports whether it is worth looking again.
func (r *lineReader) fetch(deadline *int64) bool {
	if r.ended {
		return false
	}
	reply := r.inner.Call(Request{Op: OpRead, FD: Stdin, Size: stdinChunk})
	if reply.Errno != WouldBlock {
		r.ahead = append(r.ahead, reply.Data...)
		r.ended, r.failure = len(reply.Data) == 0, reply.Errno
		return true
	}
	if !r.interactive {
		if *deadline == 0 {
			*deadline = r.inner.Call(Request{Op: OpMonotonic}).N + int64(stdinPatience)
		}
		r.interactive = r.inner.Call(Request{Op: OpIdle, Deadline: *deadline, WakeOnStdin: true}).N == 0
	}
	return !r.interactive
}

func (r *lineReader) read(size int64) Reply {
	switch {
	case !r.ready():
		return Reply{Errno: WouldBlock}
	case len(r.line) == 0:
		return Reply{Errno: r.failure}
	}
	return Reply{Data: take(&r.line, size)}
}

func (r *lineReader) available() Reply {
	r.ready()
	return Reply{N: int64(len(r.line))}
}
