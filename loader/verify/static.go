package verify

import (
	"slices"

	"jvmscope/classfile"
)

// This file has the static constraints (JVMS §4.9.1) that both algorithms
// check, each in its own words and at its own moment.

// hasPadding reports whether the switch in hand has padding that is not zero,
// which class files before Java 7 must not have.
func (j *job) hasPadding() bool {
	padding := j.code.Bytecode[j.in.PC+1:][:3-j.in.PC%4]
	return j.file.Major < classfile.Java7 && slices.ContainsFunc(padding, func(b byte) bool { return b != 0 })
}

func keysAreSorted(in *classfile.Instruction) bool {
	for i := 1; i < in.Cases(); i++ {
		previous, _ := in.Case(i - 1)
		if key, _ := in.Case(i); key <= previous {
			return false
		}
	}
	return true
}

// operandSuits reports whether the pool entry of the instruction in hand is
// of a kind that the instruction takes.
func (j *job) operandSuits() bool {
	switch op, tag := j.in.Op, j.pool.Tag(j.in.Index); op {
	case classfile.OpLdc, classfile.OpLdcW, classfile.OpLdc2W:
		return j.pool.ConstantKind(j.in.Index).Slots() == op.Info().Push &&
			(tag != classfile.TagClass || j.file.Major >= classfile.Java5)
	case classfile.OpGetstatic, classfile.OpPutstatic, classfile.OpGetfield, classfile.OpPutfield:
		return tag == classfile.TagFieldref
	case classfile.OpInvokevirtual:
		return tag == classfile.TagMethodref
	case classfile.OpInvokespecial, classfile.OpInvokestatic:
		return tag == classfile.TagMethodref || tag == classfile.TagInterfaceMethodref && j.file.Major >= classfile.Java8
	case classfile.OpInvokeinterface:
		return tag == classfile.TagInterfaceMethodref
	case classfile.OpInvokedynamic:
		return tag == classfile.TagInvokeDynamic
	default:
		return tag == classfile.TagClass
	}
}

func usesPool(op classfile.Opcode) bool {
	switch op.Info().Format {
	case classfile.NarrowPoolOperand, classfile.PoolOperand, classfile.InterfaceOperands,
		classfile.DynamicOperands, classfile.MultiArrayOperands:
		return true
	default:
		return false
	}
}

// shuffleGroups returns the sizes of the two groups of slots that a pop, dup
// or swap moves, the top one first. No value may lie across a group's edge.
func shuffleGroups(op classfile.Opcode) [2]int {
	info := op.Info()
	top := max(info.Push-info.Pop, info.Pop-info.Push, 1)
	return [2]int{top, info.Pop - top}
}

// classAt returns the class named by the new instruction that made t, or ""
// if its operand is not a class.
func (j *job) classAt(t Type) (name string, index int) {
	in, _ := classfile.Decode(j.code.Bytecode, int(t.PC))
	return j.pool.ClassName(in.Index), in.Index
}
