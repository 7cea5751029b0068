package screen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/app/window/screen"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

func TestAStoppedProgramIsNoDeadlock(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Litter.java", "-Xint")
	x.visit(x.at(opcode("dup"), screen.Execution, func(*screen.Screen) {
		state := x.state(screen.Execution, screen.Workspace{})
		state.Run.Snapshot.Ending = &snapshot.Ending{Status: 1, Failure: "The program was stopped."}
		s := screen.Compose(x.style, state, &screen.Viewport{Size: x.window})
		assert.Contains(t, s.Texts(), "Main.main")
		assert.NotContains(t, s.Texts(), "Threads and locks")
	}))
}

func TestAProgramThatDiesOfAnExceptionEndsOnItsConsole(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Seesaw.java", "-Xint")
	showsTrace := func(s *screen.Screen) {
		assert.Equal(t, screen.Execution, screen.ViewOf(x.machine.Snapshot()))
		assert.Contains(t, s.Texts(), "Console")
		assert.NotContains(t, s.Texts(), "Bytecode")
	}
	x.visit(x.at(kind(event.Output, ""), screen.Execution, showsTrace), x.at(kind(event.Exit, ""), screen.Execution, showsTrace))
}

func TestTheInterpreterAloneKeepsEveryLocal(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Litter.java", "-Xint")
	x.visit(func(e *event.Event) bool {
		assert.NotContains(t, x.look(screen.Execution, screen.Workspace{}).Texts(), "not kept", "step %d", e.Step)
		return e.Kind == event.Exit
	})
}

func TestALockGoesByItsStaticField(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Seesaw.java", "-Xint")
	x.visit(x.at(opcode("bipush"), screen.Execution, func(s *screen.Screen) {
		assert.Contains(t, s.Texts(), "pivot = Object#1")
	}))
}

func TestMutualRecursionFolds(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Seesaw.java", "-Xint")
	x.window = scene.Pt(1920, 1080)
	x.visit(x.at(kind(event.Throw, ""), screen.Execution, func(s *screen.Screen) {
		assert.Contains(t, s.Texts(), "35 more frames of this cycle of calls")
	}))
}

func TestASmallWindowStillExplainsTheOpcode(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Litter.java", "-Xint")
	x.window = scene.Pt(640, 360)
	x.visit(x.at(opcode("aconst_null"), screen.Execution, func(s *screen.Screen) {
		assert.Regexp(t, `\|Pushes [^|]*null`, texts(s))
	}))
}
