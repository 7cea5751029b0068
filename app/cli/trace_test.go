package cli

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/vm/event"
)

type traceLine struct {
	Step                                      int
	Thread, Kind, Class, Loader, Method, Text string
	Line                                      int
	Operands                                  []string
}

func parseTrace(t *testing.T, text string) []traceLine {
	t.Helper()
	var lines []traceLine
	for line := range strings.Lines(text) {
		var parsed traceLine
		require.NoError(t, json.Unmarshal([]byte(line), &parsed), line)
		lines = append(lines, parsed)
	}
	require.NotEmpty(t, lines)
	return lines
}

func TestTraceIsRepeatableAndFiltersWithoutRenumbering(t *testing.T) {
	f := newFolder(t)
	assert.Equal(t, "fib 2\nplugins\n", f.succeed("trace -o all.jsonl -cp out Main").Stdout)
	assert.Equal(t, f.read("all.jsonl"), f.succeed("trace -cp out Main").Stdout)
	all := parseTrace(t, f.read("all.jsonl"))
	assert.Equal(t, traceLine{Step: 1, Thread: "main", Kind: "loader.ask", Class: "Main", Loader: "app"}, all[0])
	var arguments []string
	for i, line := range all {
		require.Equal(t, i+1, line.Step)
		if line.Kind == "frame.push" && line.Method == "fib" {
			arguments = append(arguments, line.Operands...)
		}
	}
	assert.Equal(t, []string{"3", "2", "1", "0", "1"}, arguments)

	wanted := slices.DeleteFunc(all, func(l traceLine) bool { return l.Kind != "frame.pop" && !strings.HasPrefix(l.Kind, "class.") })
	assert.Equal(t, wanted, parseTrace(t, f.succeed("trace --events class,frame.pop -cp out Main").Stdout))
}

func TestTraceOfASourceFileBeginsWithItsClass(t *testing.T) {
	result := newFolder(t).succeed("trace --format text --max-steps 3 src/Main.java")
	assert.Regexp(t, `^ +1  main  .*Main.*\n.*\n +3  main  .*\n$`, result.Stdout)
}

func TestWatchAddsClassesOfTheJDK(t *testing.T) {
	f := newFolder(t)
	const println = `"class":"java.io.PrintStream","loader":"bootstrap","method":"println"`
	assert.NotContains(t, f.succeed("trace --events frame -cp out Main").Stdout, println)
	assert.Contains(t, f.succeed("trace --events frame --watch java.io.Print* -cp out Main").Stdout, println)
}

func TestMaxStepsEndsALoopThatHasNoneOfTheEvents(t *testing.T) {
	f := newFolder(t)
	assert.Contains(t, f.succeed("trace --events output --max-steps 5000 -o t.jsonl -cp out Ends spin").Stderr, "stopped the program at step 5000")
	assert.Contains(t, f.read("t.jsonl"), "spinning")
}

func TestAnyTextStaysOneLineOfJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", `"`, `\`, "\n", "\r", "\x00", "\x7f", "é", "\u2028", "😀", "\xff", "\xed\xa0\x80"}
	for range 2000 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		lines := parseTrace(t, string(appendEvent(nil, &event.Event{Kind: event.Output, Text: text, Operands: []event.Value{{Text: text}, {}}})))
		want := string([]rune(text))
		require.Equal(t, []traceLine{{Kind: "output", Text: want, Operands: []string{want, ""}}}, lines)
	}
}

func BenchmarkAppendEvent(b *testing.B) {
	e := &event.Event{
		Step: 123456, Kind: event.Insn, Thread: "main", Class: "Main", Loader: event.Loader{Name: "app"},
		Site:   event.Site{Class: "Main", Method: "fib", Descriptor: "(I)I", PC: 12, Line: 7},
		Opcode: "iadd", Instruction: "iadd", Operands: []event.Value{{Text: "1"}, {Text: "2"}}, Results: []event.Value{{Text: "3"}},
	}
	var line []byte
	for b.Loop() {
		line = appendEvent(line[:0], e)
	}
}
