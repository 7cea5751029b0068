package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// writeWhole lets write fill a draft beside path, and renames that only if all went well.
// A device or pipe is written directly.
func writeWhole(path string, write func(io.Writer) error) error {
	if slices.Contains([]string{".java", ".class", ".jar"}, strings.ToLower(filepath.Ext(path))) {
		return usagef("-o %s would overwrite a program; name a file such as trace.jsonl", path)
	}
	target, mode := path, fs.FileMode(0o666) // less the umask
	if info, err := os.Stat(path); err == nil {
		// /dev/stdout may lead to a log file that the shell appends to.
		if !info.Mode().IsRegular() || slices.Contains([]string{"/dev", "/dev/fd"}, filepath.Dir(path)) {
			return fill(path, path, os.O_WRONLY|os.O_APPEND, 0, write)
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return cannotWrite(path, err)
		}
		mode = info.Mode().Perm()
	}
	draft := filepath.Join(filepath.Dir(target), ".jvmscope-"+rand.Text())
	defer os.Remove(draft) //nolint:errcheck // it is gone if all went well
	if err := fill(path, draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	if err := os.Rename(draft, target); err != nil {
		return cannotWrite(path, errors.Unwrap(err))
	}
	return nil
}

func fill(path, file string, flag int, mode fs.FileMode, write func(io.Writer) error) error {
	out, err := os.OpenFile(file, flag, mode)
	if err == nil {
		err = errors.Join(write(out), out.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == file {
		return cannotWrite(path, failure.Err)
	}
	return err
}

func cannotWrite(path string, cause error) error {
	return fmt.Errorf("cannot write %s: %w; give -o a file in a folder that exists, has room, and that you may write", path, cause)
}
