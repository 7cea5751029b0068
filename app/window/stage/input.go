package stage

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"jvmscope/app/window/screen"
	"jvmscope/viz/scene"
)

var (
	_ desktop.Mouseable  = (*Stage)(nil)
	_ desktop.Hoverable  = (*Stage)(nil)
	_ desktop.Cursorable = (*Stage)(nil)
	_ fyne.Draggable     = (*Stage)(nil)
	_ fyne.Scrollable    = (*Stage)(nil)
)

// Key handles a named key. Those that type a character come to Rune.
func (s *Stage) Key(e *fyne.KeyEvent) {
	if len(e.Name) > 1 {
		s.do(screen.CommandFor(string(e.Name)))
	}
}

// Rune handles a typed character, which does not depend on where a keyboard has it.
func (s *Stage) Rune(r rune) { s.do(screen.CommandFor(strings.ToLower(string(r)))) }

func (s *Stage) do(command screen.Command) {
	switch unread := s.screen.Unread; {
	case command.Action == screen.None:
	case command.Action == screen.Next && unread != nil:
		s.scroll(*unread, unread.Rect.H*0.8, 300*time.Millisecond)
	default:
		s.command(command)
	}
}

func (s *Stage) locate(at fyne.Position) scene.Point {
	return scene.Pt(float64(at.X), float64(at.Y)).Mul(1 / s.zoom)
}

// MouseDown presses a button, or takes hold of the timeline.
func (s *Stage) MouseDown(e *desktop.MouseEvent) {
	if e.Button != desktop.MouseButtonPrimary {
		return
	}
	at := s.locate(e.Position)
	command := s.screen.ButtonAt(at).Command
	if s.scrubbing = command.Action == screen.Seek; s.scrubbing {
		command.Number = s.screen.StepAt(at.X)
	}
	s.do(command)
}

// MouseUp implements desktop.Mouseable.
func (s *Stage) MouseUp(*desktop.MouseEvent) {}

// Dragged scrubs.
func (s *Stage) Dragged(e *fyne.DragEvent) {
	if s.scrubbing {
		s.do(screen.Command{Action: screen.Seek, Number: s.screen.StepAt(s.locate(e.Position).X)})
	}
}

// DragEnd lets go of the timeline.
func (s *Stage) DragEnd() { s.scrubbing = false }

// MouseIn implements desktop.Hoverable.
func (s *Stage) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved lights up the button under the pointer.
func (s *Stage) MouseMoved(e *desktop.MouseEvent) {
	s.hover(s.screen.ButtonAt(s.locate(e.Position)).Name)
}

// MouseOut implements desktop.Hoverable.
func (s *Stage) MouseOut() { s.hover("") }

func (s *Stage) hover(name string) {
	if name != s.viewport.Hover {
		s.viewport.Hover = name
		s.Update(screen.Change{Minor: true})
	}
}

// Cursor is a hand over whatever can be clicked.
func (s *Stage) Cursor() desktop.Cursor {
	if s.viewport.Hover != "" {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Scrolled scrolls the pane under the pointer.
func (s *Stage) Scrolled(e *fyne.ScrollEvent) {
	const gain = 2
	for _, scroller := range s.screen.Scrollers {
		if scroller.Rect.Contains(s.locate(e.Position)) {
			s.scroll(scroller, -gain*float64(e.Scrolled.DY), 0)
			return
		}
	}
}
