package screen

import (
	"time"

	"jvmscope/app/window/settings"
	"jvmscope/lessons"
	"jvmscope/lessons/prose"
	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

// State is all that decides what the window shows. With no Problem, Busy or Run, that is the start page.
type State struct {
	Lessons []LessonCard
	Title   string // of what is open
	Busy    string // what is being waited for
	Problem *Problem
	Run     *Run
	Help    bool
	Dark    bool

	Settings settings.Settings
	// Presenting says that the window fills the screen, and shows at most two panes.
	Presenting bool
}

// LessonCard offers a lesson on the start page.
type LessonCard struct {
	Title, Summary string
	Steps          int
}

// Problem is why something could not be opened.
type Problem struct {
	Heading string
	Detail  string // cause and cure
	// Choices are the main classes to choose from, if that is the cure.
	Choices []string
}

// Moment is one step, with all that takes time to get ready for drawing it.
type Moment struct {
	Snapshot *snapshot.Snapshot
	Tree     *draw.Tree
	Source   *draw.Source // nil if none was found
}

// Run is a program under the scope.
type Run struct {
	Moment
	Workspace
	JDK string

	// Cursor is the step on the timeline. The Moment catches up with it.
	Cursor, Steps int64
	Recording     bool // more steps may come
	Marks         []Mark
	Output        []event.Event // all so far, also what comes after the Moment

	View    View
	Pinned  bool // the user chose the view
	Playing bool
	Speed   float64

	Lesson *Lesson
}

// Predicting reports whether a question is open. Nothing may then show what comes after Lesson.At.
func (r *Run) Predicting() bool {
	return r.Lesson != nil && r.Lesson.Question != nil && !r.Lesson.Leaving
}

// Reach is the furthest step that the user may go to.
func (r *Run) Reach() int64 {
	if r.Predicting() {
		return r.Lesson.At
	}
	return r.Steps
}

// Mark is a landmark on the timeline.
type Mark struct {
	Step   int64
	Kind   event.Kind
	Loader int
}

// Lesson is the lesson panel.
type Lesson struct {
	// Page 0 is the introduction, 1 to Steps are the steps, and one more is the end.
	Page, Steps int
	Heading     string
	Body        prose.Text
	Verdict     *Prediction // what the page before asked
	Question    *Prediction
	// Pointers are what the page points at, while the run is at step At.
	Pointers []*when.Selector
	At       int64
	View     View
	// Leaving says that the run is on its way to another page.
	Leaving bool
}

// Prediction is a question with the learner's choice.
type Prediction struct {
	*lessons.StepText
	Answer int
	Chosen int // -1 for none
}

// Change says how the picture is to catch up with the state.
type Change struct {
	Direction scene.Direction
	Duration  time.Duration
	// Minor changes neither interrupt a motion nor scroll a pane.
	Minor bool
	// Fresh says that something else has been opened, so that panes forget their places.
	Fresh bool
}
