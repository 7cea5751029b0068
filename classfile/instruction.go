package classfile

import (
	"encoding/binary"
	"errors"
	"iter"
)

// The ways in which bytes fail to be an instruction.
var (
	ErrIllegalOpcode = errors.New("illegal opcode")
	ErrIllegalWide   = errors.New("wide precedes an opcode that has no wide form")
	ErrIllegalSwitch = errors.New("switch has an impossible number of cases")
	ErrCodeTruncated = errors.New("instruction runs past the end of the code")
)

// Instruction is one decoded instruction (JVMS §6.5).
type Instruction struct {
	PC, Length int
	// Op is never OpWide: it is the widened opcode, and Wide is set.
	Op   Opcode
	Wide bool
	// Index is the local variable (of iload_2 too) or constant pool index.
	Index int
	// Value is the constant of bipush, sipush or iinc, the type code of
	// newarray, the dimensions of multianewarray or invokeinterface's count.
	Value int
	// Target is the absolute pc of a branch, or of a switch's default.
	Target int

	cases []byte // for tableswitch, Value holds the lowest key
}

// Next returns the pc of the following instruction.
func (in *Instruction) Next() int { return in.PC + in.Length }

// Cases returns the number of cases of a switch, without the default.
func (in *Instruction) Cases() int {
	if in.Op == OpLookupswitch {
		return len(in.cases) / 8
	}
	return len(in.cases) / 4
}

// Case returns the key and absolute target of a switch's i-th case.
func (in *Instruction) Case(i int) (key int32, target int) {
	if in.Op == OpLookupswitch {
		return int32(s4(in.cases[8*i:])), in.PC + s4(in.cases[8*i+4:])
	}
	return int32(in.Value + i), in.PC + s4(in.cases[4*i:])
}

// Targets yields every pc that the instruction names, a switch's default first.
func (in *Instruction) Targets() iter.Seq[int] {
	return func(yield func(int) bool) {
		if !in.Op.IsBranch() && !in.Op.IsSwitch() || !yield(in.Target) {
			return
		}
		for i := range in.Cases() {
			if _, target := in.Case(i); !yield(target) {
				return
			}
		}
	}
}

// ArrayKind returns the element kind of newarray, or Void for a bad type code.
func (in *Instruction) ArrayKind() Kind {
	const firstCode, kinds = 4, "ZCFDBSIJ"
	if i := in.Value - firstCode; 0 <= i && i < len(kinds) {
		return Kind(kinds[i])
	}
	return Void
}

// Length returns the size of an instruction of this format, or its least
// size if that varies.
func (f Format) Length() int {
	switch f {
	case LocalOperand, ByteOperand, ArrayTypeOperand, NarrowPoolOperand:
		return 2
	case IncrementOperands, ShortOperand, PoolOperand, BranchOperand:
		return 3
	case MultiArrayOperands:
		return 4
	case InterfaceOperands, DynamicOperands, WideBranchOperand:
		return 5
	default:
		return 1
	}
}

// Decode reads the instruction at pc without allocating. It checks only that
// the bytes form an instruction, and sets PC and Op even if they do not.
func Decode(code []byte, pc int) (Instruction, error) {
	var in Instruction
	err := in.decode(code, pc)
	return in, err
}

// Instructions yields the code's instructions in order. It stops at the first
// that does not decode, which verified code does not have.
func Instructions(code []byte) iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for pc := 0; pc < len(code); {
			in, err := Decode(code, pc)
			if err != nil || !yield(in) {
				return
			}
			pc = in.Next()
		}
	}
}

func (in *Instruction) decode(code []byte, pc int) error {
	in.PC = pc
	if pc < 0 || pc >= len(code) {
		return ErrCodeTruncated
	}
	b := code[pc:]
	in.Op = Opcode(b[0])
	format := opcodes[in.Op].Format
	if in.Length = format.Length(); in.Length > len(b) {
		return ErrCodeTruncated
	}
	switch format {
	case Undefined:
		return ErrIllegalOpcode
	case NoOperands:
	case ImplicitLocal:
		if in.Op.IsLoad() {
			in.Index = int(in.Op-OpIload0) % 4
		} else {
			in.Index = int(in.Op-OpIstore0) % 4
		}
	case LocalOperand, NarrowPoolOperand:
		in.Index = int(b[1])
	case IncrementOperands:
		in.Index, in.Value = int(b[1]), int(int8(b[2]))
	case ByteOperand:
		in.Value = int(int8(b[1]))
	case ShortOperand:
		in.Value = s2(b[1:])
	case ArrayTypeOperand:
		in.Value = int(b[1])
	case PoolOperand, DynamicOperands:
		in.Index = u2(b[1:])
	case InterfaceOperands, MultiArrayOperands:
		in.Index, in.Value = u2(b[1:]), int(b[3])
	case BranchOperand:
		in.Target = pc + s2(b[1:])
	case WideBranchOperand:
		in.Target = pc + s4(b[1:])
	case TableSwitchOperands, LookupSwitchOperands:
		return in.decodeSwitch(b)
	case WidePrefix:
		return in.decodeWide(b)
	}
	return nil
}

func (in *Instruction) decodeWide(b []byte) error {
	if len(b) < 2 {
		return ErrCodeTruncated
	}
	op := Opcode(b[1])
	switch opcodes[op].Format {
	case LocalOperand:
		in.Length = 4
	case IncrementOperands:
		in.Length = 6
	default:
		return ErrIllegalWide
	}
	if in.Length > len(b) {
		return ErrCodeTruncated
	}
	in.Op, in.Wide, in.Index = op, true, u2(b[2:])
	if op == OpIinc {
		in.Value = s2(b[4:])
	}
	return nil
}

func (in *Instruction) decodeSwitch(b []byte) error {
	aligned := 4 - in.PC%4
	header := aligned + 8
	if in.Op == OpTableswitch {
		header += 4
	}
	if header > len(b) {
		return ErrCodeTruncated
	}
	in.Target = in.PC + s4(b[aligned:])
	size := 8 * int64(s4(b[aligned+4:]))
	if in.Op == OpTableswitch {
		in.Value = s4(b[aligned+4:])
		size = 4 * (int64(s4(b[aligned+8:])) - int64(in.Value) + 1)
	}
	if size < 0 || size > 8*MaxCodeLength || in.Op == OpTableswitch && size > 4*(MaxCodeLength+1) {
		return ErrIllegalSwitch
	}
	if in.Length = header + int(size); in.Length > len(b) {
		return ErrCodeTruncated
	}
	in.cases = b[header:in.Length]
	return nil
}

func u2(b []byte) int { return int(binary.BigEndian.Uint16(b)) }
func s2(b []byte) int { return int(int16(binary.BigEndian.Uint16(b))) }
func s4(b []byte) int { return int(int32(binary.BigEndian.Uint32(b))) }

// StackEffect returns how many slots an instruction pops and pushes, also
// where its operands decide that.
func (p *Pool) StackEffect(in *Instruction) (pop, push int) {
	info := in.Op.Info()
	switch in.Op {
	case OpGetstatic, OpGetfield:
		return info.Pop, KindOf(p.Descriptor(in.Index)).Slots()
	case OpPutstatic:
		return KindOf(p.Descriptor(in.Index)).Slots(), 0
	case OpPutfield:
		return KindOf(p.Descriptor(in.Index)).Slots() + 1, 0
	case OpInvokestatic, OpInvokedynamic:
		return ArgumentSlots(p.Descriptor(in.Index)), ReturnKind(p.Descriptor(in.Index)).Slots()
	case OpInvokevirtual, OpInvokespecial, OpInvokeinterface:
		return ArgumentSlots(p.Descriptor(in.Index)) + 1, ReturnKind(p.Descriptor(in.Index)).Slots()
	case OpMultianewarray:
		return in.Value, 1
	default:
		return info.Pop, info.Push
	}
}
