package host

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const (
	nativeNoFollow   = 0
	nativeFolderOnly = 0
)

func stat(path string) Reply    { return statReply(os.Stat(path)) }
func lstat(path string) Reply   { return statReply(os.Lstat(path)) }
func fstat(file *os.File) Reply { return statReply(file.Stat()) }

func statReply(info fs.FileInfo, err error) Reply {
	if err != nil {
		return status(err)
	}
	fileType := uint32(TypeDevice)
	switch mode := info.Mode(); {
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // junctions too
		fileType = TypeSymlink
	case mode.IsDir():
		fileType = TypeFolder
	case mode.IsRegular():
		fileType = TypeRegular
	}
	modified := info.ModTime().UnixNano()
	return Reply{Stat: &Stat{
		Mode: fileType | uint32(info.Mode().Perm()), Links: 1, Size: info.Size(),
		Accessed: modified, Modified: modified, Changed: modified,
	}}
}

func access(path string, mode uint32) error {
	info, err := os.Stat(path)
	if err == nil && mode&CanWrite != 0 && info.Mode()&0o200 == 0 {
		return EACCES
	}
	return err
}

func fsetTimes(file *os.File, req *Request) error { return setTimes(file.Name(), req) }

func space(path string) Reply {
	var usable, total, free uint64
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &usable, &total, &free)
	}
	return result(Reply{Space: &Space{Total: int64(total), Free: int64(free), Usable: int64(usable), BlockSize: 1}}, err)
}

func osVersion() string {
	version := windows.RtlGetVersion()
	return fmt.Sprintf("%d.%d", version.MajorVersion, version.MinorVersion)
}

func isTerminal(file *os.File) bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(file.Fd()), &mode) == nil
}
