//go:build unix

package host

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const (
	nativeNoFollow   = unix.O_NOFOLLOW
	nativeFolderOnly = unix.O_DIRECTORY
)

func stat(path string) Reply {
	var native unix.Stat_t
	return statReply(&native, unix.Stat(path, &native))
}

func lstat(path string) Reply {
	var native unix.Stat_t
	return statReply(&native, unix.Lstat(path, &native))
}

func fstat(file *os.File) Reply {
	var native unix.Stat_t
	return statReply(&native, unix.Fstat(int(file.Fd()), &native))
}

//nolint:unconvert // The widths differ between platforms.
func statReply(s *unix.Stat_t, err error) Reply {
	return result(Reply{Stat: &Stat{
		Mode: uint32(s.Mode), UID: int32(s.Uid), GID: int32(s.Gid), Links: int32(s.Nlink),
		Device: uint64(s.Dev), Inode: s.Ino, RawDevice: uint64(s.Rdev), Size: s.Size,
		Accessed: s.Atim.Nano(), Modified: s.Mtim.Nano(), Changed: s.Ctim.Nano(),
	}}, err)
}

func access(path string, mode uint32) error { return unix.Access(path, mode) }

// fsetTimes goes by way of the descriptor's name, as futimes would round to microseconds.
func fsetTimes(file *os.File, req *Request) error {
	return setTimes("/dev/fd/"+strconv.Itoa(int(file.Fd())), req)
}

//nolint:unconvert // The widths differ between platforms.
func space(path string) Reply {
	var s unix.Statfs_t
	err := unix.Statfs(path, &s)
	block := int64(s.Bsize)
	return result(Reply{Space: &Space{
		Total: int64(s.Blocks) * block, Free: int64(s.Bfree) * block, Usable: int64(s.Bavail) * block, BlockSize: block,
	}}, err)
}

func osVersion() string {
	var name unix.Utsname
	if unix.Uname(&name) != nil {
		return "unknown"
	}
	return unix.ByteSliceToString(name.Release[:])
}

func isTerminal(file *os.File) bool {
	_, err := unix.IoctlGetWinsize(int(file.Fd()), unix.TIOCGWINSZ)
	return err == nil
}
