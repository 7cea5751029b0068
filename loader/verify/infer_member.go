package verify

import (
	"slices"

	"jvmscope/classfile"
)

func (n *inferrer) accessField(at *node, ref classfile.MemberRef) {
	declared, writes := typeOf(ref.Descriptor), at.Op == classfile.OpPutfield || at.Op == classfile.OpPutstatic
	var value Type
	if writes {
		n.mention(declared)
		value = n.popForField(classfile.KindOf(ref.Descriptor), ref)
	}
	if at.Op == classfile.OpGetfield || at.Op == classfile.OpPutfield {
		object := n.popForField(classfile.Reference, ref)
		if !n.assignable(object, reference(ref.Class)) {
			n.fail("Incompatible type for getting or setting field")
		}
		n.checkProtected(at, ref, object)
	}
	if !writes {
		n.mention(declared)
		n.push(declared)
	} else if !n.assignable(value, declared) {
		n.fail("Bad type in putfield/putstatic")
	}
}

// popForField lets a constructor assign its class's own fields before super().
func (n *inferrer) popForField(kind classfile.Kind, ref classfile.MemberRef) Type {
	if top := len(n.stack) - 1; top >= 0 && n.stack[top].Kind == UninitializedThis && n.in.Op == classfile.OpPutfield && n.isOwnField(ref) {
		n.stack[top] = n.this
	}
	return n.pop(kind)
}

func (n *inferrer) checkProtected(at *node, ref classfile.MemberRef, object Type) {
	if at.protected && !n.assignable(object, n.this) && !isArrayClone(ref, object) {
		n.fail("Bad access to protected data")
	}
}

// invoke checks the kinds of all operands first, and then their classes.
func (n *inferrer) invoke(at *node, ref classfile.MemberRef) {
	n.mentionDescriptor(ref.Descriptor)
	parameters := slices.Collect(classfile.Parameters(ref.Descriptor))
	arguments := make([]Type, len(parameters))
	for i, parameter := range slices.Backward(parameters) {
		arguments[i] = n.pop(classfile.KindOf(parameter))
	}
	switch {
	case ref.Name == classfile.Constructor:
		n.invokeConstructor(at, ref)
	case at.Op != classfile.OpInvokestatic:
		receiver := n.pop(classfile.Reference)
		if !n.assignable(receiver, reference(ref.Class)) {
			n.fail("Incompatible object argument for function call")
		}
		if at.Op == classfile.OpInvokespecial && !n.assignable(receiver, n.this) {
			n.fail("Incompatible object argument for invokespecial")
		}
		n.checkProtected(at, ref, receiver)
	}
	for i, parameter := range parameters {
		if !n.assignable(arguments[i], typeOf(parameter)) {
			n.fail("Incompatible argument to function")
		}
	}
	n.push(typeOf(classfile.ReturnType(ref.Descriptor)))
}

func (n *inferrer) invokeConstructor(at *node, ref classfile.MemberRef) {
	object, initialized := n.popSlot(), n.this
	switch object.Kind {
	case UninitializedThis:
		if ref.Class != n.file.Name && ref.Class != n.file.SuperName {
			n.fail("Call to wrong initialization method")
		}
		n.thisUninitialized = false
	case Uninitialized:
		name, _ := n.classAt(object)
		if initialized = reference(name); name != ref.Class {
			n.fail("Call to wrong initialization method")
		}
		n.checkProtected(at, ref, object)
	default:
		n.fail("Expecting to find unitialized object on stack") //nolint:misspell // as HotSpot spells it
	}
	n.replaceLocals(object, initialized)
	replace(n.stack, object, initialized)
}
