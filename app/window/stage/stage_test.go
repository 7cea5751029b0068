package stage

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/app/window/screen"
	"jvmscope/viz/scene"
)

func newStage(t *testing.T, state *screen.State) (*Stage, *[]screen.Command) {
	t.Helper()
	test.NewTempApp(t)
	var commands []screen.Command
	s := New(scene.DefaultStyle(), state, func(c screen.Command) { commands = append(commands, c) })
	s.Resize(fyne.NewSize(1920, 1080))
	return s, &commands
}

func (s *Stage) pointAt(r scene.Rect) fyne.PointEvent {
	at := r.Centre().Mul(s.zoom)
	return fyne.PointEvent{Position: fyne.NewPos(float32(at.X), float32(at.Y))}
}

func TestClicksAndKeysBecomeCommandsAtAnyZoom(t *testing.T) {
	s, commands := newStage(t, &screen.State{Lessons: make([]screen.LessonCard, 2)})
	require.Greater(t, s.zoom, 1.0)
	card := s.screen.Find("start/lessons/lesson1/card").Rect
	s.MouseDown(&desktop.MouseEvent{PointEvent: s.pointAt(card), Button: desktop.MouseButtonPrimary})
	s.Key(&fyne.KeyEvent{Name: fyne.KeyD}) // a letter arrives both ways, and counts once
	s.Rune('D')
	s.Key(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	assert.Equal(t, []screen.Command{{Action: screen.Choose, Number: 1}, {Action: screen.Theme}, {Action: screen.Next}}, *commands)
}

func TestTheWheelScrollsAsFarAsTheContentGoes(t *testing.T) {
	s, _ := newStage(t, &screen.State{Problem: &screen.Problem{Detail: strings.Repeat("error\n", 99) + "last"}})
	assert.NotContains(t, s.frame.Texts(), "last")
	s.Scrolled(&fyne.ScrollEvent{PointEvent: s.pointAt(s.screen.Scrollers[0].Rect), Scrolled: fyne.Delta{DY: -1e6}})
	assert.Contains(t, s.frame.Texts(), "last")
	assert.Equal(t, s.screen.Scrollers[0].Limit, s.screen.Scrollers[0].Offset)
}

func TestAPictureThatFailsBecomesAMessage(t *testing.T) {
	s, _ := newStage(t, &screen.State{Run: &screen.Run{}})
	assert.Contains(t, strings.Join(s.frame.Texts(), " "), "a defect in jvmscope")
}
