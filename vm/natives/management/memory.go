package management

import (
	"jvmscope/classfile"
	"jvmscope/loader"
	"jvmscope/vm"
)

const (
	memoryImpl = "sun/management/MemoryImpl"
	poolImpl   = "sun/management/MemoryPoolImpl"
	poolBean   = "java/lang/management/MemoryPoolMXBean"
	manager    = "java/lang/management/MemoryManagerMXBean"

	takesName = "(Ljava/lang/String;)V"
	undefined = -1
)

// There are two pools, each with one manager. In the JDK's arrays of either, the heap's comes first.
func memoryNatives() vm.Natives {
	return vm.Natives{
		memoryImpl: {
			"getMemoryPools0":    makeBoth(poolBean, newPool("Java Heap", true), newPool("Metaspace", false)),
			"getMemoryManagers0": makeBoth(manager, newCollector, newMetaspaceManager),
			"getMemoryUsage0":    returnUsage(func(c *vm.Call) usage { return usageOf(c, c.BoolArg(1)) }),
			"setVerboseGC": func(c *vm.Call) error {
				c.SetVerbose(vm.Verbosity{Class: c.Verbose().Class, GC: c.BoolArg(1)})
				return nil
			},
		},
		poolImpl: {
			"getUsage0":           returnUsage(func(c *vm.Call) usage { return usageOf(c, isHeapPool(c)) }),
			"getPeakUsage0":       returnUsage(peakUsage),
			"getCollectionUsage0": collectionUsage(),
			"resetPeakUsage0":     resetPeak,
			"getMemoryManagers0":  partner("getMemoryManagers", manager, isHeapPool),
			"*":                   vm.Unsupported("the pools have no thresholds"),
		},
		"sun/management/MemoryManagerImpl": {
			"getMemoryPools0": partner("getMemoryPools", poolBean, func(c *vm.Call) bool { return c.IsInstance(c.RefArg(0), collectorImpl) }),
		},
		collectorImpl: {
			"getCollectionCount": number(func(c *vm.Call) int64 { return c.Totals().Collections }),
			"getCollectionTime":  number(func(c *vm.Call) int64 { return millis(c.Totals().CollectionTime) }),
		},
	}
}

const collectorImpl = "sun/management/GarbageCollectorImpl"

// makeBoth returns an array of what two steps construct.
func makeBoth(component string, forHeap, forMetaspace vm.Native) vm.Native {
	return vm.Sequence(forHeap,
		func(c *vm.Call) error { *c.Kept(0) = vm.Ref(c.Outcome()); return nil },
		forMetaspace,
		func(c *vm.Call) error { return c.ReturnRef(c.ArrayOf(component, *c.Kept(0), vm.Ref(c.Outcome()))) })
}

func newPool(name string, isHeap bool) vm.Native {
	return func(c *vm.Call) error {
		noThreshold := int64(undefined)
		return c.ConstructBoot(poolImpl, "(Ljava/lang/String;ZJJ)V",
			vm.Value(c.NewString(name)), vm.BoolValue(isHeap), vm.Value(noThreshold), vm.Value(noThreshold))
	}
}

func newCollector(c *vm.Call) error {
	class := extension + "GarbageCollectorExtImpl"
	if _, err := c.Registry().Load(loader.Bootstrap, class, ""); err != nil {
		class = collectorImpl // the module jdk.management is not there
	}
	return c.ConstructBoot(class, takesName, vm.Value(c.NewString("Mark Compact")))
}

func newMetaspaceManager(c *vm.Call) error {
	return c.ConstructBoot("sun/management/MemoryManagerImpl", takesName, vm.Value(c.NewString("Metaspace Manager")))
}

// partner returns, in an array, the manager of a pool or the pool of a manager.
func partner(listAll, component string, isHeap func(*vm.Call) bool) vm.Native {
	return vm.Sequence(
		func(c *vm.Call) error {
			return c.InvokeStatic(memoryImpl, listAll, "()["+classfile.DescriptorOf(component))
		},
		func(c *vm.Call) error {
			both := c.Refs(vm.Ref(c.Outcome()))
			if isHeap(c) {
				return c.ReturnRef(c.ArrayOf(component, both[0]))
			}
			return c.ReturnRef(c.ArrayOf(component, both[1]))
		})
}

func isHeapPool(c *vm.Call) bool { return c.Get(c.RefArg(0), "isHeap") != 0 }

// usage is a java.lang.management.MemoryUsage.
type usage struct{ initial, used, committed, max int64 }

func usageOf(c *vm.Call, isHeap bool) usage {
	if !isHeap {
		size := c.MetaspaceSize()
		return usage{initial: 0, used: size, committed: size, max: undefined}
	}
	h := c.Heap()
	return usage{initial: undefined, used: int64(h.Used()), committed: int64(h.Limit - h.Start), max: int64(h.Max)}
}

func returnUsage(measure func(*vm.Call) usage) vm.Native {
	return vm.Sequence(func(c *vm.Call) error {
		u := measure(c)
		// The constructor insists on used ≤ committed ≤ max, but the VM may have drawn on its reserve.
		if u.max != undefined {
			u.used = min(u.used, u.max)
		}
		return c.ConstructBoot("java/lang/management/MemoryUsage", "(JJJJ)V",
			vm.Value(u.initial), vm.Value(u.used), vm.Value(max(u.used, u.committed)), vm.Value(u.max))
	}, vm.ReturnOutcome)
}

func peakUsage(c *vm.Call) usage {
	u := usageOf(c, isHeapPool(c))
	if isHeapPool(c) { // Metaspace never shrinks
		u.used = c.Totals().PeakHeap
	}
	return u
}

func resetPeak(c *vm.Call) error {
	if isHeapPool(c) {
		c.ResetPeakHeap()
	}
	return nil
}

func collectionUsage() vm.Native {
	survivors := returnUsage(func(c *vm.Call) usage {
		u := usageOf(c, true)
		u.used = c.Totals().Survived
		return u
	})
	return func(c *vm.Call) error {
		if !isHeapPool(c) {
			return c.ReturnRef(0)
		}
		return survivors(c)
	}
}
