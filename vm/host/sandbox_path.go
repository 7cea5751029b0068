package host

import (
	"path"
	"path/filepath"
	"strings"
)

const maxSymlinks = 40 // as on Linux

// mount makes an actual folder visible under another name.
type mount struct {
	seen, actual string
	writable     bool
}

// use is what an op does with a path.
type use uint8

const (
	readsFile   use = iota // follows a final link
	changesFile            // follows a final link
	readsName              // concerns the link itself
	changesName            // concerns the link itself
)

func useOf(req *Request) use {
	switch req.Op {
	case OpOpen:
		use := readsFile
		if req.Flags&NoFollow != 0 || req.Flags&(Create|Exclusive) == Create|Exclusive {
			use = readsName
		}
		if req.Flags&(WriteOnly|ReadWrite|Create|Truncate|Append) != 0 {
			use++
		}
		return use
	case OpAccess:
		if req.Mode&CanWrite != 0 {
			return changesFile
		}
		return readsFile
	case OpStat, OpRealpath, OpList, OpSpace, OpReadFile:
		return readsFile
	case OpLstat, OpReadlink:
		return readsName
	case OpChmod, OpSetTimes:
		return changesFile
	case OpMkdir, OpRemove, OpUnlink, OpRmdir, OpRename, OpLink:
		return changesName
	default:
		return changesName
	}
}

// admit finds the actual file behind a path, if that use of it is allowed.
func (s *Sandbox) admit(name string, use use) (mount, Errno) {
	seen, errno := s.resolve(name, use == readsFile || use == changesFile)
	if errno != 0 {
		return mount{}, errno
	}
	at, inside := s.locate(seen)
	switch changes := use == changesFile || use == changesName; {
	case !inside && changes:
		return mount{}, EACCES
	case !inside:
		return mount{}, ENOENT
	case changes && !at.writable:
		return mount{}, EROFS
	case use == changesName && seen == LessonDir:
		return mount{}, EEXIST // It must stay the folder that it is.
	}
	return at, 0
}

// locate maps a clean absolute path to the actual one.
func (s *Sandbox) locate(seen string) (mount, bool) {
	for _, m := range s.mounts {
		if seen == m.seen {
			return m, true
		}
		if rest, ok := strings.CutPrefix(seen, m.seen+"/"); ok {
			local, err := filepath.Localize(rest) // refuses backslashes and device names on Windows
			return mount{seen, filepath.Join(m.actual, local), m.writable}, err == nil
		}
	}
	return mount{}, false
}

// resolve walks a path as the kernel would, but among the folders that the program sees. The result
// holds no ".." and no link of the scratch folder, so the real kernel has nothing left to follow.
func (s *Sandbox) resolve(name string, followLast bool) (string, Errno) {
	if name == "" {
		return "", ENOENT
	}
	if !path.IsAbs(name) {
		name = LessonDir + "/" + name
	}
	seen, todo := "/", strings.Split(name, "/")
	for links := 0; len(todo) > 0; {
		next := path.Join(seen, todo[0])
		todo = todo[1:]
		at, inside := s.locate(next)
		if !inside || !at.writable || next == LessonDir || len(todo) == 0 && !followLast {
			seen = next
			continue
		}
		switch file := s.inner.Call(Request{Op: OpLstat, Path: at.actual}); {
		case file.Errno == ENOENT && len(todo) == 0:
			seen = next // It may be about to be created.
		case file.Errno != 0:
			return "", file.Errno
		case file.Stat.Is(TypeSymlink):
			target := s.inner.Call(Request{Op: OpReadlink, Path: at.actual})
			if links++; links > maxSymlinks || target.Errno != 0 {
				return "", ELOOP
			}
			if path.IsAbs(target.Text) {
				seen = "/"
			}
			todo = append(strings.Split(target.Text, "/"), todo...)
		case len(todo) > 0 && !file.Stat.Is(TypeFolder):
			return "", ENOTDIR
		default:
			seen = next
		}
	}
	return seen, 0
}
