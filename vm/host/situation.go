package host

import "maps"

// Situation is what a run has learnt of its world that another world would have to agree with,
// for the run to go on there: the clocks and the open files.
type Situation struct {
	monotonic, wallClock int64
	files                map[int32]place
}

// place is an open file.
type place struct {
	path   string
	flags  OpenFlags
	offset int64
}

// Note takes a call into account.
func (s *Situation) Note(req *Request, reply *Reply) {
	if reply.Errno != 0 {
		return
	}
	switch req.Op {
	case OpMonotonic:
		s.monotonic = reply.N
	case OpWallClock:
		s.wallClock = reply.N
	case OpOpen:
		if s.files == nil {
			s.files = map[int32]place{}
		}
		s.files[int32(reply.N)] = place{path: req.Path, flags: req.Flags}
	case OpClose:
		delete(s.files, req.FD)
	case OpRead, OpWrite, OpSeek:
		file, isOpen := s.files[req.FD]
		if !isOpen {
			return
		}
		if req.Op == OpSeek {
			file.offset = 0
		}
		file.offset += reply.N + int64(len(reply.Data))
		s.files[req.FD] = file
	default:
	}
}

// Clone returns a copy that stays as it is.
func (s *Situation) Clone() Situation {
	return Situation{s.monotonic, s.wallClock, maps.Clone(s.files)}
}
