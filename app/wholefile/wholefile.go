// Package wholefile writes a file whole or not at all.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Error says that a file cannot be written.
type Error struct {
	Path  string
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot write %s: %v", e.Path, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

// Write lets write fill a draft beside path, and renames that only if all went well.
// A device or pipe is written directly.
func Write(path string, write func(io.Writer) error) error {
	target, mode := path, fs.FileMode(0o666) // less the umask
	if info, err := os.Stat(path); err == nil {
		// /dev/stdout may lead to a log file that the shell appends to.
		if !info.Mode().IsRegular() || slices.Contains([]string{"/dev", "/dev/fd"}, filepath.Dir(path)) {
			return fill(path, path, os.O_WRONLY|os.O_APPEND, 0, write)
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return &Error{path, err}
		}
		mode = info.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(target), ".jvmscope-"+rand.Text())
	defer os.Remove(draft) //nolint:errcheck // it is gone if all went well
	if err := fill(path, draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	if err := os.Rename(draft, target); err != nil {
		return &Error{path, errors.Unwrap(err)}
	}
	return nil
}

func fill(path, file string, flag int, mode fs.FileMode, write func(io.Writer) error) error {
	out, err := os.OpenFile(file, flag, mode)
	if err == nil {
		err = errors.Join(write(out), out.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == file {
		return &Error{path, failure.Err}
	}
	return err
}

// WriteBytes is Write for what is ready.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}
