package natives

import (
	"maps"

	"jvmscope/vm"
	"jvmscope/vm/natives/files"
	"jvmscope/vm/natives/management"
	"jvmscope/vm/natives/zip"
)

// methods holds the natives of one class.
type methods = map[string]vm.Native

// Table returns every native that is supplied, or refused on purpose.
func Table() vm.Natives {
	table := vm.Natives{}
	for _, part := range []vm.Natives{
		objectNatives(), systemNatives(), signalNatives(), propertyNatives(), mathNatives(), threadNatives(), referenceNatives(),
		classNatives(), memberNatives(), reflectiveCallNatives(), arrayNatives(), loaderNatives(), moduleNatives(),
		stackTraceNatives(), callerNatives(), handleNatives(), unsafeNatives(), hotSpotNatives(),
		libraryNatives(), files.Natives(), zip.Natives(), management.Natives(stackTraceOf),
	} {
		for class, natives := range part {
			if table[class] == nil {
				table[class] = natives
			} else {
				maps.Copy(table[class], natives)
			}
		}
	}
	return table
}

const (
	illegalArgument = "java/lang/IllegalArgumentException"
	internalError   = "java/lang/InternalError"
	objectClass     = "java/lang/Object"
)

// nothing serves where HotSpot has work that this VM does not, such as binding C functions.
func nothing(*vm.Call) error { return nil }

// always returns a fixed value.
func always(result vm.Value) vm.Native {
	return func(c *vm.Call) error { return c.Return(result) }
}

// stringOrNull makes a String from modified UTF-8, or null from "".
func stringOrNull(c *vm.Call, s string) vm.Ref {
	if s == "" {
		return 0
	}
	return c.NewString(s)
}

// nonNull guards a native whose arguments in some slots must not be null.
func nonNull(native vm.Native, slots ...int) vm.Native {
	return func(c *vm.Call) error {
		for _, slot := range slots {
			if c.RefArg(slot) == 0 {
				return vm.NullPointer()
			}
		}
		return native(c)
	}
}
