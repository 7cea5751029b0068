package flow

import "jvmscope/classfile"

func kindOf(k classfile.Kind) Kind {
	switch k.OnStack() {
	case classfile.Int:
		return Int
	case classfile.Float:
		return Float
	case classfile.Long:
		return Long
	case classfile.Double:
		return Double
	case classfile.Reference:
		return Reference
	default:
		return Unusable
	}
}

func appendKind(slots []value, k classfile.Kind) []value {
	return append(slots, []value{value(kindOf(k)), value(SecondHalf)}[:k.Slots()]...)
}

// execute applies an instruction to the frame (JVMS §6.5).
func (z *analyzer) execute(in *classfile.Instruction) {
	switch op, info := in.Op, in.Op.Info(); {
	case op.IsLoad():
		z.readLocal(in, kindOf(info.Gives))
		z.push(info.Gives)
	case op.IsStore():
		z.store(in, info.Takes[0])
	case op == classfile.OpIinc:
		z.readLocal(in, Int)
	case op == classfile.OpRet:
		z.ret(in)
	case op.IsReturn() && op != returnFor(z.result):
		z.failf("%v in a method that returns %v", op, z.result)
	case info.Typed:
		for i := len(info.Takes) - 1; i >= 0; i-- {
			z.pop(in, info.Takes[i])
		}
		z.push(info.Gives)
	case op.IsShuffle():
		z.shuffle(in, info)
	case op.IsFieldAccess():
		z.accessField(in)
	case op.IsInvoke():
		z.invoke(in)
	case op.IsJsr():
		z.slots = append(z.slots, value(in.Next())<<8|value(ReturnAddress))
	case op == classfile.OpMultianewarray:
		for range in.Value {
			z.pop(in, classfile.Int)
		}
		z.push(classfile.Reference)
	default: // the three forms of ldc
		kind := z.pool.ConstantKind(in.Index)
		z.checkOperand(in, kind.Slots() == info.Push)
		z.push(kind)
	}
	z.checkClassOperand(in)
	if len(z.slots) > z.code.MaxLocals+z.code.MaxStack {
		z.failf("%v overflows the operand stack", in.Op)
	}
}

func returnFor(result classfile.Kind) classfile.Opcode {
	switch result {
	case classfile.Int:
		return classfile.OpIreturn
	case classfile.Long:
		return classfile.OpLreturn
	case classfile.Float:
		return classfile.OpFreturn
	case classfile.Double:
		return classfile.OpDreturn
	case classfile.Reference:
		return classfile.OpAreturn
	default:
		return classfile.OpReturn
	}
}

func (z *analyzer) checkOperand(in *classfile.Instruction, suits bool) {
	if !suits {
		z.failf("%v has an unsuitable operand", in.Op)
	}
}

func (z *analyzer) checkClassOperand(in *classfile.Instruction) {
	switch in.Op {
	case classfile.OpNew, classfile.OpAnewarray, classfile.OpCheckcast, classfile.OpInstanceof:
		z.checkOperand(in, z.pool.Tag(in.Index) == classfile.TagClass)
	case classfile.OpMultianewarray:
		z.checkOperand(in, 0 < in.Value && in.Value <= classfile.Dimensions(z.pool.ClassName(in.Index)))
	case classfile.OpNewarray:
		z.checkOperand(in, in.ArrayKind() != classfile.Void)
	default:
	}
}

func (z *analyzer) push(k classfile.Kind) { z.slots = appendKind(z.slots, k) }

// drop removes count slots from the stack and returns them, or nil on underflow.
func (z *analyzer) drop(in *classfile.Instruction, count int) []value {
	rest := len(z.slots) - count
	if rest < z.code.MaxLocals {
		z.failf("%v underflows the operand stack", in.Op)
		return nil
	}
	dropped := z.slots[rest:]
	z.slots = z.slots[:rest]
	return dropped
}

func (z *analyzer) pop(in *classfile.Instruction, k classfile.Kind) {
	z.expect(in, z.drop(in, k.Slots()), k)
}

func (z *analyzer) expect(in *classfile.Instruction, slots []value, k classfile.Kind) {
	if len(slots) > 0 && slots[0].kind() != kindOf(k) {
		z.failf("%v expects %v on the stack but finds %v", in.Op, kindOf(k), slots[0].kind())
	}
}

func (z *analyzer) readLocal(in *classfile.Instruction, want Kind) {
	if in.Index >= z.code.MaxLocals {
		z.failf("local %d is beyond max_locals", in.Index)
	} else if found := z.slots[in.Index].kind(); found != want {
		z.failf("%v expects %v in local %d but finds %v", in.Op, want, in.Index, found)
	}
}

func (z *analyzer) store(in *classfile.Instruction, k classfile.Kind) {
	stored := z.drop(in, k.Slots())
	if stored == nil {
		return
	}
	if k != classfile.Reference || stored[0].kind() != ReturnAddress {
		z.expect(in, stored, k)
	}
	locals, end := z.slots[:z.code.MaxLocals], in.Index+len(stored)
	if end > len(locals) {
		z.failf("local %d is beyond max_locals", end-1)
		return
	}
	// Overwriting half of a long or double destroys the other half.
	if locals[in.Index].kind() == SecondHalf {
		locals[in.Index-1] = value(Unusable)
	}
	if end < len(locals) && locals[end].kind() == SecondHalf {
		locals[end] = value(Unusable)
	}
	copy(locals[in.Index:], stored)
	z.localsChanged = true
}

// ret returns from a subroutine. Its address is forgotten, so that it does
// not keep frames apart for the rest of the method.
func (z *analyzer) ret(in *classfile.Instruction) {
	if z.readLocal(in, ReturnAddress); z.fault != "" {
		return
	}
	address := z.slots[in.Index]
	if address.returnsTo() == 0 {
		z.failf("ret uses the address of a subroutine that has returned")
	}
	for i, v := range z.slots {
		if v == address {
			z.slots[i] = value(ReturnAddress)
		}
	}
	z.flowTo(address.returnsTo(), z.slots)
}

func (z *analyzer) shuffle(in *classfile.Instruction, info *classfile.OpcodeInfo) {
	var taken [4]value
	if copy(taken[:], z.drop(in, info.Pop)) == 0 {
		return
	}
	split := taken[0].kind() == SecondHalf
	for i, from := range info.Shuffle {
		z.slots = append(z.slots, taken[from])
		split = split || taken[from].kind() == SecondHalf && (i == 0 || info.Shuffle[i-1] != from-1)
	}
	if split {
		z.failf("%v splits a long or double", in.Op)
	}
}

func (z *analyzer) accessField(in *classfile.Instruction) {
	z.checkOperand(in, z.pool.Tag(in.Index) == classfile.TagFieldref)
	kind := classfile.KindOf(z.pool.Descriptor(in.Index))
	writes := in.Op == classfile.OpPutfield || in.Op == classfile.OpPutstatic
	if writes {
		z.pop(in, kind)
	}
	if in.Op == classfile.OpGetfield || in.Op == classfile.OpPutfield {
		z.pop(in, classfile.Reference)
	}
	if !writes {
		z.push(kind)
	}
}

func (z *analyzer) invoke(in *classfile.Instruction) {
	tag, descriptor := z.pool.Tag(in.Index), z.pool.Descriptor(in.Index)
	if in.Op == classfile.OpInvokedynamic {
		z.checkOperand(in, tag == classfile.TagInvokeDynamic)
	} else {
		z.checkOperand(in, tag == classfile.TagMethodref || tag == classfile.TagInterfaceMethodref)
	}
	arguments := z.drop(in, classfile.ArgumentSlots(descriptor))
	if z.fault != "" {
		return
	}
	for parameter := range classfile.Parameters(descriptor) {
		kind := classfile.KindOf(parameter)
		z.expect(in, arguments[:kind.Slots()], kind)
		arguments = arguments[kind.Slots():]
	}
	if in.Op != classfile.OpInvokestatic && in.Op != classfile.OpInvokedynamic {
		z.pop(in, classfile.Reference)
	}
	z.push(classfile.ReturnKind(descriptor))
}
