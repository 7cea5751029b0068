package natives

import (
	"math"
	"strings"

	"jvmscope/classfile"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/event"
)

func reflectiveCallNatives() vm.Natives {
	return vm.Natives{
		"jdk/internal/reflect/NativeMethodAccessorImpl":      {"invoke0": vm.Sequence(invokeMethod, finishReflectiveCall, vm.ThrowOutcome)},
		"jdk/internal/reflect/NativeConstructorAccessorImpl": {"newInstance0": vm.Sequence(invokeConstructor, finishReflectiveCall, vm.ThrowOutcome)},
	}
}

func invokeMethod(c *vm.Call) error {
	if c.Caught() != 0 { // selecting the method has failed
		return nil
	}
	method, receiver := methodOf(c, c.RefArg(0)), c.RefArg(1)
	if err := c.Initialized(method.Class, event.TriggerReflection); err != nil {
		return err
	}
	var arguments []vm.Value
	if !method.IsStatic() {
		if receiver == 0 {
			return vm.NullPointer()
		}
		if !c.ClassOf(receiver).IsSubtypeOf(method.Class) {
			return vm.Throwf(illegalArgument, "object is not an instance of declaring class")
		}
		arguments = append(arguments, vm.Value(receiver))
	}
	arguments, err := appendUnboxed(c, arguments, c.RefArg(2))
	if err != nil {
		return err
	}
	// From here on an exception counts as the method's own, even one from selecting it.
	c.Catch()
	if !method.IsStatic() {
		if method, err = c.ClassOf(receiver).Select(method); err != nil {
			return err
		}
	}
	return c.Invoke(method, arguments...)
}

func invokeConstructor(c *vm.Call) error {
	constructor := methodOf(c, c.RefArg(0))
	if err := c.Initialized(constructor.Class, event.TriggerReflection); err != nil {
		return err
	}
	if err := vm.Instantiable(constructor.Class, instantiationException); err != nil {
		return err
	}
	arguments, err := appendUnboxed(c, nil, c.RefArg(1))
	if err != nil {
		return err
	}
	c.Catch()
	return c.Construct(constructor, arguments...)
}

const instantiationException = "java/lang/InstantiationException"

func finishReflectiveCall(c *vm.Call) error {
	if exception := c.Caught(); exception != 0 {
		return c.ConstructBoot("java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", vm.Value(exception))
	}
	method := methodOf(c, c.RefArg(0))
	if method.Name == classfile.Constructor {
		return c.Return(c.Outcome())
	}
	return c.ReturnRef(c.Box(classfile.ReturnKind(method.Descriptor), c.Outcome()))
}

// appendUnboxed converts an Object[], or null, to the parameter types of the executable in slot 0.
func appendUnboxed(c *vm.Call, arguments []vm.Value, array vm.Ref) ([]vm.Value, error) {
	var given []vm.Ref
	if array != 0 {
		given = c.Refs(array)
	}
	types := c.Refs(c.GetRef(c.RefArg(0), "parameterTypes"))
	if len(given) != len(types) {
		return nil, vm.Throwf(illegalArgument, "wrong number of arguments")
	}
	for i, object := range given {
		argument, err := convert(c, object, c.Mirrored(types[i]), argumentMismatch)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, argument)
	}
	return arguments, nil
}

const argumentMismatch = "argument type mismatch"

// convert casts an object to a reference type, or unboxes and widens it to a primitive one.
func convert(c *vm.Call, object vm.Ref, to *loader.Class, castMessage string) (vm.Value, error) {
	if !to.IsPrimitive() {
		if object != 0 && !c.ClassOf(object).IsSubtypeOf(to) {
			return 0, loader.Throw(illegalArgument, castMessage)
		}
		return vm.Value(object), nil
	}
	if object == 0 {
		return 0, vm.Throw(illegalArgument)
	}
	kind, value := c.Unbox(object)
	return widen(value, kind, to.Kind)
}

// widen does a widening primitive conversion (JLS §5.1.2).
func widen(v vm.Value, from, to classfile.Kind) (vm.Value, error) {
	const ladder = "BSIJFD"
	rank := func(kind classfile.Kind) int { return strings.IndexByte(ladder, byte(kind)) }
	if from == to {
		return v, nil
	}
	if from == classfile.Char {
		from = classfile.Short // both widen to int and beyond
	}
	if rank(from) < 0 || rank(to) <= rank(from) {
		return 0, loader.Throw(illegalArgument, argumentMismatch)
	}
	whole := int64(v)
	if from != classfile.Long {
		whole = int64(int32(v))
	}
	switch {
	case from == classfile.Float:
		return vm.Value(math.Float64bits(float64(math.Float32frombits(uint32(v))))), nil
	case to == classfile.Double:
		return vm.Value(math.Float64bits(float64(whole))), nil
	case to == classfile.Float:
		return vm.Value(math.Float32bits(float32(whole))), nil
	default:
		return vm.Value(whole), nil
	}
}
