package interp

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/classfile"
	"jvmscope/classfile/classtest"
)

// translated gives the instructions, after the Header, of a method with three int parameters.
// Its link is in slot 3, and its operand stack starts at 4.
func translated(t *testing.T, code string, style Style) []Insn {
	t.Helper()
	class, method := classtest.Assembly{Descriptor: "(III)I", MaxStack: 4, MaxLocals: 3, Code: code}.Parse(t)
	result, err := Translate(class, method, style)
	require.NoError(t, err)
	return result.Insns[1:]
}

func TestLoadsAndStoresMeltIntoTheirUsers(t *testing.T) {
	assert.Equal(t, []Insn{
		{Op: AddInt, A: 2, B: 0, C: 1},
		{Op: AddIntConst, A: 4, B: 2, X: -5},
		{Op: Return, B: 4, C: 3},
	}, translated(t, "iload_0 | iload_1 | iadd | istore_2 | iload_2 | iconst_5 | isub | ireturn", Style{}))
}

func TestAPendingLoadKeepsTheValueFromBeforeAStore(t *testing.T) {
	assert.Equal(t, []Insn{
		{Op: Move, A: 4, B: 0},
		{Op: AddIntConst, A: 0, B: 0, X: 1},
		{Op: Return, B: 4, C: 3},
	}, translated(t, "iload_0 | iinc 0 1 | ireturn", Style{}))
}

func TestOnlyBackwardJumpsCountTicks(t *testing.T) {
	assert.Equal(t, []Insn{
		{Op: IfLe, B: 1, C: 0, X: 3 * insnBytes},
		{Op: AddIntConst, A: 0, B: 0, X: 1},
		{Op: Goto, Flag: Backward, X: -2 * insnBytes},
		{Op: Return, B: 0, C: 3},
	}, translated(t, "loop: | iload_0 | iload_1 | if_icmpge done | iinc 0 1 | goto loop | done: | iload_0 | ireturn", Style{}))
}

func TestStepwiseCodeHasAStepForEachBytecodeAndForItsFrame(t *testing.T) {
	var steps []uint8
	for _, in := range translated(t, "iload_0 | iload_1 | iadd | ireturn", Style{Stepwise: true}) {
		if in.Op == Step {
			steps = append(steps, in.Flag)
		}
	}
	assert.Equal(t, []uint8{StepPush, StepAfter, StepAfter, StepAfter, StepBefore, StepPop}, steps)
}

func TestEvaluateHasJavasArithmetic(t *testing.T) {
	evaluate := func(op classfile.Opcode, b, c uint64) int32 {
		result, ok := Evaluate(Operation(op), b, c)
		require.True(t, ok)
		return int32(result)
	}
	nan := math.Float64bits(math.NaN())
	assert.EqualValues(t, math.MinInt32, evaluate(classfile.OpIdiv, 1<<31, math.MaxUint32))
	assert.EqualValues(t, 2, evaluate(classfile.OpIshl, 1, 33))
	assert.EqualValues(t, 0, evaluate(classfile.OpD2i, nan, 0))
	assert.EqualValues(t, 1, evaluate(classfile.OpDcmpg, nan, nan))
	_, ok := Evaluate(Operation(classfile.OpLrem), 1, 0)
	assert.False(t, ok)
}
