package flow

import (
	"fmt"
	"slices"
)

// Kind is what a slot holds.
type Kind uint8

// The kinds. A long or double is followed by its SecondHalf.
const (
	Unusable Kind = iota // never written, or of different kinds on different paths
	Int
	Float
	Long
	Double
	SecondHalf
	Reference
	ReturnAddress
)

// String returns the kind in words.
func (k Kind) String() string {
	return [...]string{"unusable", "int", "float", "long", "double", "second half", "reference", "return address"}[k]
}

// Frame holds the kinds before one instruction. The bottom of the stack comes
// first. The slices are shared and must not be changed.
type Frame struct {
	Locals, Stack []Kind
}

// Error names an instruction that cannot be run safely.
type Error struct {
	PC     int
	Reason string
}

// Error returns the reason and the pc.
func (e *Error) Error() string { return fmt.Sprintf("%s at pc %d", e.Reason, e.PC) }

// Analysis is the immutable result for one method.
type Analysis struct {
	// Faults lists the ill-typed instructions by pc. Paths end at them, so the
	// frames hold for any run that stops at the first fault it meets.
	Faults []*Error

	maxLocals int
	kinds     []Kind // neighbouring frames share their runs of this
	frames    []storedFrame
	frameAt   []uint16 // by pc: 1 + an index into frames, or 0 for none
	contexts  map[int][]context
}

type storedFrame struct {
	locals, stack, depth uint32
}

// context is one of several frames at a pc, and the slots that identify it.
type context struct {
	frame     storedFrame
	addresses []address
}

type address struct {
	slot, pc int
}

// At returns the frame before the instruction at pc, or false if no path
// reaches one there.
//
// Inside a subroutine it calls returnAddress to learn the caller. That must
// give the value in a slot of the live frame, where jsr has put the pc that
// follows it. Locals are slots 0 to max_locals-1, and the stack comes next.
// Given nil, At picks the first caller, whose stack depth is that of all.
func (a *Analysis) At(pc int, returnAddress func(slot int) int) (Frame, bool) {
	if !a.Reachable(pc) {
		return Frame{}, false
	}
	if a.contexts == nil || returnAddress == nil || a.contexts[pc] == nil {
		return a.expand(a.frames[a.frameAt[pc]-1]), true
	}
	for _, c := range a.contexts[pc] {
		if !slices.ContainsFunc(c.addresses, func(r address) bool { return returnAddress(r.slot) != r.pc }) {
			return a.expand(c.frame), true
		}
	}
	return Frame{}, false
}

// Reachable reports whether some path reaches an instruction at pc.
func (a *Analysis) Reachable(pc int) bool {
	return uint(pc) < uint(len(a.frameAt)) && a.frameAt[pc] != 0
}

// Depth returns the number of stack slots in use before the instruction at
// pc, or -1 if it is not reachable.
func (a *Analysis) Depth(pc int) int {
	if !a.Reachable(pc) {
		return -1
	}
	return int(a.frames[a.frameAt[pc]-1].depth)
}

func (a *Analysis) expand(f storedFrame) Frame {
	return Frame{
		Locals: slices.Clip(a.kinds[f.locals:][:a.maxLocals]),
		Stack:  slices.Clip(a.kinds[f.stack:][:f.depth]),
	}
}

// record stores the frame at pc, which is one of several if ambiguous is set.
func (a *Analysis) record(pc int, slots []value, ambiguous bool) {
	var previous storedFrame
	if len(a.frames) > 0 {
		previous = a.frames[len(a.frames)-1]
	}
	frame := storedFrame{
		locals: a.intern(slots[:a.maxLocals], previous.locals),
		stack:  a.intern(slots[a.maxLocals:], previous.stack),
		depth:  uint32(len(slots) - a.maxLocals),
	}
	if a.frameAt[pc] == 0 {
		if len(a.frames) == 0 || frame != previous {
			a.frames = append(a.frames, frame)
		}
		a.frameAt[pc] = uint16(len(a.frames))
	}
	if !ambiguous {
		return
	}
	c := context{frame: frame}
	for slot, v := range slots {
		if v.returnsTo() != 0 {
			c.addresses = append(c.addresses, address{slot, v.returnsTo()})
		}
	}
	if a.contexts == nil {
		a.contexts = map[int][]context{}
	}
	a.contexts[pc] = append(a.contexts[pc], c)
}

// intern returns where the kinds of values are stored, reusing or extending
// the run at likely if it agrees with them.
func (a *Analysis) intern(values []value, likely uint32) uint32 {
	run, shared := a.kinds[likely:], 0
	for shared < len(values) && shared < len(run) && run[shared] == values[shared].kind() {
		shared++
	}
	if shared < len(values) && shared < len(run) {
		likely, shared = uint32(len(a.kinds)), 0
	}
	for _, v := range values[shared:] {
		a.kinds = append(a.kinds, v.kind())
	}
	return likely
}
