package javac

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"jvmscope/app/wholefile"
	"jvmscope/lessons"
	"jvmscope/viz/syntax"
)

// helperSources is a small Java program that asks javac, through its API, what it makes of a source.
//
//go:embed helper/*.java
var helperSources embed.FS

// report is the helper's answer. It has a field for each stage, of which one is set.
type report struct {
	Errors []Diagnostic
	Syntax []struct {
		syntax.Node
		Parent int
	}
}

// Parse returns the syntax tree that javac builds for one file. Mistakes in it come as an [*Error].
func (c *Compiler) Parse(ctx context.Context, name, source string) (*syntax.Node, error) {
	r, err := c.ask(ctx, "syntax", name, source)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(r.Syntax); i++ {
		parent := &r.Syntax[r.Syntax[i].Parent].Node
		parent.Children = append(parent.Children, &r.Syntax[i].Node)
	}
	root := &r.Syntax[0].Node
	root.Name = filepath.Base(name)
	return root, nil
}

// ask has the helper report on one stage of compiling a source. Its answers are cached by content.
func (c *Compiler) ask(ctx context.Context, stage, name, source string) (*report, error) {
	folder, _ := fs.Sub(helperSources, "helper") // the name is valid
	sources, err := lessons.ReadFiles(folder)
	if err != nil {
		return nil, err
	}
	classes, err := c.Compile(ctx, Request{Sources: sources})
	if err != nil {
		return nil, err
	}
	cached := filepath.Join(filepath.Dir(filepath.Dir(classes)), fmt.Sprintf("%x.json", sha256.Sum224([]byte(classes+"\x00"+stage+"\x00"+source))))
	answer, err := os.ReadFile(cached)
	if err != nil {
		if answer, err = c.runHelper(ctx, classes, stage, source); err != nil {
			return nil, err
		}
	}
	r := &report{}
	if err := json.Unmarshal(answer, r); err != nil {
		return nil, fmt.Errorf("cannot read what javac says of %s: %w", name, err)
	}
	if !reuse(cached) {
		_ = wholefile.WriteBytes(cached, answer) // without it, the next time is only slower
	}
	for i := range r.Errors {
		r.Errors[i].File = name
	}
	if len(r.Errors) > 0 {
		return nil, &Error{Diagnostics: r.Errors}
	}
	return r, nil
}

func (c *Compiler) runHelper(ctx context.Context, classes, stage, source string) ([]byte, error) {
	java := exec.CommandContext(ctx, c.JDK.Tool("java"),
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss256m", // a long sum is a deep tree
		"-Xlog:disable", // the VM's own warnings would go to standard output
		"-cp", ".", "Helper", stage)
	var complaints bytes.Buffer
	java.Dir, java.Env, java.Stdin, java.Stderr = classes, environment(), strings.NewReader(source), &complaints
	answer, err := java.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("%s failed: %w\n%s", java.Path, err, &complaints)
	}
	return answer, nil
}
