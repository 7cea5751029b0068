package files

import (
	"errors"
	"math"
	"path"
	"strings"
	"time"

	"jvmscope/vm"
	"jvmscope/vm/host"
	"jvmscope/vm/memory"
)

// fileNatives serve java.io.File, which mostly answers a failure with false or 0.
func fileNatives() vm.Natives {
	const maxNameLength = 255
	return vm.Natives{
		"java/io/UnixFileSystem": {
			"initIDs":               nothing,
			"canonicalize0":         throwingIO(canonicalize),
			"createFileExclusively": throwingIO(createExclusively),
			"getNameMax0":           always(maxNameLength),
			"getBooleanAttributes0": withStat(booleanAttributes),
			"getLength":             withStat(func(c *vm.Call, _ string, s *host.Stat) error { return c.ReturnLong(s.Size) }),
			"getLastModifiedTime":   withStat(lastModified),
			"setLastModifiedTime":   withStat(setLastModified),
			"setPermission":         withStat(setPermission),
			"setReadOnly":           withStat(setReadOnly),
			"list":                  withPath(list),
			"getSpace":              withPath(space),
			"rename0":               withPath(rename),
			"checkAccess": withPath(func(c *vm.Call, path string) error {
				return succeeds(c, host.Request{Op: host.OpAccess, Path: path, Mode: uint32(c.IntArg(2))})
			}),
			"createDirectory": withPath(func(c *vm.Call, path string) error {
				return succeeds(c, host.Request{Op: host.OpMkdir, Path: path, Mode: 0o777})
			}),
			"delete0": withPath(func(c *vm.Call, path string) error {
				return succeeds(c, host.Request{Op: host.OpRemove, Path: path})
			}),
		},
	}
}

func succeeds(c *vm.Call, request host.Request) error { return c.ReturnBool(c.Ask(request).Errno == 0) }

// fileArg is the path of a File argument.
func fileArg(c *vm.Call, slot int) (string, error) {
	if c.RefArg(slot) == 0 {
		return "", vm.NullPointer()
	}
	return c.TextOf(c.GetRef(c.RefArg(slot), "path")), nil
}

func withPath(native func(c *vm.Call, path string) error) vm.Native {
	return func(c *vm.Call) error {
		path, err := fileArg(c, 1)
		if err != nil {
			return err
		}
		return native(c, path)
	}
}

// withStat returns false or 0 for a file that is not there.
func withStat(native func(c *vm.Call, path string, stat *host.Stat) error) vm.Native {
	return withPath(func(c *vm.Call, path string) error {
		reply := c.Ask(host.Request{Op: host.OpStat, Path: path})
		if reply.Errno != 0 {
			return c.Return(0)
		}
		return native(c, path, reply.Stat)
	})
}

func booleanAttributes(c *vm.Call, _ string, stat *host.Stat) error {
	const exists, regular, directory = 1, 2, 4
	switch {
	case stat.Is(host.TypeRegular):
		return c.ReturnInt(exists | regular)
	case stat.Is(host.TypeFolder):
		return c.ReturnInt(exists | directory)
	default:
		return c.ReturnInt(exists)
	}
}

func lastModified(c *vm.Call, _ string, stat *host.Stat) error {
	return c.ReturnLong(time.Unix(0, stat.Modified).UnixMilli())
}

// nanos converts a time to the host's unit. One that does not fit becomes the nearest that does.
func nanos(count int64, unit time.Duration) int64 {
	limit := math.MaxInt64 / int64(unit)
	return min(max(count, -limit), limit) * int64(unit)
}

func setLastModified(c *vm.Call, path string, stat *host.Stat) error {
	modified := nanos(c.LongArg(2), time.Millisecond)
	return succeeds(c, host.Request{Op: host.OpSetTimes, Path: path, Accessed: stat.Accessed, Modified: modified})
}

// A permission bit times one of these applies it to the owner, or to all.
const forOwner, forAll = 0o100, 0o111

func setPermission(c *vm.Call, path string, stat *host.Stat) error {
	access, enable, ownerOnly := uint32(c.IntArg(2)), c.BoolArg(3), c.BoolArg(4)
	bits := access * forAll
	if ownerOnly {
		bits = access * forOwner
	}
	mode := stat.Mode &^ (host.TypeMask | bits)
	if enable {
		mode |= bits
	}
	return succeeds(c, host.Request{Op: host.OpChmod, Path: path, Mode: mode})
}

func setReadOnly(c *vm.Call, path string, stat *host.Stat) error {
	return succeeds(c, host.Request{Op: host.OpChmod, Path: path, Mode: stat.Mode &^ (host.TypeMask | host.CanWrite*forAll)})
}

func rename(c *vm.Call, path string) error {
	target, err := fileArg(c, 2)
	if err != nil {
		return err
	}
	return succeeds(c, host.Request{Op: host.OpRename, Path: path, NewPath: target})
}

func list(c *vm.Call, path string) error {
	reply := c.Ask(host.Request{Op: host.OpList, Path: path})
	if reply.Errno != 0 {
		return c.Return(null)
	}
	const stringOverhead = 64 // a String, the header of its array, and a reference to it
	size := 0
	for _, name := range reply.Names {
		size += stringOverhead + 2*len(name)
	}
	if err := c.Reserve(memory.Addr(size)); err != nil {
		return err
	}
	return c.ReturnRef(c.NewTexts(reply.Names))
}

func space(c *vm.Call, path string) error {
	const total, usable = 0, 2 // and 1 is free
	reply := c.Ask(host.Request{Op: host.OpSpace, Path: path})
	switch kind := c.IntArg(2); {
	case reply.Errno != 0:
		return c.ReturnLong(0)
	case kind == total:
		return c.ReturnLong(reply.Space.Total)
	case kind == usable:
		return c.ReturnLong(reply.Space.Usable)
	default:
		return c.ReturnLong(reply.Space.Free)
	}
}

func createExclusively(c *vm.Call) error {
	name := c.TextOf(c.RefArg(1))
	reply, err := ask(c.Machine, host.Request{Op: host.OpOpen, Path: name, Flags: host.ReadWrite | host.Create | host.Exclusive, Mode: newFileMode})
	if name == "/" || errors.Is(err, host.EEXIST) {
		return c.ReturnBool(false)
	}
	if err == nil {
		err = descriptor{c.Machine, int32(reply.N)}.close()
	}
	return returnInt(c, 1, err)
}

// canonicalize resolves the longest leading part of an absolute path that exists, and tidies the rest.
func canonicalize(c *vm.Call) error {
	whole := c.TextOf(c.RefArg(1))
	for end := len(whole); end > 0; end = strings.LastIndexByte(whole[:end], '/') {
		reply := c.Ask(host.Request{Op: host.OpRealpath, Path: whole[:end]})
		switch errno := reply.Errno; {
		case errno == 0:
			return c.ReturnRef(c.NewText(path.Join(reply.Text, whole[end:])))
		case end < len(whole) && errno != host.ENOENT && errno != host.ENOTDIR && errno != host.EACCES:
			return errno
		}
	}
	return c.ReturnRef(c.NewText(path.Clean(whole)))
}
