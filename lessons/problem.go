package lessons

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Problem is a mistake in a lesson. Its message names the cause and the cure.
type Problem struct {
	File    string
	Line    int // 0 if it concerns the whole file
	Message string
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Error lists what is wrong with a lesson.
type Error struct{ Problems []Problem }

func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// report gathers problems, so that an author sees them all at once.
type report struct {
	origin   string
	problems []Problem
}

func (r *report) add(file string, line int, format string, args ...any) {
	path := filepath.Join(r.origin, filepath.FromSlash(file))
	r.problems = append(r.problems, Problem{File: path, Line: line, Message: fmt.Sprintf(format, args...)})
}

func (r *report) err() error {
	if len(r.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return &Error{Problems: r.problems}
}

// problem is an error with a single problem.
func (l *Lesson) problem(file string, line int, format string, args ...any) error {
	r := report{origin: l.origin}
	r.add(file, line, format, args...)
	return r.err()
}
