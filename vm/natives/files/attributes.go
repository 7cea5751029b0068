package files

import (
	"strconv"
	"strings"
	"time"

	"jvmscope/vm"
	"jvmscope/vm/host"
)

func statPath(op host.Op) vm.Native {
	return func(c *vm.Call) error {
		reply, err := askPath(c, op)
		if err == nil {
			setAttributes(c, c.RefArg(2), reply.Stat)
		}
		return err
	}
}

func statNumber(c *vm.Call) error {
	stat, err := numberArg(c, 0).stat()
	if err == nil {
		setAttributes(c, c.RefArg(1), stat)
	}
	return err
}

// statMode is 0 for a file that is not there.
func statMode(c *vm.Call) error {
	reply, err := askPath(c, host.OpStat)
	if err != nil {
		return c.ReturnInt(0)
	}
	return c.ReturnInt(int32(reply.Stat.Mode))
}

func exists(c *vm.Call) error {
	_, err := askPath(c, host.OpAccess)
	return c.ReturnBool(err == nil)
}

// setAttributes fills in a UnixFileAttributes.
func setAttributes(c *vm.Call, object vm.Ref, stat *host.Stat) {
	c.SetInt(object, "st_mode", int32(stat.Mode))
	c.SetInt(object, "st_nlink", stat.Links)
	c.SetInt(object, "st_uid", stat.UID)
	c.SetInt(object, "st_gid", stat.GID)
	c.Set(object, "st_ino", vm.Value(stat.Inode))
	c.Set(object, "st_dev", vm.Value(stat.Device))
	c.Set(object, "st_rdev", vm.Value(stat.RawDevice))
	c.Set(object, "st_size", vm.Value(stat.Size))
	setTime := func(secondsField, nanosField string, nanos int64) {
		at := time.Unix(0, nanos)
		c.Set(object, secondsField, vm.Value(at.Unix()))
		c.Set(object, nanosField, vm.Value(at.Nanosecond()))
	}
	setTime("st_atime_sec", "st_atime_nsec", stat.Accessed)
	setTime("st_mtime_sec", "st_mtime_nsec", stat.Modified)
	setTime("st_ctime_sec", "st_ctime_nsec", stat.Changed)
}

// statFileSystem fills in a UnixFileStoreAttributes, which counts in blocks.
func statFileSystem(c *vm.Call) error {
	reply, err := askPath(c, host.OpSpace)
	if err != nil {
		return err
	}
	object, block := c.RefArg(2), max(reply.Space.BlockSize, 1)
	c.Set(object, "f_frsize", vm.Value(block))
	c.Set(object, "f_blocks", vm.Value(reply.Space.Total/block))
	c.Set(object, "f_bfree", vm.Value(reply.Space.Free/block))
	c.Set(object, "f_bavail", vm.Value(reply.Space.Usable/block))
	return nil
}

// accounts are the users or the groups.
type accounts struct {
	op       host.Op
	database string // lines of name:password:id:...
	owning   func(*host.Stat) int32
}

func users() accounts {
	return accounts{host.OpUserName, "/etc/passwd", func(s *host.Stat) int32 { return s.UID }}
}

func groups() accounts {
	return accounts{host.OpGroupName, "/etc/group", func(s *host.Stat) int32 { return s.GID }}
}

func (a accounts) nameOf(m *vm.Machine, id int32) (string, error) {
	reply, err := ask(m, host.Request{Op: a.op, UID: id, GID: id})
	return reply.Text, err
}

func (a accounts) returnName(c *vm.Call) error {
	name, err := a.nameOf(c.Machine, c.IntArg(0))
	return c.ReturnMade(bytesOf(c, name), err)
}

// returnID is -1 for an unknown name. It tries the owner of the home folder first, because a lesson's
// user and one from a directory service are not in the database.
func (a accounts) returnID(c *vm.Call) error {
	wanted := stringArg(c, 0)
	if home := c.Ask(host.Request{Op: host.OpStat, Path: c.Facts().Home}); home.Errno == 0 {
		if name, err := a.nameOf(c.Machine, a.owning(home.Stat)); err == nil && name == wanted {
			return c.ReturnInt(a.owning(home.Stat))
		}
	}
	for line := range strings.Lines(string(c.Ask(host.Request{Op: host.OpReadFile, Path: a.database}).Data)) {
		if fields := strings.Split(line, ":"); len(fields) > 2 && fields[0] == wanted {
			if id, err := strconv.ParseUint(fields[2], 10, 32); err == nil {
				return c.ReturnInt(int32(id))
			}
		}
	}
	return c.ReturnInt(-1)
}
