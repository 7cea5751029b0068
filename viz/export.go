package viz

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jvmscope/viz/scene"
	"jvmscope/viz/svg"
	"jvmscope/vm/snapshot"
)

// Check reports whether there is a diagram of this name that can be written to a file of this
// extension, so that a command can refuse before it runs the program.
func Check(diagram, path string) error {
	_, err := find(diagram, path)
	return err
}

// Export writes a diagram of a snapshot to a file, in the format that the file's extension names.
// If it fails, an existing file is left as it was.
func Export(diagram, path string, s *snapshot.Snapshot) error {
	data, err := Render(diagram, path, s)
	if err != nil {
		return err
	}
	if err := replace(path, data); err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // its path is that of the temporary file
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// Render returns what Export would write. Of path it reads only the extension.
func Render(diagram, path string, s *snapshot.Snapshot) ([]byte, error) {
	d, err := find(diagram, path)
	if err != nil {
		return nil, err
	}
	style := scene.DefaultStyle()
	f, err := d.compose(style, s)
	if err != nil {
		return nil, err
	}
	if extension(path) == ".dot" {
		return f.tree.DOT(style), nil
	}
	return svg.Encode(f.scene(style)), nil
}

func find(name, path string) (Diagram, error) {
	var names []string
	for _, d := range Diagrams() {
		if names = append(names, d.Name); d.Name != name {
			continue
		}
		if !slices.Contains(d.Formats, extension(path)) {
			return d, fmt.Errorf("cannot write the %s diagram to %s: the file's name must end in %s",
				name, path, strings.Join(d.Formats, " or "))
		}
		return d, nil
	}
	return Diagram{}, fmt.Errorf("there is no diagram named %q; the diagrams are %s", name, strings.Join(names, ", "))
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// replace writes a file beside path and then renames it, so that path is never half written.
// It keeps an existing file's permissions, and a symbolic link's target.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666) // less the umask
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	draft, err := os.OpenFile(fmt.Sprintf("%s.%d.tmp", path, os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
	}
	return err
}
