package verify

import (
	"slices"

	"jvmscope/classfile"
)

// execute applies an instruction to the frame in hand (JVMS §4.9.2).
func (n *inferrer) execute(at *node) {
	switch op, info := at.Op, at.Op.Info(); {
	case op.IsLoad():
		n.push(n.local(typeOfKind(info.Gives)))
	case op.IsStore():
		n.store(info.Takes[0])
	case op.IsInvoke():
		n.invoke(at, n.pool.Member(at.Index))
	case op.IsFieldAccess():
		n.accessField(at, n.pool.Member(at.Index))
	case op.IsArrayLoad() || op.IsArrayStore():
		n.accessArray(op)
	case op.IsShuffle():
		n.shuffle(op)
	case op.IsReturn():
		n.returnFromMethod(op)
	case op.IsJsr():
		n.enterSubroutine(at)
	default:
		n.otherInstruction(at)
	}
}

func (n *inferrer) otherInstruction(at *node) {
	switch at.Op {
	case classfile.OpAconstNull:
		n.push(Type{Kind: Null})
	case classfile.OpLdc, classfile.OpLdcW, classfile.OpLdc2W:
		n.push(constantType(n.pool, at.Index))
	case classfile.OpIinc:
		n.local(Type{Kind: Int})
	case classfile.OpRet:
		n.local(Type{Kind: ReturnAddress})
	case classfile.OpNew:
		n.newObject(Type{Kind: Uninitialized, PC: uint16(at.PC)})
	case classfile.OpNewarray:
		n.pop(classfile.Int)
		n.push(arrayOf(at.ArrayKind()))
	case classfile.OpAnewarray:
		n.pop(classfile.Int)
		n.push(reference("[" + classfile.DescriptorOf(n.pool.ClassName(at.Index))))
	case classfile.OpMultianewarray:
		for range at.Value {
			n.pop(classfile.Int)
		}
		n.push(reference(n.pool.ClassName(at.Index)))
	case classfile.OpArraylength:
		if array := n.popSlot(); !array.isArray() && array.Kind != Null {
			n.fail("Expecting to find array on stack")
		}
		n.push(Type{Kind: Int})
	case classfile.OpCheckcast:
		n.pop(classfile.Reference)
		n.push(reference(n.pool.ClassName(at.Index)))
	case classfile.OpAthrow:
		n.throwObject(n.popSlot())
	case classfile.OpIfnull, classfile.OpIfnonnull:
		n.popReferenceOr(Type.isUninitialized)
	default:
		info := at.Op.Info()
		for _, kind := range slices.Backward(info.Takes) {
			n.pop(kind)
		}
		n.push(typeOfKind(info.Gives))
	}
}

// push pushes a value, or nothing for Top.
func (n *inferrer) push(t Type) {
	if t.Kind != Top {
		n.stack = appendSlots(n.stack, t)
	}
}

func (n *inferrer) popSlot() Type {
	if len(n.stack) == 0 {
		n.fail("Unable to pop operand off an empty stack")
	}
	top := n.stack[len(n.stack)-1]
	n.stack = n.stack[:len(n.stack)-1]
	return top
}

func (n *inferrer) pop(kind classfile.Kind) Type {
	if kind == classfile.Reference {
		return n.popReferenceOr(nil)
	}
	want, top := typeOfKind(kind), n.popSlot()
	if want.isWide() && top == want.secondHalf() {
		top = n.popSlot()
	}
	if top != want {
		n.fail("Expecting to find %v on stack", want)
	}
	return top
}

// popReferenceOr pops an initialized object, or a type that allowed accepts.
func (n *inferrer) popReferenceOr(allowed func(Type) bool) Type {
	top := n.popSlot()
	if !top.isInitialized() && (allowed == nil || !allowed(top)) {
		n.fail("Expecting to find object/array on stack")
	}
	return top
}

// local reads the local variable of the instruction in hand.
func (n *inferrer) local(want Type) Type {
	index := n.in.Index
	switch {
	case want.isWide() && index+1 >= len(n.locals):
		n.fail("Accessing value from uninitialized register pair %d/%d", index, index+1)
	case want.isWide() && (n.locals[index] != want || n.locals[index+1] != want.secondHalf()):
		n.fail("Register pair %d/%d contains wrong type", index, index+1)
	case index >= len(n.locals):
		n.fail("Accessing value from uninitialized register %d", index)
	}
	found := n.locals[index]
	switch {
	case found.Kind == want.Kind:
	case want.Kind == anyReference && (found.isInitialized() || found.isUninitialized()):
	case found.Kind == ReturnAddress:
		n.fail("Cannot load return address from register %d", index)
	default:
		n.fail("Register %d contains wrong type", index)
	}
	n.touch(index, want.slots())
	return found
}

func (n *inferrer) store(kind classfile.Kind) {
	var value Type
	if kind == classfile.Reference {
		value = n.popReferenceOr(func(t Type) bool { return t.isUninitialized() || t.Kind == ReturnAddress })
	} else {
		value = n.pop(kind)
	}
	index, end := n.in.Index, n.in.Index+value.slots()
	if end > len(n.locals) || n.locals[index] != value || value.isWide() {
		locals := make([]Type, max(end, len(n.locals)))
		n.spend(len(locals))
		copy(locals, n.locals)
		appendSlots(locals[:index], value)
		n.locals = locals
	}
	n.touch(index, value.slots())
}

func (n *inferrer) replaceLocals(old, with Type) {
	if !slices.Contains(n.locals, old) {
		return
	}
	n.locals = n.keep(n.locals)
	for i, t := range n.locals {
		if t == old {
			n.locals[i] = with
			n.touch(i, 1)
		}
	}
}

// newObject makes sure that no earlier object from the same instruction can
// pass for the new one (JVMS §4.10.2.4).
func (n *inferrer) newObject(object Type) {
	if slices.Contains(n.stack, object) {
		n.fail("Uninitialized object on stack at creating point")
	}
	n.replaceLocals(object, Type{})
	n.push(object)
}

func (n *inferrer) throwObject(thrown Type) {
	if !thrown.isInitialized() || thrown.isArray() {
		n.fail("Expecting to find object on stack")
	}
	if !n.assignable(thrown, reference(throwableClass)) {
		n.fail("Can only throw Throwable objects")
	}
}

func (n *inferrer) accessArray(op classfile.Opcode) {
	element := op.ElementKind()
	if op.IsArrayStore() {
		n.pop(element)
	}
	n.pop(classfile.Int)
	switch array := n.popSlot(); {
	case array.holds(element) && op == classfile.OpAaload:
		n.push(array.component())
	case array.holds(element):
		n.push(typeOfKind(op.Info().Gives))
	case element == classfile.Reference:
		n.fail("Expecting to find array of objects or arrays on stack")
	case element == classfile.Byte:
		n.fail("Expecting to find array of bytes or Booleans on stack")
	default:
		n.fail("Expecting to find array of %vs on stack", element)
	}
}

func (n *inferrer) shuffle(op classfile.Opcode) {
	before := n.stack
	for _, size := range shuffleGroups(op) {
		var deepest Type
		for range size {
			deepest = n.popSlot()
		}
		if deepest.isSecondHalf() {
			n.fail("Attempt to split long or double on the stack")
		}
	}
	var taken [4]Type
	copy(taken[:], before[len(n.stack):])
	for _, from := range op.Info().Shuffle {
		n.stack = append(n.stack, taken[from])
	}
}

func (n *inferrer) returnFromMethod(op classfile.Opcode) {
	if op == classfile.OpReturn && n.thisUninitialized {
		n.fail("Constructor must call super() or this()")
	}
	if n.mustThrow {
		n.fail("Cannot return normally")
	}
	var value Type
	if op != classfile.OpReturn {
		value = n.pop(op.Info().Takes[0])
	}
	if value != n.result && (n.result.Kind == Top || !n.assignable(value, n.result)) {
		n.fail("Wrong return type in function")
	}
}
