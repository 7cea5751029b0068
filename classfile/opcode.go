package classfile

import (
	"fmt"
	"strings"
)

// Opcode is the first byte of an instruction.
type Opcode uint8

// Format says which operands follow an opcode in the bytecode.
type Format uint8

// The operand formats.
const (
	Undefined            Format = iota // not an instruction
	NoOperands                         // iadd
	ImplicitLocal                      // iload_2
	LocalOperand                       // iload 7
	IncrementOperands                  // iinc 7, -1
	ByteOperand                        // bipush 100
	ShortOperand                       // sipush 1000
	ArrayTypeOperand                   // newarray int
	NarrowPoolOperand                  // ldc #7
	PoolOperand                        // getfield #7
	InterfaceOperands                  // invokeinterface #7, count, 0
	DynamicOperands                    // invokedynamic #7, 0, 0
	MultiArrayOperands                 // multianewarray #7, dimensions
	BranchOperand                      // goto, with a 16-bit offset
	WideBranchOperand                  // goto_w, with a 32-bit offset
	TableSwitchOperands                // padding, default, low, high, offsets
	LookupSwitchOperands               // padding, default, count, pairs
	WidePrefix                         // widens the operands of the next opcode
)

// Variable is the slot count of an instruction whose operands decide it.
const Variable = -1

// OpcodeInfo is one row of the opcode table.
type OpcodeInfo struct {
	Mnemonic string
	Format   Format
	// Effect is the change to the operand stack: "…, int, int → …, int".
	Effect string
	// Pop and Push count slots, or are Variable.
	Pop, Push int
	// Typed says that the opcode alone fixes the kinds that it pops and
	// pushes. Takes, deepest first, and Gives, Void for nothing, then hold them.
	Typed bool
	Takes []Kind
	Gives Kind
	// Shuffle is set for pop, dup, swap and their variants. For each slot
	// pushed it says which popped slot is copied, counting from the deepest.
	Shuffle []int

	traits traits
}

type traits uint8

const (
	loads traits = 1 << iota
	stores
	shuffles
	endsFlow
)

// Info returns the opcode's row of the table, which callers must not change.
func (op Opcode) Info() *OpcodeInfo { return &opcodes[op] }

// Defined reports whether the opcode may appear in a class file.
func (op Opcode) Defined() bool { return opcodes[op].Format != Undefined }

// String returns the mnemonic.
func (op Opcode) String() string {
	if !op.Defined() {
		return fmt.Sprintf("<illegal opcode %d>", uint8(op))
	}
	return opcodes[op].Mnemonic
}

// IsLoad reports whether the opcode pushes a local variable.
func (op Opcode) IsLoad() bool { return opcodes[op].traits&loads != 0 }

// IsStore reports whether the opcode pops a value into a local variable.
func (op Opcode) IsStore() bool { return opcodes[op].traits&stores != 0 }

// IsShuffle reports whether the opcode only drops, copies or reorders slots.
func (op Opcode) IsShuffle() bool { return opcodes[op].traits&shuffles != 0 }

// IsArrayLoad reports whether the opcode reads an array element.
func (op Opcode) IsArrayLoad() bool { return OpIaload <= op && op <= OpSaload }

// IsArrayStore reports whether the opcode writes an array element.
func (op Opcode) IsArrayStore() bool { return OpIastore <= op && op <= OpSastore }

// IsFieldAccess reports whether the opcode reads or writes a field.
func (op Opcode) IsFieldAccess() bool { return OpGetstatic <= op && op <= OpPutfield }

// IsInvoke reports whether the opcode is one of the five calls.
func (op Opcode) IsInvoke() bool { return OpInvokevirtual <= op && op <= OpInvokedynamic }

// IsReturn reports whether the opcode returns from the method.
func (op Opcode) IsReturn() bool { return OpIreturn <= op && op <= OpReturn }

// IsJsr reports whether the opcode calls a subroutine.
func (op Opcode) IsJsr() bool { return op == OpJsr || op == OpJsrW }

// IsBranch reports whether the opcode has a single target: if, goto or jsr.
func (op Opcode) IsBranch() bool {
	return opcodes[op].Format == BranchOperand || opcodes[op].Format == WideBranchOperand
}

// IsSwitch reports whether the opcode is tableswitch or lookupswitch.
func (op Opcode) IsSwitch() bool { return op == OpTableswitch || op == OpLookupswitch }

// FallsThrough reports whether the next instruction can run directly after
// this one. That is not so for jsr, whose successor is reached by ret.
func (op Opcode) FallsThrough() bool { return opcodes[op].traits&endsFlow == 0 }

// ElementKind returns the element kind of an array load or store. It is Byte
// for baload and bastore, which serve boolean arrays too.
func (op Opcode) ElementKind() Kind {
	const order = "IJFDLBCS"
	if op.IsArrayStore() {
		return Kind(order[op-OpIastore])
	}
	return Kind(order[op-OpIaload])
}

// OpcodeNamed finds an opcode by its mnemonic.
func OpcodeNamed(mnemonic string) (Opcode, bool) {
	for op := range OpJsrW + 1 {
		if opcodes[op].Mnemonic == mnemonic {
			return op, true
		}
	}
	return 0, false
}

// row builds a table row from the words for what is popped and pushed.
func row(mnemonic string, format Format, before, after string) OpcodeInfo {
	info := OpcodeInfo{Mnemonic: mnemonic, Format: format, Gives: Void}
	info.Effect = stackPicture(before) + " → " + stackPicture(after)
	takes, pop, takesTyped := stackWords(before)
	gives, push, givesTyped := stackWords(after)
	info.Pop, info.Push = pop, push
	if takesTyped && givesTyped {
		info.Typed, info.Takes = true, takes
		if len(gives) > 0 {
			info.Gives = gives[0]
		}
	}
	return info
}

func (info OpcodeInfo) with(t traits) OpcodeInfo {
	info.traits = t
	if t == shuffles {
		_, after, _ := strings.Cut(info.Effect, "→")
		for _, letter := range after {
			if 'a' <= letter && letter <= 'd' {
				info.Shuffle = append(info.Shuffle, int(letter-'a'))
			}
		}
	}
	return info
}

func stackPicture(words string) string {
	if words == "" {
		return "…"
	}
	return "…, " + words
}

func stackWords(words string) (kinds []Kind, slots int, typed bool) {
	if words == "" {
		return nil, 0, true
	}
	typed = true
	for word := range strings.SplitSeq(words, ", ") {
		kind := Reference
		switch word {
		case "value", "arguments", "result", "lengths":
			return nil, Variable, false
		case "a", "b", "c", "d", "constant", "returnAddress":
			typed = false
		case "long or double":
			kind, typed = Long, false
		case "int", "index", "length":
			kind = Int
		case "long":
			kind = Long
		case "float":
			kind = Float
		case "double":
			kind = Double
		}
		kinds = append(kinds, kind)
		slots += kind.Slots()
	}
	return kinds, slots, typed
}
