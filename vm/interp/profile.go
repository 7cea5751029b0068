package interp

import (
	"unsafe"

	"jvmscope/classfile"
	"jvmscope/vm/heap"
)

// Profile says where in guest memory a method's profile keeps each of its counters: the
// entries of each exception handler, both ways of each branch, and the receivers of each
// virtual call. One without an address still knows its Size.
type Profile struct {
	Addr    uint32
	Size    uint32
	offsets []uint32 // by pc
}

// Receivers counts the first two classes that a call has met, and all others together.
type Receivers struct {
	Klasses [2]heap.Klass
	Counts  [2]uint32
	Others  uint32
}

const wordSize = 4

// LayOutProfile gives each counter of a method its place.
func LayOutProfile(code *classfile.Code) Profile {
	p := Profile{Size: wordSize * uint32(len(code.Handlers)), offsets: make([]uint32, len(code.Bytecode))}
	for in := range classfile.Instructions(code.Bytecode) {
		p.offsets[in.PC] = p.Size
		if isConditional(in.Op) {
			p.Size += 2 * wordSize
		} else if hasReceivers(in.Op) {
			p.Size += uint32(unsafe.Sizeof(Receivers{}))
		}
	}
	return p
}

func isConditional(op classfile.Opcode) bool { return op.IsBranch() && op.FallsThrough() }

func hasReceivers(op classfile.Opcode) bool {
	return op == classfile.OpInvokevirtual || op == classfile.OpInvokeinterface
}

// Handler is the address of the count for an entry of the exception table.
func (p Profile) Handler(index int) uint32 { return p.Addr + wordSize*uint32(index) }

// Branch is the address of the count for one way of the branch at pc.
func (p Profile) Branch(pc int, taken bool) uint32 {
	switch {
	case p.Addr == 0:
		return 0
	case taken:
		return p.Addr + p.offsets[pc] + wordSize
	default:
		return p.Addr + p.offsets[pc]
	}
}

// Receivers is the address of the Receivers of the call at pc.
func (p Profile) Receivers(pc int) uint32 { return p.Addr + p.offsets[pc] }
