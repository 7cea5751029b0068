package lessons

import "jvmscope/vm/when"

// Format is the version of the lesson format. New keys do not change it; a new meaning for an old key does.
const Format = 1

// Lesson is a lesson that has been read and found well-formed. It is immutable.
type Lesson struct {
	Name    string // of its folder or zip
	Chapter string
	Number  int // its place in a course; 0 if it has none
	Sets    []*SourceSet
	Runs    []*Run
	Steps   []*Step
	Tasks   []*Task

	origin     string // what messages put before a file's name
	files      Files
	narrations map[string]*Narration
	classes    map[string]Files // by the folder of their source set; nil until built
}

// SourceSet is a folder of sources that are compiled together.
type SourceSet struct {
	Folder      string
	Output      string // a folder, or a jar
	Release     int
	Against     []*SourceSet
	OnClassPath bool
	line        int
}

// Run is one way of running the lesson's program.
type Run struct {
	ID      string
	Main    string
	Options []string
	Args    []string
	Seed    uint64
	Stdin   string
	Ends    Outcome
	line    int
}

// Outcome is how a run ends.
type Outcome struct {
	Status    int
	Exception string
	Deadlock  bool
}

// View is a view of the window.
type View string

// The views that a step can ask for.
const (
	Loading   View = "loading"
	Execution View = "execution"
	Memory    View = "memory"
	JIT       View = "jit"
)

// Step is a stop in a run.
type Step struct {
	ID  string
	Run *Run
	// At is looked for after the run's previous step. If it is nil, the step stays at that moment.
	At         *when.Condition
	View       View
	Pointers   []*when.Selector
	Claims     []Claim
	Prediction *Prediction

	line, atLine, pointerLine int
}

// Claim is something that must be true at a moment.
type Claim struct {
	Test *when.Test
	line int
}

// Prediction is a question that is asked at its step and answered by the moment of the next.
type Prediction struct {
	Ask     *when.Selector
	Choices []string // the values that Ask might have
	Answer  int      // an index into Choices
	line    int
}

// Task asks the learner to change the program until the goal holds.
type Task struct {
	ID       string
	Run      *Run
	At       *when.Condition // where the goal is judged
	Goal     []Claim
	Solution []Edit
	line     int
}

// Edit replaces a piece of text that occurs once in a file.
type Edit struct {
	File, Replace, With string
	line                int
}
