package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"jvmscope/app/wholefile"
)

// writeWhole writes the file that -o names, whole or not at all.
func writeWhole(path string, write func(io.Writer) error) error {
	if slices.Contains([]string{".java", ".class", ".jar"}, strings.ToLower(filepath.Ext(path))) {
		return usagef("-o %s would overwrite a program; name a file such as trace.jsonl", path)
	}
	err := wholefile.Write(path, write)
	if failure, ok := errors.AsType[*wholefile.Error](err); ok && failure.Path == path {
		return fmt.Errorf("%w; give -o a file in a folder that exists, has room, and that you may write", err)
	}
	return err
}
