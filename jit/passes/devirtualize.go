package passes

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/interp"
)

// Devirtualization finds out which method a virtual call runs, so that it can be inlined. It
// tries three things: the receiver's class may be known; all loaded classes may select the same
// method (class hierarchy analysis), which holds until another loads; or the profile may have
// seen only one or two classes, which the code then tests for.
//
//	Call virtual Shape.area s    becomes    If HasClass Circle s → Call direct Circle.area s
//	                                                        else → Trap new_receiver
func devirtualize(c *Compilation) {
	for _, call := range c.pendingCalls() {
		c.devirtualizeCall(call)
	}
}

func (c *Compilation) pendingCalls() []*ir.Value {
	var calls []*ir.Value
	for v := range c.Graph.Values() {
		if v.Op == ir.Call {
			calls = append(calls, v)
		}
	}
	return calls
}

// devirtualizeCall returns the calls that now stand for a call, which may be itself.
func (c *Compilation) devirtualizeCall(call *ir.Value) []*ir.Value {
	if !c.isOn("devirtualize") {
		return []*ir.Value{call}
	}
	c.followHandle(call)
	if call.Call.Dispatch != ir.ByReceiver || c.bindByClass(call) || c.sites[call].isSettled || c.bindByHierarchy(call) {
		return []*ir.Value{call}
	}
	return c.splitByProfile(call)
}

func (c *Compilation) bind(call *ir.Value, target *loader.Method, reason string) {
	call.Call = &ir.Invocation{Dispatch: ir.Direct, Method: target}
	c.remarkOnCall("devirtualize", call, true, reason)
}

// selectIn is the method that a call runs on an instance of a class; nil if it throws instead.
func selectIn(class *loader.Class, call *ir.Invocation) *loader.Method {
	if !class.IsSubtypeOf(call.Named) {
		return nil
	}
	target, _ := class.Select(call.Method) // the error is for the call to throw
	return target
}

func (c *Compilation) bindByClass(call *ir.Value) bool {
	class, exact := c.simplified(call.Args[0]).KnownClass()
	if !exact {
		return false
	}
	target := selectIn(class, call.Call)
	if target != nil {
		c.bind(call, target, "the receiver's class is known")
	}
	return target != nil
}

func (c *Compilation) bindByHierarchy(call *ir.Value) bool {
	context := call.Call.Named
	if known, _ := call.Args[0].KnownClass(); known != nil && known.IsSubtypeOf(context) && !known.IsInterface() {
		context = known
	}
	target := c.soleTarget(context, call.Call)
	if target == nil {
		return false
	}
	if context.IsInterface() {
		// The verifier takes it on trust that a value implements an interface, so the code must check.
		site := c.sites[call]
		if !c.speculates(call.At, vm.NewReceiver) || !target.Class.IsSubtypeOf(context) {
			return false
		}
		cast := c.insertBefore(call, ir.CheckCast, ir.Ref, call.Args[0])
		cast.Class, cast.State, cast.Failure = target.Class, site.before, deoptimizesFor(vm.NewReceiver)
		call.Args[0] = cast
	}
	c.Assumptions = append(c.Assumptions, Assumption{Class: context, Method: call.Call.Method, Target: target})
	c.bind(call, target, "no loaded class has another implementation")
	return true
}

// soleTarget is the one method that all loaded classes beneath a type select, or nil.
func (c *Compilation) soleTarget(context *loader.Class, call *ir.Invocation) *loader.Method {
	const mostClasses = 200
	if context.IsArray() || context.Super == nil {
		return nil // arrays have these methods too
	}
	var target *loader.Method
	for i, beneath := 0, []int{context.ID}; i < len(beneath); i++ {
		class := c.machine.Registry().Class(beneath[i])
		if class == nil {
			continue
		}
		if beneath = append(beneath, c.history.Subtypes(class)...); len(beneath) > mostClasses {
			return nil
		}
		if class.Flags.Has(classfile.AccAbstract | classfile.AccInterface) {
			continue
		}
		selected := selectIn(class, call)
		if selected == nil || target != nil && selected != target {
			return nil
		}
		target = selected
	}
	return target
}

// likelyReceivers returns the classes that are worth testing for, and whether they are all that
// the profile has seen.
func (c *Compilation) likelyReceivers(call *ir.Value) (classes []*loader.Class, complete bool) {
	seen := c.machine.ProfileReceivers(c.sites[call].receivers)
	if seen.Counts[1] > seen.Counts[0] {
		slices.Reverse(seen.Klasses[:])
		slices.Reverse(seen.Counts[:])
	}
	complete, total := seen.Others == 0, uint64(seen.Counts[0])+uint64(seen.Counts[1])+uint64(seen.Others)
	for i, klass := range seen.Klasses {
		if isMajority := 10*uint64(seen.Counts[i]) >= 9*total; klass == 0 || seen.Others > 0 && !isMajority {
			continue
		}
		if class := c.machine.ClassAt(klass); class != nil && selectIn(class, call.Call) != nil {
			classes = append(classes, class)
		} else {
			complete = false
		}
	}
	return classes, complete
}

func (c *Compilation) splitByProfile(call *ir.Value) []*ir.Value {
	site := c.sites[call]
	site.isSettled = true
	if c.Tier == Profiling && site.receivers != 0 {
		c.insertBefore(call, ir.ProfileType, ir.Void, call.Args[0]).Bits = uint64(site.receivers)
	}
	if c.Tier != Optimizing || site.receivers == 0 {
		return []*ir.Value{call}
	}
	classes, complete := c.likelyReceivers(call)
	if len(classes) == 0 {
		c.remarkOnCall("devirtualize", call, false, "the profile has no one or two receivers")
		return []*ir.Value{call}
	}

	original, cut := *call, c.cutOut(call)
	var calls []*ir.Value
	callIn := func(block *ir.Block, receiver *ir.Value) *ir.Value {
		v := block.Append(c.Graph.NewValue(original.At, ir.Call, original.Type, slices.Clone(original.Args)...))
		v.Args[0], v.Call, v.State = receiver, original.Call, original.State
		c.sites[v], calls = site, append(calls, v)
		cut.rejoin(c.routeExceptions(v, site.landings), v)
		return v
	}
	block := cut.head
	for _, class := range classes {
		add := func(block *ir.Block, op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
			return block.Append(c.Graph.NewValue(original.At, op, t, args...))
		}
		test := add(block, ir.HasClass, ir.Int, original.Args[0])
		test.Class = class
		add(block, ir.If, ir.Void, test, add(block, ir.Const, ir.Int)).Condition = interp.NotEqual
		cast := add(c.fork(block), ir.Cast, ir.Ref, original.Args[0])
		cast.Class, cast.Exact = class, true
		c.bind(callIn(cast.Block, cast), selectIn(class, original.Call), "the profile has seen "+ir.ClassName(class))
		block = c.fork(block)
	}
	if complete && c.speculates(original.At, vm.NewReceiver) {
		c.trapIn(block, site.before, vm.NewReceiver)
	} else {
		callIn(block, original.Args[0])
	}
	cut.close()
	return calls
}
