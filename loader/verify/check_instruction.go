package verify

import "jvmscope/classfile"

// instruction applies the type rule of the instruction in hand to the current
// frame (JVMS §4.10.1.9).
func (c *checker) instruction() {
	op, wasUninitialized := c.in.Op, c.thisUninitialized
	if op.IsStore() { // a handler sees the locals as they were before a store
		c.checkHandlers(wasUninitialized)
		c.setLocal(c.in.Index, c.pop(typeOfKind(op.Info().Takes[0])))
		return
	}
	if usesPool(op) {
		c.checkPoolOperand()
	}
	switch {
	case op.IsLoad():
		c.push(c.local(c.in.Index, typeOfKind(op.Info().Gives)))
	case op.IsInvoke():
		c.invoke()
	case op.IsFieldAccess():
		c.accessField()
	case op.IsArrayLoad() || op.IsArrayStore():
		c.accessArray()
	case op.IsShuffle():
		c.shuffle()
	case op.IsReturn():
		c.returnFromMethod()
	case op.IsSwitch():
		c.switchOnInt()
	default:
		c.otherInstruction()
	}
	c.checkHandlers(wasUninitialized)
}

func (c *checker) checkPoolOperand() {
	index := c.in.Index
	if index == 0 || index >= c.pool.Len() {
		c.fail(c.badPoolIndex(index), "Illegal constant pool index %d in class %s", index, classfile.BinaryName(c.file.Name))
	}
	if !c.operandSuits() {
		c.wrongPoolEntry(index)
	}
}

func (c *checker) wrongPoolEntry(index int) {
	c.fail(c.badPoolIndex(index), "Illegal type at constant pool entry %d in class %s", index, classfile.BinaryName(c.file.Name))
}

func (c *checker) otherInstruction() {
	switch in := &c.in; in.Op {
	case classfile.OpAconstNull:
		c.push(Type{Kind: Null})
	case classfile.OpLdc, classfile.OpLdcW, classfile.OpLdc2W:
		c.push(constantType(c.pool, in.Index))
	case classfile.OpIinc:
		c.local(in.Index, Type{Kind: Int})
	case classfile.OpNew, classfile.OpNewarray, classfile.OpAnewarray, classfile.OpMultianewarray:
		c.allocate()
	case classfile.OpArraylength:
		if array := c.pop(Type{Kind: anyReference}); !array.isArray() && array.Kind != Null {
			c.badOperand(c.poppedIsInvalid())
		}
		c.push(Type{Kind: Int})
	case classfile.OpCheckcast:
		c.pop(reference(classfile.ObjectClass))
		c.push(reference(c.pool.ClassName(in.Index)))
	case classfile.OpInstanceof:
		c.pop(reference(classfile.ObjectClass))
		c.push(Type{Kind: Int})
	case classfile.OpAthrow:
		c.pop(reference(throwableClass))
	case classfile.OpJsr, classfile.OpJsrW, classfile.OpRet:
		if in.Wide {
			c.fail(c.badCode(), "Bad wide instruction")
		}
		c.fail(c.badCode(), "Bad instruction: %02x", uint8(in.Op))
	default:
		c.byTable()
	}
}

// byTable handles the instructions that the opcode table describes in full.
func (c *checker) byTable() {
	info := c.in.Op.Info()
	for i := len(info.Takes) - 1; i >= 0; i-- {
		c.pop(typeOfKind(info.Takes[i]))
	}
	if info.Gives != classfile.Void {
		c.push(typeOfKind(info.Gives))
	}
	if c.in.Op.IsBranch() {
		c.checkJump(c.in.Target)
	}
}

func (c *checker) badOperand(d details) {
	c.fail(d, "Bad type on operand stack in %v", c.in.Op)
}

func (c *checker) accessArray() {
	op, element := c.in.Op, c.in.Op.ElementKind()
	if op == classfile.OpAastore {
		c.pop(reference(classfile.ObjectClass))
	} else if op.IsArrayStore() {
		c.pop(typeOfKind(element))
	}
	c.pop(Type{Kind: Int})
	switch array := c.pop(Type{Kind: anyReference}); {
	case array.holds(element) && op == classfile.OpAaload:
		c.push(array.component())
	case array.holds(element) && op.IsArrayLoad():
		c.push(typeOfKind(element))
	case array.holds(element):
	case element == classfile.Byte:
		c.badOperand(c.poppedIsInvalid())
	case element == classfile.Reference:
		c.badOperand(c.poppedIsNot(implied(Type{Kind: anyReference})))
	default:
		c.badOperand(c.poppedIsNot(implied(arrayOf(element))))
	}
}

func (c *checker) shuffle() {
	for _, size := range shuffleGroups(c.in.Op) {
		switch size {
		case 1:
			c.popSlot(Type{Kind: anyOneSlot})
		case 2:
			c.popPair()
		}
	}
	info := c.in.Op.Info()
	var taken [4]Type
	copy(taken[:info.Pop], c.stack[c.depth:])
	for _, from := range info.Shuffle {
		c.pushSlot(taken[from])
	}
}

// popPair pops two small values or one wide one.
func (c *checker) popPair() {
	switch top := c.popSlot(Type{}); {
	case top.isSecondHalf():
		c.popSlot(Type{Kind: anyTwoSlots})
	case top.Kind != Top:
		c.popSlot(Type{Kind: anyOneSlot})
	default:
		c.badOperand(c.poppedIsInvalid())
	}
}

func (c *checker) returnFromMethod() {
	if c.in.Op == classfile.OpReturn {
		if c.result.Kind != Top {
			c.fail(c.badCode(), "Method expects a return value")
		}
		if c.thisUninitialized && c.method.Name == classfile.Constructor {
			c.fail(c.badCode(), "Constructor must call super() or this() before return")
		}
		return
	}
	switch value := c.popDeclared(typeOfKind(c.in.Op.Info().Takes[0])); {
	case c.result.Kind == Top:
		c.fail(c.poppedIsNot(fromSignature(c.result)), "Method does not expect a return value")
	case !c.assignable(value, c.result):
		c.fail(c.poppedIsNot(fromSignature(c.result)), "Bad return type")
	}
}

func (c *checker) switchOnInt() {
	if c.hasPadding() {
		c.fail(c.badCode(), "Nonzero padding byte in lookupswitch or tableswitch")
	}
	c.pop(Type{Kind: Int})
	if c.in.Op == classfile.OpTableswitch && c.in.Cases() == 0 {
		c.fail(c.badCode(), "low must be less than or equal to high in tableswitch")
	}
	if !keysAreSorted(&c.in) {
		c.fail(c.badCode(), "Bad lookupswitch instruction")
	}
	for target := range c.in.Targets() {
		c.checkJump(target)
	}
}

func (c *checker) allocate() {
	in, named := &c.in, reference(c.pool.ClassName(c.in.Index))
	switch in.Op {
	case classfile.OpNew:
		if named.isArray() {
			c.fail(invalid(in.PC, fromPool(named, in.Index)), "Illegal new instruction")
		}
		c.push(Type{Kind: Uninitialized, PC: uint16(in.PC)})
	case classfile.OpNewarray:
		if in.ArrayKind() == classfile.Void {
			c.fail(c.badCode(), "Illegal newarray instruction")
		}
		c.pop(Type{Kind: Int})
		c.push(arrayOf(in.ArrayKind()))
	case classfile.OpAnewarray:
		c.pop(Type{Kind: Int})
		if classfile.Dimensions(named.Name) >= classfile.MaxDimensions {
			c.fail(c.badCode(), "Illegal anewarray instruction, array has more than 255 dimensions")
		}
		c.push(reference("[" + classfile.DescriptorOf(named.Name)))
	default:
		if !named.isArray() {
			c.fail(invalid(in.PC, fromPool(named, in.Index)), "Illegal constant pool index in multianewarray instruction")
		}
		if in.Value == 0 || in.Value > classfile.Dimensions(named.Name) {
			c.fail(c.badCode(), "Illegal dimension in multianewarray instruction: %d", in.Value)
		}
		for range in.Value {
			c.pop(Type{Kind: Int})
		}
		c.push(named)
	}
}
