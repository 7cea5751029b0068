package natives

import (
	"fmt"

	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/heap"
)

const (
	arrayStore  = "java/lang/ArrayStoreException"
	outOfBounds = "java/lang/ArrayIndexOutOfBoundsException"
)

func arraycopy(c *vm.Call) error {
	source, from, target, to, length := c.RefArg(0), int(c.IntArg(1)), c.RefArg(2), int(c.IntArg(3)), int(c.IntArg(4))
	if source == 0 || target == 0 {
		return vm.NullPointer()
	}
	h := c.Heap()
	record := h.RecordOf(source)
	isSameClass := record == h.RecordOf(target)
	if !isSameClass || !record.IsArray() {
		if err := checkArrayKinds(c.ClassOf(source), c.ClassOf(target)); err != nil {
			return err
		}
	}
	if from|to|length < 0 || from+length > c.Length(source) || to+length > c.Length(target) {
		return badRange(c, source, from, target, to, length)
	}
	if !isSameClass && !c.ClassOf(source).IsSubtypeOf(c.ClassOf(target)) {
		return copyChecking(c, c.Refs(source)[from:from+length], c.Refs(target)[to:], c.ClassOf(source).Component, c.ClassOf(target).Component)
	}
	h.CopyElements(source, from, target, to, length)
	return nil
}

func checkArrayKinds(source, target *loader.Class) error {
	switch {
	case !source.IsArray():
		return vm.Throwf(arrayStore, "arraycopy: source type %s is not an array", source.BinaryName())
	case !target.IsArray():
		return vm.Throwf(arrayStore, "arraycopy: destination type %s is not an array", target.BinaryName())
	case source.Component.Kind != target.Component.Kind:
		return vm.Throwf(arrayStore, "arraycopy: type mismatch: can not copy %s[] into %s[]", elementWord(source), elementWord(target))
	default:
		return nil
	}
}

func elementWord(array *loader.Class) string {
	if array.Component.IsPrimitive() {
		return array.Component.Name
	}
	return "object array"
}

func badRange(c *vm.Call, source vm.Ref, from int, target vm.Ref, to, length int) error {
	outside := func(what string, index int, array vm.Ref) error {
		return vm.Throwf(outOfBounds, "arraycopy: %s index %d out of bounds for %s",
			what, index, fmt.Sprintf("%s[%d]", elementWord(c.ClassOf(array)), c.Length(array)))
	}
	switch {
	case from < 0:
		return outside("source", from, source)
	case to < 0:
		return outside("destination", to, target)
	case length < 0:
		return vm.Throwf(outOfBounds, "arraycopy: length %d is negative", length)
	case from+length > c.Length(source):
		return outside("last source", from+length, source)
	default:
		return outside("last destination", to+length, target)
	}
}

// copyChecking copies up to the first element that the target cannot hold.
func copyChecking(c *vm.Call, source, target []heap.Ref, held, wanted *loader.Class) error {
	for i, element := range source {
		switch {
		case element == 0 || c.ClassOf(element).IsSubtypeOf(wanted):
			target[i] = element
		case !wanted.IsSubtypeOf(held):
			return vm.Throwf(arrayStore, "arraycopy: type mismatch: can not copy %s[] into %s[]", held.BinaryName(), wanted.BinaryName())
		default:
			return vm.Throwf(arrayStore, "arraycopy: element type mismatch: can not cast one of the elements of %s[] "+
				"to the type of the destination array, %s", held.BinaryName(), wanted.BinaryName())
		}
	}
	return nil
}
