package screen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/app/window/screen"
	"jvmscope/lessons"
	"jvmscope/lessons/prose"
	"jvmscope/viz/draw"
	"jvmscope/viz/graph"
	"jvmscope/viz/raster"
	"jvmscope/viz/scene"
	"jvmscope/viz/viztest"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

func running(t testing.TB, s *snapshot.Snapshot) *screen.State {
	t.Helper()
	tree, err := draw.NewTree(scene.DefaultStyle(), new(graph.Engine), s, draw.CurrentRequest(s), draw.Compact())
	require.NoError(t, err)
	return &screen.State{Title: strings.Repeat("A long title ", 20), Run: &screen.Run{
		Moment: screen.Moment{Snapshot: s, Tree: tree, Source: draw.NewSource("Main.java", strings.Repeat("int x = 1;\n", 90))},
		View:   screen.ViewOf(s), Cursor: s.Event.Step, Steps: 123_456_789, Speed: 0.25, JDK: "JDK 17",
		Marks: []screen.Mark{{Step: 1, Kind: event.ClassLoad}, {Step: 100_000_000, Kind: event.Throw}},
	}}
}

func asking(state *screen.State, body string) *screen.State {
	line := prose.Line{{Text: "Who will define " + viztest.Awkward + "?"}}
	question := &screen.Prediction{Chosen: 1, StepText: &lessons.StepText{Question: line, Choices: []lessons.ChoiceText{{Label: line}, {Label: line}}}}
	state.Run.Lesson = &screen.Lesson{
		Page: 2, Steps: 9, Heading: "Up, then down", Body: prose.Text{{Line: prose.Line{{Text: body}}}},
		Question: question, Verdict: question, At: state.Run.Cursor,
	}
	return state
}

func compose(state *screen.State, window scene.Point) *screen.Screen {
	return screen.Compose(scene.DefaultStyle(), state, &screen.Viewport{Size: window.Mul(1 / screen.Zoom(window))})
}

func TestNothingClipsOrOverlaps(t *testing.T) {
	long := strings.Repeat("Main.java:3: error: ';' expected 购物车\n", 60)
	states := map[string]*screen.State{
		"start":            {Lessons: []screen.LessonCard{{Title: long, Summary: long, Steps: 9}}},
		"busy":             {Title: "A.java", Busy: long},
		"problem":          {Title: "A.java", Problem: &screen.Problem{Heading: long, Detail: long, Choices: []string{long, "B"}}},
		"loading":          running(t, viztest.Delegation()),
		"execution":        running(t, viztest.Addition(2)),
		"loading lesson":   asking(running(t, viztest.Delegation()), long),
		"execution lesson": asking(running(t, viztest.Addition(1)), "Short."),
	}
	for name, state := range states {
		for _, window := range []scene.Point{{X: 1280, Y: 720}, {X: 1440, Y: 900}, {X: 1920, Y: 1080}, {X: 800, Y: 600}} {
			assert.Empty(t, viztest.Flaws(compose(state, window).Scene), "%s at %v", name, window)
		}
	}
}

func TestHelpNamesEveryKeyAndCoversTheButtons(t *testing.T) {
	s := compose(&screen.State{Help: true}, scene.Pt(1280, 720))
	assert.Subset(t, s.Texts(), []string{"Space", "Play or pause", "Previous landmark"})
	assert.NotContains(t, fmt.Sprint(s.Texts()), "action.")
	for _, b := range s.Buttons {
		assert.Equal(t, screen.Dismiss, s.ButtonAt(b.Rect.Centre()).Command.Action)
	}
}

func TestAnOpenQuestionHidesWhatIsToCome(t *testing.T) {
	state := running(t, viztest.Delegation())
	assert.NotNil(t, compose(state, scene.Pt(1280, 720)).Find("transport/timeline/mark100000000"))

	s := compose(asking(state, ""), scene.Pt(1280, 720))
	assert.Nil(t, s.Find("transport/timeline/mark100000000"))
	for _, b := range s.Buttons {
		assert.NotContains(t, []screen.Action{screen.Play, screen.StepForward, screen.NextLandmark}, b.Command.Action)
	}
}

func TestALongPageIsReadToItsEndFirst(t *testing.T) {
	s := compose(asking(running(t, viztest.Delegation()), strings.Repeat("word ", 400)), scene.Pt(1280, 720))
	assert.NotNil(t, s.Unread)
	assert.Contains(t, s.Texts(), "Read on ↓")
}

func TestTheTimelineSpansTheRun(t *testing.T) {
	s := compose(running(t, viztest.Delegation()), scene.Pt(1280, 720))
	assert.EqualValues(t, 1, s.StepAt(0))
	assert.EqualValues(t, 61_728_395, s.StepAt(s.Timeline.Centre().X))
	assert.EqualValues(t, 123_456_789, s.StepAt(5000))
}

// BenchmarkFrame paints the middle of a change of view, the fullest picture there is, at 1920x1080.
func BenchmarkFrame(b *testing.B) {
	window := scene.Pt(1920, 1080)
	from, to := compose(running(b, viztest.Delegation()), window), compose(running(b, viztest.Addition(2)), window)
	transition, painter := scene.NewTransition(from.Scene, to.Scene, scene.Jump), raster.NewPainter(scene.DefaultStyle().Fonts)
	target := painter.Image(to.Scene, screen.Zoom(window))
	for b.Loop() {
		painter.Paint(target, transition.At(0.3), screen.Zoom(window))
	}
}
