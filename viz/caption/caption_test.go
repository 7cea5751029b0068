package caption_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/assets"
	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/viztest"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// assertSentence fails on a catalogue key, or a gap, in place of words.
func assertSentence(t *testing.T, text, about string) {
	t.Helper()
	assert.Regexp(t, `^[^{}]+ [^{}]+\.$`, text, about)
	assert.NotRegexp(t, `(letter|phase|stream)\.\S|  `, text, about)
}

func TestEveryOpcodeIsExplainedAndCaptioned(t *testing.T) {
	words, three := assets.English(), []event.Value{viztest.Int(1), viztest.Int(2), viztest.Int(3)}
	for op := range classfile.OpJsrW + 1 {
		assertSentence(t, caption.Explain(words, op), op.String())
		for _, jumped := range []bool{false, true} {
			e := event.Event{Kind: event.Insn, Opcode: op.String(), Instruction: op.String() + " 4", Operands: three, Results: three, Jumped: jumped}
			assertSentence(t, caption.Event(words, &e).Sentence, op.String())
		}
	}
}

func TestChineseFillsEveryOpcodesGaps(t *testing.T) {
	words, err := assets.Text("zh")
	require.NoError(t, err)
	for op := range classfile.OpJsrW + 1 {
		e := event.Event{Kind: event.Insn, Opcode: op.String(), Instruction: op.String() + " 4"}
		assert.Regexp(t, `^[^{}]+。$`, caption.Explain(words, op))
		assert.Regexp(t, `^[^{}]+。$`, caption.Event(words, &e).Sentence)
	}
	assert.Equal(t, "…, 引用[], 下标 → …, 引用", caption.Effect(words, classfile.OpAaload))
}

func TestEveryKindIsCaptionedAndCited(t *testing.T) {
	words := assets.English()
	triggers := []event.Trigger{
		event.TriggerMain, event.TriggerNew, event.TriggerGetStatic, event.TriggerPutStatic, event.TriggerInvokeStatic,
		event.TriggerSubclass, event.TriggerForName, event.TriggerReflection, event.TriggerMethodHandle, event.TriggerVM,
	}
	checks := []event.Check{event.CheckFormat, event.CheckMetadata, event.CheckBytecode, event.CheckReferences}
	phases := []event.Phase{event.PhaseLoad, event.PhaseVerify, event.PhasePrepare, event.PhaseResolve, event.PhaseInitialize}
	for _, kind := range event.All.Kinds() {
		for i, trigger := range triggers {
			e := event.Event{
				Kind: kind, Thread: "main", Class: "A", Loader: event.Loader{ID: 2, Name: "app"}, Parent: event.Loader{Name: "bootstrap"},
				From: "x", Target: "B", Trigger: trigger, Check: checks[i%len(checks)], Phase: phases[i%len(phases)],
				Opcode: "nop", Exception: "E", Stream: event.Stderr, Text: "hi",
				Compiled: "A.m", Reason: "hot", Escape: "NoEscape", Done: i%2 == 0,
				Operands: []event.Value{viztest.Int(1)}, Results: []event.Value{viztest.Int(2)},
			}
			said := caption.Event(words, &e)
			assertSentence(t, said.Sentence, kind.String())
			assert.Regexp(t, `^(JVMS|JLS) §\d`, said.Section, kind.String())
		}
	}
}

func TestCaptionsTellValuesAndCauses(t *testing.T) {
	words := assets.English()
	assert.Equal(t, caption.Caption{Sentence: "iadd pops 3 and 4, and pushes their sum, 7.", Section: "JVMS §6.5"},
		caption.Step(words, viztest.Addition(2)))
	assert.Equal(t, "iload_1 copies 4 from local 1 (b) onto the operand stack.", caption.Step(words, viztest.Addition(1)).Sentence)

	for want, e := range map[string]event.Event{
		"Child initializes because new Child runs at Main.java:7.": {
			Kind: event.ClassInit, Class: "Child", Trigger: event.TriggerNew, Site: event.Site{File: "Main.java", Line: 7},
		},
		"if_icmpge finds 5 >= 2 true, so it jumps to pc 9.": {
			Kind: event.Insn, Opcode: "if_icmpge", Operands: []event.Value{viztest.Int(5), viztest.Int(2)}, Jumped: true, Next: 9,
		},
		"getstatic reads the static field System.out, and pushes 1.": {
			Kind: event.Insn, Opcode: "getstatic", Instruction: "getstatic java/lang/System.out:Ljava/io/PrintStream;",
			Results: []event.Value{viztest.Int(1)},
		},
		"A is loaded from …/target/classes/, with app as its defining loader.": {
			Kind: event.ClassLoad, Class: "A", Loader: event.Loader{Name: "app"}, Source: "/home/u/a-project-with-a-long-name/target/classes/",
		},
		`The program writes “a\nb\x1b” to standard output.`: {Kind: event.Output, Stream: event.Stdout, Text: "a\nb\x1b\n"},
	} {
		assert.Equal(t, want, caption.Event(words, &e).Sentence)
	}
	assert.Equal(t, "Nothing caught Error, so the program has ended with exit status 1.",
		caption.Ending(words, &snapshot.Ending{Status: 1, Uncaught: "java.lang.Error"}))
}

func TestACastToANamesakeIsExplained(t *testing.T) {
	e := event.Event{Kind: event.Throw, Exception: "java.lang.ClassCastException", Message: "class Greeter cannot be cast to class Greeter " +
		"(Greeter is in unnamed module of loader 'plugins' @67c7f801; Greeter is in unnamed module of loader 'app')"}
	sentence := caption.Event(assets.English(), &e).Sentence
	assert.Contains(t, sentence, "(class Greeter cannot be cast to class Greeter) is thrown")
	assert.Contains(t, sentence, "Two loaders")
}
