package passes_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/jit"
	"jvmscope/jit/passes"
	"jvmscope/vm"
	"jvmscope/vm/options"
	"jvmscope/vm/vmtest"
)

var update = flag.Bool("update", false, "rewrite the IR in testdata")

// Each file in testdata is named after a pass, and shows it at work. It holds members of a class,
// of which subject is compiled; the call that warms it up; and the IR before and after the pass.
const (
	callMark   = "-- called with i from 0 on --\n"
	beforeMark = "-- before --\n"
	afterMark  = "-- after --\n"
	remarkMark = "-- remarks --\n"
)

func TestEachPassBeforeAndAfter(t *testing.T) {
	t.Parallel()
	for _, pass := range options.Passes() {
		files, err := filepath.Glob("testdata/" + pass + ".*txt")
		require.NoError(t, err)
		require.NotEmpty(t, files, "no file shows %s", pass)
		for _, file := range files {
			t.Run(filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				want, err := os.ReadFile(file)
				require.NoError(t, err)
				program, _, _ := strings.Cut(string(want), beforeMark)
				got := program + showPass(t, pass, program)
				if *update {
					require.NoError(t, os.WriteFile(file, []byte(got), 0o600))
				} else {
					assert.Equal(t, string(want), got)
				}
			})
		}
	}
}

// stage is the IR after one pass, and what that pass had to say.
type stage struct{ pass, ir, remarks string }

func compileSubject(t *testing.T, program string, vmOptions ...string) []stage {
	members, call, _ := strings.Cut(program, callMark)
	source := fmt.Sprintf("public class Main {\n%s\npublic static void main(String[] args) { for (int i = 0; i < 200; i++) %s }\n}", members, call)
	setup := vmtest.Source(t, source).With(vmtest.LowThresholds()...).With("-Xbatch", "-XX:CompileCommand=exclude,Main::main", "-XX:CompileCommand=dontinline,Main::notInlined").With(vmOptions...).Configure(t)
	compiler := jit.New(setup.Options)
	var stages []stage
	told := 0
	compiler.AfterPass = func(c *passes.Compilation, pass string) {
		if c.Method.Name != "subject" || c.Tier != passes.Optimizing || c.Loop != vm.MethodEntry {
			return
		}
		if pass == "build" {
			stages, told = nil, 0
		}
		if pass == "scalars" {
			told = 0 // it amends the remarks of escape analysis
		}
		s := stage{pass: pass, ir: c.Graph.String()}
		for _, remark := range c.Remarks[told:] {
			if pass != "scalars" || remark.Class != nil {
				s.remarks += remark.String() + "\n"
			}
		}
		stages, told = append(stages, s), len(c.Remarks)
	}
	setup.Compiler = compiler
	ending, err := setup.Machine(t).Run(vmtest.Context(t))
	require.NoError(t, err)
	require.Zero(t, ending.Status, setup.Stderr.String())
	require.NotEmpty(t, stages, "subject has not reached tier 4")
	return stages
}

func showPass(t *testing.T, pass, program string) string {
	stages, without := compileSubject(t, program), compileSubject(t, program, "-XX:DisablePasses="+pass)
	for _, s := range without {
		assert.NotEqual(t, pass, s.pass, "the pass cannot be switched off")
	}
	if pass == "cold-branches" { // it is part of building
		return renumber(beforeMark+without[0].ir) + renumber(afterMark+stages[0].ir+remarkMark+stages[0].remarks)
	}
	for i, s := range stages {
		if s.pass == pass && s.remarks != "" {
			return renumber(beforeMark + stages[i-1].ir + afterMark + s.ir + remarkMark + s.remarks)
		}
	}
	require.FailNow(t, "the pass has done nothing", stages[len(stages)-1].ir)
	return ""
}

func TestAConstantMethodHandleMeltsAway(t *testing.T) {
	t.Parallel()
	stages := compileSubject(t, `
		static final java.lang.invoke.MethodHandle TWICE;
		static {
			try {
				TWICE = java.lang.invoke.MethodHandles.lookup().unreflect(Main.class.getDeclaredMethod("twice", int.class));
			} catch (ReflectiveOperationException e) { throw new AssertionError(e); }
		}
		static int twice(int x) { return x + x; }
		static int subject(int x) {
			java.util.function.IntUnaryOperator plusX = y -> y + x;
			try { return plusX.applyAsInt((int) TWICE.invokeExact(x)); } catch (Throwable t) { return -1; }
		}`+callMark+"subject(i);")
	assert.Equal(t, `b0:
  v0 = Param 0
  v1 = iadd v0 v0
  v2 = iadd v1 v0
  Return v2
`, renumber(stages[len(stages)-1].ir))
}

// renumber numbers Values and blocks in order of appearance, so that the text reads easily.
func renumber(text string) string {
	names, counts := map[string]string{}, map[byte]int{}
	return regexp.MustCompile(`\b[vb]\d+\b`).ReplaceAllStringFunc(text, func(name string) string {
		if names[name] == "" {
			names[name] = fmt.Sprintf("%c%d", name[0], counts[name[0]])
			counts[name[0]]++
		}
		return names[name]
	})
}
