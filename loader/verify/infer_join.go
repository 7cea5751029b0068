package verify

import (
	"slices"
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
		if assigning && !target.isArray() && n.classOf(target).File().IsInterface() {
			return target
		}
		return object
	case value.isArray() || target.isArray():
		return n.joinArrays(value, target, assigning)
	}
	targetClass := n.classOf(target)
	if targetClass.File().IsInterface() {
		if assigning {
			return target
		}
		return object
	}
	valueClass := n.classOf(value)
	for ancestor := range lineage(targetClass) {
		switch {
		case !isSubclass(valueClass, ancestor):
		case ancestor == targetClass:
			return target
		case ancestor == valueClass:
			return value
		case ancestor.Superclass() != nil:
			return n.typeOfClass(ancestor)
		}
	}
	return object
}

func (n *inferrer) classOf(t Type) Class {
	if t.found != 0 {
		return n.found[t.found-1]
	}
	return n.load(t.Name)
}

func (n *inferrer) typeOfClass(class Class) Type {
	if !slices.Contains(n.found, class) {
		n.found = append(n.found, class)
	}
	return Type{Kind: Reference, Name: class.File().Name, found: uint32(slices.Index(n.found, class) + 1)}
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
	if depth > 0 {
		element.Name = strings.Repeat("[", depth) + classfile.DescriptorOf(element.Name)
	}
	return element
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
