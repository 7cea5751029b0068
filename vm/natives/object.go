package natives

import (
	"math"
	"time"

	"jvmscope/vm"
	"jvmscope/vm/event"
)

func objectNatives() vm.Natives {
	return vm.Natives{
		objectClass: {
			"getClass":  func(c *vm.Call) error { return c.ReturnRef(c.Heap().RecordOf(c.RefArg(0)).Mirror) },
			"hashCode":  identityHashCode,
			"clone":     vm.Sequence(clone, vm.ReturnKept),
			"notify":    func(c *vm.Call) error { return c.Notify(c.RefArg(0), false) },
			"notifyAll": func(c *vm.Call) error { return c.Notify(c.RefArg(0), true) },
			"wait":      wait,
		},
		"java/lang/String": {
			"intern": func(c *vm.Call) error { return c.ReturnRef(c.InternObject(c.RefArg(0))) },
		},
		"java/lang/StringUTF16": {"isBigEndian": always(vm.BoolValue(false))},
		"java/io/ObjectStreamClass": {
			"initNative":           nothing,
			"hasStaticInitializer": hasStaticInitializer,
		},
	}
}

func identityHashCode(c *vm.Call) error {
	if c.RefArg(0) == 0 {
		return c.ReturnInt(0)
	}
	return c.ReturnInt(c.IdentityHash(c.RefArg(0)))
}

func clone(c *vm.Call) error {
	class := c.ClassOf(c.RefArg(0))
	if !class.IsArray() && (!c.IsInstance(c.RefArg(0), "java/lang/Cloneable") || class.Extends("java/lang/ref/Reference")) {
		return vm.Throwf("java/lang/CloneNotSupportedException", "%s", class.BinaryName())
	}
	twin, err := c.Clone(c.RefArg(0))
	if *c.Kept(0) = twin; err != nil || !class.Finalizable {
		return err
	}
	return c.InvokeStatic("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", vm.Value(twin))
}

func wait(c *vm.Call) error {
	switch millis := c.LongArg(1); {
	case millis < 0:
		return negativeTimeout()
	case millis == 0:
		return c.Wait(c.RefArg(0), vm.Forever)
	default:
		return c.Wait(c.RefArg(0), millisToNanos(millis))
	}
}

func negativeTimeout() error { return vm.Throwf(illegalArgument, "timeout value is negative") }

func millisToNanos(millis int64) int64 {
	return min(millis, math.MaxInt64/int64(time.Millisecond)) * int64(time.Millisecond)
}

func hasStaticInitializer(c *vm.Call) error {
	class := c.ClassArg(0)
	if err := c.Initialized(class, event.TriggerReflection); err != nil {
		return err
	}
	return c.ReturnBool(class.Method("<clinit>", "()V") != nil)
}
