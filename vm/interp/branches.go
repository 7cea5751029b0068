package interp

import cf "jvmscope/classfile"

// condition is a comparison, in the order of the opcodes ifeq to ifle.
type condition uint8

const (
	equal condition = iota
	notEqual
	less
	greaterOrEqual
	greater
	lessOrEqual
)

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
	var holds condition
	switch op := t.now.Op; {
	case op == cf.OpIfnull || op == cf.OpIfnonnull:
		return Insn{Op: IfEqConst + Op(op-cf.OpIfnull), B: t.pop(1)}
	case op <= cf.OpIfle:
		return t.testAgainstZero(condition(op - cf.OpIfeq))
	case op <= cf.OpIfIcmple:
		holds = condition(op - cf.OpIfIcmpeq)
	default:
		holds = condition(op - cf.OpIfAcmpeq)
	}
	if constant, ok := t.popConstant(); ok {
		return Insn{Op: IfEqConst + Op(holds), B: t.pop(1), Y: constant}
	}
	right := t.pop(1)
	return compareIntegers(IfEq, holds, t.pop(1), right)
}

// testAgainstZero joins a branch with the lcmp, fcmp or dcmp before it, if there is one.
func (t *translator) testAgainstZero(holds condition) Insn {
	value := t.pop(1)
	last := t.code.Insns[t.producer]
	if last.Op < CompareLong || last.Op > CompareDouble || last.A != value || value != t.slot(len(t.stack)) {
		return Insn{Op: IfEqConst + Op(holds), B: value}
	}
	t.code.Insns, t.code.Sites, t.producer = t.code.Insns[:t.producer], t.code.Sites[:t.producer], 0
	switch last.Op {
	case CompareLong:
		return compareIntegers(IfEqLong, holds, last.B, last.C)
	case CompareFloat:
		return compareFloats(IfEqFloat, holds, last)
	default:
		return compareFloats(IfEqDouble, holds, last)
	}
}

// compareIntegers picks among the four Ops from ifEq on. Swapped operands serve for the other two.
func compareIntegers(ifEq Op, holds condition, left, right uint16) Insn {
	if holds == greater || holds == greaterOrEqual {
		left, right = right, left
	}
	offsets := [...]Op{equal: 0, notEqual: 1, less: 2, greater: 2, lessOrEqual: 3, greaterOrEqual: 3}
	return Insn{Op: ifEq + offsets[holds], B: left, C: right}
}

// compareFloats picks among the three Ops from ifEq on. They are all false for NaN, so a branch
// that NaN takes is the negation of the opposite test.
func compareFloats(ifEq Op, holds condition, compare Insn) Insn {
	in := Insn{B: compare.B, C: compare.C}
	nanIsGreater := compare.X > 0
	asksGreater := holds == greater || holds == greaterOrEqual
	if holds == notEqual || holds != equal && asksGreater == nanIsGreater {
		in.Flag, holds = Negated, holds^1
	}
	if holds == greater || holds == greaterOrEqual {
		in.B, in.C = in.C, in.B
	}
	offsets := [...]Op{equal: 0, less: 1, greater: 1, lessOrEqual: 2, greaterOrEqual: 2}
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

// resolveJumps fills in the distances. In a watched method each jump makes a detour past its Step.
func (t *translator) resolveJumps() {
	for _, j := range t.jumps {
		pc := int(t.code.Sites[j.insn].PC)
		if t.style.Stepwise {
			t.code.Insns[j.insn].X = int32(len(t.code.Insns)-j.insn) * insnBytes
			t.now, _ = cf.Decode(t.method.Code.Bytecode, pc)
			t.stepInsn(StepAfter, j.target, false)
			j.insn = len(t.code.Insns)
			t.emit(Insn{Op: Goto})
		}
		in := &t.code.Insns[j.insn]
		in.X = (t.points[j.target].insn - int32(j.insn)) * insnBytes
		if j.target <= pc {
			in.Flag |= Backward
		}
	}
}
