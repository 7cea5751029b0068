package natives

import (
	"jvmscope/vm"
	"jvmscope/vm/heap"
)

func referenceNatives() vm.Natives {
	refersTo := func(c *vm.Call) error { return c.ReturnBool(*referent(c) == c.RefArg(1)) }
	return vm.Natives{
		"java/lang/ref/Reference": {
			"refersTo0":                       refersTo,
			"clear0":                          func(c *vm.Call) error { *referent(c) = 0; return nil },
			"hasReferencePendingList":         func(c *vm.Call) error { return c.ReturnBool(c.HasPendingReferences()) },
			"waitForReferencePendingList":     func(c *vm.Call) error { return c.AwaitPendingReferences() },
			"getAndClearReferencePendingList": func(c *vm.Call) error { return c.ReturnRef(c.TakePendingReferences()) },
		},
		"java/lang/ref/PhantomReference": {"refersTo0": refersTo},
	}
}

func referent(c *vm.Call) *vm.Ref {
	return heap.Field[vm.Ref](c.Heap(), c.RefArg(0), c.Heap().References.Referent)
}
