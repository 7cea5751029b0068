package verify

// This file has the operations on the type checker's current frame.

func (c *checker) push(t Type) {
	if c.depth+t.slots() > len(c.stack) {
		c.fail(c.inFrame(overflowReason), "Operand stack overflow")
	}
	c.depth = len(appendSlots(c.stack[:c.depth], t))
}

// pushSlot pushes one slot, which may be half of a value.
func (c *checker) pushSlot(t Type) {
	if c.depth == len(c.stack) {
		c.fail(c.inFrame(overflowReason), "Operand stack overflow")
	}
	c.stack[c.depth] = t
	c.depth++
}

// pushDeclared pushes the type of a descriptor, which is nothing for void.
func (c *checker) pushDeclared(descriptor string) {
	t := typeOf(descriptor)
	if t.Kind != Top {
		c.pushSlot(t)
	}
	if t.isWide() {
		c.pushSlot(t.secondHalf())
	}
}

// popSlot pops one slot, which must be assignable to want.
func (c *checker) popSlot(want Type) Type {
	if c.depth == 0 {
		c.fail(c.inFrame("Attempt to pop empty stack."), "Operand stack underflow")
	}
	c.depth--
	if !c.assignable(c.stack[c.depth], want) {
		c.fail(c.poppedIsNot(implied(want)), "Bad type on operand stack")
	}
	return c.stack[c.depth]
}

// popDeclared pops a whole value, slot by slot.
func (c *checker) popDeclared(want Type) Type {
	if want.isWide() {
		c.popSlot(want.secondHalf())
	}
	return c.popSlot(want)
}

// pop is like popDeclared, but blames the deeper slot if both are wrong.
func (c *checker) pop(want Type) Type {
	if want.isWide() && (c.depth == 1 || c.depth > 1 && c.stack[c.depth-2] != want) {
		c.depth--
		return c.popSlot(want)
	}
	return c.popDeclared(want)
}

func (c *checker) local(index int, want Type) Type {
	switch {
	case want.isWide() && index+1 >= c.localCount:
		c.fail(c.badLocal(index), "get long/double overflows locals")
	case index >= c.code.MaxLocals:
		c.fail(c.badLocal(index), "Local variable table overflow")
	case !c.assignable(c.locals[index], want):
		c.fail(c.localIsNot(index, want), "Bad local variable type")
	case want.isWide() && c.locals[index+1] != want.secondHalf():
		c.fail(c.localIsNot(index+1, want.secondHalf()), "Bad local variable type")
	}
	return c.locals[index]
}

func (c *checker) setLocal(index int, t Type) {
	end := index + t.slots()
	if end > c.code.MaxLocals {
		c.fail(c.badLocal(index), "Local variable table overflow")
	}
	// Overwriting half of a long or double destroys the other half.
	if c.locals[end-1].isWide() {
		c.locals[end] = Type{}
	}
	if c.locals[index].isSecondHalf() {
		c.locals[index-1] = Type{}
	}
	appendSlots(c.locals[:index], t)
	c.localCount = max(c.localCount, end)
}

// initialize gives every copy of a new object the type that it has once its
// constructor has run.
func (c *checker) initialize(object, as Type) {
	replace(c.locals[:c.localCount], object, as)
	replace(c.stack[:c.depth], object, as)
	c.thisUninitialized = c.thisUninitialized && object.Kind != UninitializedThis
}
