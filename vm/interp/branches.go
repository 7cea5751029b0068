package interp

import cf "jvmscope/classfile"

// Condition is a comparison, in the order of the opcodes ifeq to ifle.
type Condition uint8

// The conditions.
const (
	Equal Condition = iota
	NotEqual
	Less
	GreaterOrEqual
	Greater
	LessOrEqual
)

// Negated holds exactly when c does not.
func (c Condition) Negated() Condition { return c ^ 1 }

// Swapped is c with its operands exchanged.
func (c Condition) Swapped() Condition {
	return [...]Condition{Equal, NotEqual, Greater, LessOrEqual, Less, GreaterOrEqual}[c]
}

// Holds compares two numbers.
func (c Condition) Holds(a, b int64) bool {
	return [...]bool{a == b, a != b, a < b, a >= b, a > b, a <= b}[c]
}

func (c Condition) String() string { return [...]string{"==", "!=", "<", ">=", ">", "<="}[c] }

// ConditionOf is the comparison that a conditional branch makes, and whether its second operand
// is on the stack rather than zero or null.
func ConditionOf(op cf.Opcode) (holds Condition, hasTwoOperands bool) {
	switch {
	case op >= cf.OpIfnull:
		return Condition(op - cf.OpIfnull), false
	case op <= cf.OpIfle:
		return Condition(op - cf.OpIfeq), false
	case op <= cf.OpIfIcmple:
		return Condition(op - cf.OpIfIcmpeq), true
	default:
		return Condition(op - cf.OpIfAcmpeq), true
	}
}

// BranchOnConstant is the branch that compares an int or reference with a constant.
func BranchOnConstant(holds Condition, slot uint16, constant int32) Insn {
	return Insn{Op: IfEqConst + Op(holds), B: slot, Y: constant}
}

// BranchOnInts is the branch that compares two ints or references.
func BranchOnInts(holds Condition, left, right uint16) Insn {
	return compareIntegers(IfEq, holds, left, right)
}

// BranchOnComparison is the one branch that does the work of a CompareLong, CompareFloat or
// CompareDouble and of a test of its result against zero.
func BranchOnComparison(holds Condition, compare Insn) Insn {
	switch compare.Op {
	case CompareLong:
		return compareIntegers(IfEqLong, holds, compare.B, compare.C)
	case CompareFloat:
		return compareFloats(IfEqFloat, holds, compare)
	default:
		return compareFloats(IfEqDouble, holds, compare)
	}
}

// branch translates the instructions that jump.
func (t *translator) branch() {
	switch op := t.now.Op; {
	case op.IsSwitch():
		t.switchOn(t.pop(1))
	case op == cf.OpRet:
		// A return address is the pc after its jsr, so ret is a choice among those.
		t.flush()
		for _, site := range t.returnSites {
			t.jump(Insn{Op: IfEqConst, B: uint16(t.now.Index), Y: int32(site)}, site)
		}
		t.emit(Insn{Op: IllTyped})
	case op.FallsThrough():
		test := t.test()
		t.flush()
		t.jump(test, t.now.Target)
		t.count(t.style.Profile.Branch(t.now.PC, false))
		t.stepInsn(StepAfter, t.now.Next(), false)
	default:
		if op.IsJsr() {
			t.push(operand{kind: isConstant, constant: int32(t.now.Next())}, 1)
		}
		t.flush()
		t.jump(Insn{Op: Goto}, t.now.Target)
	}
}

// test pops the operands of a conditional branch and returns the Insn that compares them.
func (t *translator) test() Insn {
	holds, hasTwoOperands := ConditionOf(t.now.Op)
	if !hasTwoOperands {
		return t.testAgainstZero(holds)
	}
	if constant, ok := t.popConstant(); ok {
		return BranchOnConstant(holds, t.pop(1), constant)
	}
	right := t.pop(1)
	return BranchOnInts(holds, t.pop(1), right)
}

// testAgainstZero joins a branch with the lcmp, fcmp or dcmp before it, if there is one.
func (t *translator) testAgainstZero(holds Condition) Insn {
	value := t.pop(1)
	last := t.code.Insns[t.producer]
	if last.Op < CompareLong || last.Op > CompareDouble || last.A != value || value != t.slot(len(t.stack)) {
		return BranchOnConstant(holds, value, 0)
	}
	t.code.Insns, t.code.Sites, t.producer = t.code.Insns[:t.producer], t.code.Sites[:t.producer], 0
	return BranchOnComparison(holds, last)
}

// compareIntegers picks among the four Ops from ifEq on. Swapped operands serve for the other two.
func compareIntegers(ifEq Op, holds Condition, left, right uint16) Insn {
	if holds == Greater || holds == GreaterOrEqual {
		left, right = right, left
	}
	offsets := [...]Op{Equal: 0, NotEqual: 1, Less: 2, Greater: 2, LessOrEqual: 3, GreaterOrEqual: 3}
	return Insn{Op: ifEq + offsets[holds], B: left, C: right}
}

// compareFloats picks among the three Ops from ifEq on. They are all false for NaN, so a branch
// that NaN takes is the negation of the opposite test.
func compareFloats(ifEq Op, holds Condition, compare Insn) Insn {
	in := Insn{B: compare.B, C: compare.C}
	nanIsGreater := compare.X > 0
	asksGreater := holds == Greater || holds == GreaterOrEqual
	if holds == NotEqual || holds != Equal && asksGreater == nanIsGreater {
		in.Flag, holds = Negated, holds.Negated()
	}
	if holds == Greater || holds == GreaterOrEqual {
		in.B, in.C = in.C, in.B
	}
	offsets := [...]Op{Equal: 0, Less: 1, Greater: 1, LessOrEqual: 2, GreaterOrEqual: 2}
	in.Op = ifEq + offsets[holds]
	return in
}

func (t *translator) switchOn(key uint16) {
	t.flush()
	in := Insn{Op: LookupSwitch, B: key, X: int32(t.now.Cases())}
	if t.now.Op == cf.OpTableswitch && in.X > 0 {
		in.Op = TableSwitch
		in.Y, _ = t.now.Case(0)
	}
	t.emit(in)
	for i := range t.now.Cases() {
		key, target := t.now.Case(i)
		t.jump(Insn{Op: Goto, Y: key}, target)
	}
	t.jump(Insn{Op: Goto}, t.now.Target)
}

func (t *translator) jump(in Insn, target int) {
	t.jumps = append(t.jumps, jump{insn: len(t.code.Insns), target: target})
	t.emit(in)
}

// resolveJumps fills in the distances. A jump that has something to count or report on the way
// makes a detour to the end of the code.
func (t *translator) resolveJumps() {
	for _, j := range t.jumps {
		t.now, _ = cf.Decode(t.method.Code.Bytecode, int(t.code.Sites[j.insn].PC))
		op, isBackward := t.now.Op, j.target <= t.now.PC
		countsLoop := isBackward && t.style.Counted != 0 && !op.IsJsr() && op != cf.OpRet
		countsBranch := t.style.Profile.Addr != 0 && isConditional(op)
		if t.style.Stepwise || countsBranch || countsLoop && op != cf.OpGoto {
			t.code.Insns[j.insn].X = int32(len(t.code.Insns)-j.insn) * insnBytes
			if countsBranch {
				t.count(t.style.Profile.Branch(t.now.PC, true))
			}
			t.stepInsn(StepAfter, j.target, false)
			j.insn = len(t.code.Insns)
			t.emit(Insn{Op: Goto})
		}
		in := &t.code.Insns[j.insn]
		in.X = (t.points[j.target].insn - int32(j.insn)) * insnBytes
		if isBackward {
			in.Flag |= Backward
		}
		if countsLoop {
			in.Op, in.C, in.Y = CountLoop, uint16(j.target), int32(t.style.Counted)
		}
	}
}
