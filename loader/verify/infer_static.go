package verify

import (
	"errors"
	"slices"
	"strings"

	"jvmscope/classfile"
)

// decode splits the code into instructions.
func (n *inferrer) decode() {
	code := n.code.Bytecode
	n.nodeAt = make([]int32, len(code))
	for pc := 0; pc < len(code); pc = n.in.Next() {
		var err error
		n.in, err = classfile.Decode(code, pc)
		if errors.Is(err, classfile.ErrCodeTruncated) && n.in.Length > len(code)-pc {
			n.fail("Code stops in the middle of instruction  starting at offset %d", pc)
		}
		if err != nil || n.in.Op == classfile.OpTableswitch && n.in.Cases() == 0 {
			n.fail("Illegal instruction found at offset %d", pc)
		}
		n.nodes = append(n.nodes, node{Instruction: n.in})
		n.nodeAt[pc] = int32(len(n.nodes))
	}
}

// checkOperands checks the static constraints, also of dead code (JVMS §4.9.1).
func (n *inferrer) checkOperands(at *node) {
	switch op, info := at.Op, at.Op.Info(); {
	case op == classfile.OpInvokedynamic:
		n.fail("invokedynamic bytecode is not supported in this class file version")
	case usesPool(op):
		n.checkPoolOperand(at)
	case op.IsBranch() && n.find(at.Target) == nil:
		n.fail("Illegal target of jump or branch")
	case op.IsSwitch():
		n.checkSwitch(at)
	case op == classfile.OpNewarray && at.ArrayKind() == classfile.Void:
		n.fail("Bad type passed to newarray")
	case op.IsLoad() || op.IsStore() || op == classfile.OpIinc || op == classfile.OpRet:
		if at.Index+max(info.Pop, info.Push, 1) > n.code.MaxLocals {
			n.fail("Illegal local variable number")
		}
	}
}

func (n *inferrer) checkSwitch(at *node) {
	switch {
	case n.hasPadding():
		n.fail("Non zero padding bytes in switch")
	case !keysAreSorted(&at.Instruction):
		n.fail("Unsorted lookup switch")
	case n.find(at.Target) == nil:
		n.fail("Illegal default target in switch")
	}
	for target := range at.Targets() {
		if n.find(target) == nil {
			n.fail("Illegal branch in tableswitch")
		}
	}
}

func (n *inferrer) checkPoolOperand(at *node) {
	switch op := at.Op; {
	case at.Index == 0 || at.Index >= n.pool.Len():
		n.fail("Illegal constant pool index")
	case !n.operandSuits():
		n.fail("Illegal type in constant pool")
	case op == classfile.OpGetfield || op == classfile.OpPutfield:
		at.protected = n.isProtected(n.pool.Member(at.Index))
	case op.IsInvoke():
		n.checkCall(at, n.pool.Member(at.Index))
	case op.Info().Gives != classfile.Void || op == classfile.OpMultianewarray:
		n.checkClassOperand(at, n.pool.ClassName(at.Index))
	}
}

func (n *inferrer) checkClassOperand(at *node, name string) {
	n.mention(reference(name))
	switch dimensions := classfile.Dimensions(name); {
	case at.Op == classfile.OpAnewarray && dimensions >= classfile.MaxDimensions:
		n.fail("Array with too many dimensions")
	case at.Op == classfile.OpNew && dimensions > 0:
		n.fail("Illegal creation of multi-dimensional array")
	case at.Op == classfile.OpMultianewarray && (at.Value == 0 || at.Value > dimensions):
		n.fail("Illegal dimension argument")
	}
}

func (n *inferrer) checkCall(at *node, ref classfile.MemberRef) {
	n.mention(reference(ref.Class))
	special := at.Op == classfile.OpInvokespecial
	switch {
	case ref.Name == classfile.Constructor:
		if !special {
			n.fail("Must call initializers using invokespecial")
		}
	case strings.HasPrefix(ref.Name, "<"):
		n.fail("Illegal call to internal method")
	case special && ref.Class != n.file.Name && !n.isSuperclass(ref.Class):
		n.fail("Illegal use of nonvirtual function call")
	case at.Op != classfile.OpInvokeinterface:
	case at.Value != classfile.ArgumentSlots(ref.Descriptor)+1:
		n.fail("Inconsistent args_size for invokeinterface")
	case n.code.Bytecode[at.PC+4] != 0:
		n.fail("Fourth operand byte of invokeinterface must be zero")
	}
	at.protected = (special || at.Op == classfile.OpInvokevirtual) && n.isProtected(ref)
}

func (n *inferrer) checkHandlerTable() {
	if n.code.MaxStack == 0 && len(n.code.Handlers) > 0 {
		n.fail("Stack size too large")
	}
	for _, h := range slices.Backward(n.code.Handlers) { // HotSpot's order
		if n.find(h.Start) == nil || n.find(h.End) == nil && h.End != len(n.code.Bytecode) {
			n.refuse(classfile.ClassFormatError, "Illegal exception table range")
		}
		if h.Handler == 0 || n.find(h.Handler) == nil {
			n.refuse(classfile.ClassFormatError, "Illegal exception table handler")
		}
		if n.mention(n.caught(h)); !n.assignable(n.caught(h), reference(throwableClass)) {
			n.fail("catch_type not a subclass of Throwable")
		}
		n.handlers = append(n.handlers, h)
	}
}
