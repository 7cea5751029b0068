package interp

// operand says where the value of one operand-stack slot really is. Pushing a local or a small
// constant emits nothing: the instruction that pops it reads it from where it already lies.
type operand struct {
	kind     operandKind
	slot     uint16
	constant int32
}

type operandKind uint8

const (
	inSlot     operandKind = iota // in slot, which may be its own place on the stack
	isConstant                    // not stored anywhere yet
	secondHalf                    // of a long or double, and never read
)

// maxAbsent is the depth from which operands always lie in their own place: Site.Absent has no
// bits for more.
const maxAbsent = 16

// slot is the place of the operand at a depth.
func (t *translator) slot(depth int) uint16 { return uint16(t.code.Stack + depth) }

func (t *translator) startBlock(depth int) {
	t.stack, t.absent, t.producer = t.stack[:0], 0, 0
	for range depth {
		t.pushPlaced(1)
	}
}

// pushPlaced pushes a value that an Insn has written to its own place.
func (t *translator) pushPlaced(size int) {
	if size > 0 {
		t.push(operand{slot: t.slot(len(t.stack))}, size)
	}
}

func (t *translator) push(value operand, size int) {
	depth := len(t.stack)
	t.stack = append(t.stack, value)
	if t.isPlaced(depth) {
		t.absent &^= 1 << depth
	} else {
		t.absent |= 1 << depth
	}
	if depth >= maxAbsent || t.style.Plain {
		t.place(depth)
	}
	if size == 2 {
		t.stack = append(t.stack, operand{kind: secondHalf})
	}
}

func (t *translator) isPlaced(depth int) bool {
	value := t.stack[depth]
	return value.kind == secondHalf || value.kind == inSlot && value.slot == t.slot(depth)
}

// place brings the operand at a depth to its own slot.
func (t *translator) place(depth int) {
	if t.isPlaced(depth) {
		return
	}
	t.copyTo(t.slot(depth), t.stack[depth])
	t.stack[depth] = operand{slot: t.slot(depth)}
	t.absent &^= 1 << depth
}

func (t *translator) copyTo(slot uint16, value operand) {
	if value.kind == isConstant {
		t.emit(Insn{Op: Const, A: slot, X: value.constant})
	} else {
		t.emit(Insn{Op: Move, A: slot, B: value.slot})
	}
}

// flush places every operand, as it must be wherever paths meet or a callee looks.
func (t *translator) flush() {
	for depth := range t.stack {
		t.place(depth)
	}
}

// pop removes a value and returns a slot that holds it.
func (t *translator) pop(size int) uint16 {
	depth := len(t.stack) - size
	if t.stack[depth].kind == isConstant {
		t.place(depth)
	}
	slot := t.stack[depth].slot
	t.stack = t.stack[:depth]
	return slot
}

// popConstant removes the top value if it is a constant.
func (t *translator) popConstant() (int32, bool) {
	top := t.stack[len(t.stack)-1]
	if top.kind == isConstant {
		t.stack = t.stack[:len(t.stack)-1]
	}
	return top.constant, top.kind == isConstant
}

// produce emits an instruction and pushes its result.
func (t *translator) produce(in Insn, size int) {
	if t.style.Stepwise {
		in.A = uint16(t.code.Spare())
		t.emit(in)
		if allocates(t.now.Op) {
			t.step(StepAlloc, in.A)
		}
		t.stepInsn(StepAfter, t.now.Next(), true)
	} else {
		in.A = t.slot(len(t.stack))
		t.emit(in)
		if !t.style.Plain {
			t.producer = len(t.code.Insns) - 1
		}
	}
	t.pushPlaced(size)
}

// beforeWriting saves the operands that still stand for a local's old value.
func (t *translator) beforeWriting(local uint16) {
	for depth, value := range t.stack {
		if value.kind == inSlot && value.slot == local {
			t.place(depth)
		}
	}
}

// storeLocal pops into a local. If the value was just computed, it is computed there instead.
func (t *translator) storeLocal(local uint16, size int) {
	depth := len(t.stack) - size
	value, placed := t.stack[depth], t.isPlaced(depth)
	t.stack = t.stack[:depth]
	t.beforeWriting(local)
	t.beforeWriting(local + uint16(size-1))
	if last := &t.code.Insns[t.producer]; t.producer != 0 && placed && last.A == value.slot {
		last.A, t.producer = local, 0
	} else {
		t.copyTo(local, value)
	}
}

// shuffle translates pop, dup, swap and their variants.
func (t *translator) shuffle(popped, pushed int) {
	bottom := len(t.stack) - popped
	switch copies := pushed - popped; {
	case pushed == 0:
		t.stack = t.stack[:bottom]
	case copies == popped: // dup and dup2
		for i := range copies {
			t.push(t.stack[bottom+i], 1)
		}
	case copies == 0: // swap
		t.flush()
		spare := uint16(t.code.Spare())
		t.emit(Insn{Op: Move, A: spare, B: t.slot(bottom)})
		t.emit(Insn{Op: Move, A: t.slot(bottom), B: t.slot(bottom + 1)})
		t.emit(Insn{Op: Move, A: t.slot(bottom + 1), B: spare})
	default: // shift everything up, then copy the top to the bottom
		t.flush()
		for i := pushed - 1; i >= copies; i-- {
			t.emit(Insn{Op: Move, A: t.slot(bottom + i), B: t.slot(bottom + i - copies)})
		}
		for i := range copies {
			t.emit(Insn{Op: Move, A: t.slot(bottom + i), B: t.slot(bottom + popped + i)})
		}
		t.startBlock(bottom + pushed)
	}
}
