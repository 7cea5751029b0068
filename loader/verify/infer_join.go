package verify

import (
	"strings"

	"jvmscope/classfile"
)

func (n *inferrer) assignable(from, to Type) bool { return from == to || n.join(from, to, true) == to }

// join returns the nearest common supertype of two types, or Top. An interface
// counts as Object, except that it takes any object if this is an assignment
// of value to target (JVMS §4.10.2.2).
func (n *inferrer) join(value, target Type, assigning bool) Type {
	object := reference(classfile.ObjectClass)
	switch {
	case value == target:
		return value
	case !value.isInitialized() || !target.isInitialized():
		return Type{}
	case value.Kind == Null || target == object:
		return target
	case target.Kind == Null:
		return value
	case value == object:
		if assigning && !target.isArray() && n.load(target.Name).File().IsInterface() {
			return target
		}
		return object
	case value.isArray() || target.isArray():
		return n.joinArrays(value, target, assigning)
	}
	targetClass := n.load(target.Name)
	if targetClass.File().IsInterface() {
		if assigning {
			return target
		}
		return object
	}
	valueClass := n.load(value.Name)
	for ancestor := range lineage(targetClass) {
		if isSubclass(valueClass, ancestor) {
			return reference(ancestor.File().Name)
		}
	}
	return object
}

func (n *inferrer) joinArrays(value, target Type, assigning bool) Type {
	if isArrayInterface(target.Name) {
		return target
	}
	if isArrayInterface(value.Name) {
		return value
	}
	valueDepth, valueElement := asObjectArray(value)
	depth, element := asObjectArray(target)
	if valueDepth == depth {
		return arrayWithDepth(depth, n.join(valueElement, element, assigning))
	}
	if valueDepth < depth {
		depth, element = valueDepth, valueElement
	}
	if !isArrayInterface(element.Name) {
		element = reference(classfile.ObjectClass)
	}
	return arrayWithDepth(depth, element)
}

// asObjectArray takes a type apart, seeing an array of primitives as an Object.
func asObjectArray(t Type) (depth int, element Type) {
	for t.isArray() && t.component().Kind == Reference {
		depth, t = depth+1, t.component()
	}
	if t.isArray() {
		t = reference(classfile.ObjectClass)
	}
	return depth, t
}

func arrayWithDepth(depth int, element Type) Type {
	if depth == 0 {
		return element
	}
	return reference(strings.Repeat("[", depth) + classfile.DescriptorOf(element.Name))
}

// mention notes that the code names a class. Types are compared by name, so
// the name of a superclass must be known to the loader as well.
func (n *inferrer) mention(t Type) {
	if _, element := asObjectArray(t); t.Kind == Reference && n.isSuperclass(element.Name) {
		n.load(element.Name)
	}
}

func (n *inferrer) mentionDescriptor(descriptor string) {
	for parameter := range classfile.Parameters(descriptor) {
		n.mention(typeOf(parameter))
	}
	n.mention(typeOf(classfile.ReturnType(descriptor)))
}

// mentionAncestors mentions the classes that the verifier itself names.
func (n *inferrer) mentionAncestors() {
	n.mention(reference(throwableClass))
	n.mention(reference(classfile.ObjectClass))
}
