package passes

import (
	cf "jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/loader"
	"jvmscope/vm"
)

// callSite is what devirtualizing and inlining need to know about a Call. It lasts until they end.
type callSite struct {
	// before lets the interpreter make the call itself.
	before    *ir.State
	landings  []landing
	count     uint32
	receivers uint32 // the address of its profile, or 0
	// isSettled says that the hierarchy and the profile have been asked.
	isSettled bool
}

func (b *builder) invoke() {
	call, appendix, ok := b.resolveCall()
	if !ok {
		b.trap(vm.Unloaded)
		return
	}
	op := b.now.Op
	popped, _ := b.pool().StackEffect(&b.now)
	args := b.popSlots(popped)
	site := &callSite{before: b.stateBefore(), count: b.count}
	switch {
	case op == cf.OpInvokestatic:
		b.requireInitialized(call.Method.Class)
	case op != cf.OpInvokedynamic:
		b.nullCheck(args[0])
	}
	if call.Dispatch == ir.ByMemberOnward || call.Method.Name == "linkToSpecial" && call.Dispatch == ir.ByMember {
		b.nullCheck(args[0])
	}
	if call.Named != nil {
		call.Required = vm.RequiredOfReceiver(b.scope.Method.Class, op, call.Named, call.Method)
	}
	if call.Required != nil && call.Dispatch == ir.Direct {
		cast := b.add(ir.CheckCast, ir.Ref, args[0])
		cast.Class, cast.State, cast.Failure = call.Required, site.before, deoptimizesFor(vm.NewReceiver)
	}
	if appendix != nil {
		args = append(args, b.constant(ir.Ref, uint64(*appendix)))
	}
	if call.Dispatch == ir.ByReceiver && b.profile.Addr != 0 {
		site.receivers = b.profile.Receivers(b.now.PC)
	}
	if call.Method.IsObjectConstructor() && lacksFinalizer(args[0]) {
		return
	}
	v := b.add(ir.Call, cf.ReturnKind(b.pool().Descriptor(b.now.Index)).OnStack(), args...)
	v.Call, v.State = &call, b.stateAt(b.now.PC, vm.DuringCall)
	site.landings = b.mayThrow(v)
	b.sites[v], b.calls = site, append(b.calls, v)
	b.push(v)
}

func lacksFinalizer(object *ir.Value) bool {
	class, exact := object.KnownClass()
	return exact && !class.Finalizable
}

// resolveCall says what the current instruction calls, and what it passes after its arguments.
func (b *builder) resolveCall() (call ir.Invocation, appendix *vm.Ref, ok bool) {
	from, op := b.scope.Method, b.now.Op
	adapter := func() (ir.Invocation, *vm.Ref, bool) {
		method, appendix := b.machine.LinkedAdapter(from, b.now.Index, b.now.PC, op == cf.OpInvokedynamic)
		return ir.Invocation{Method: method}, &appendix, method != nil
	}
	if op == cf.OpInvokedynamic {
		return adapter()
	}
	call.Method, call.Named = b.machine.Registry().PeekMethod(from.Class, b.now.Index, op)
	switch {
	case call.Method == nil:
		return call, nil, false
	case call.Method.IsSignaturePolymorphic():
		switch call.Method.Name {
		case "invokeBasic":
			call.Dispatch = ir.ByHandle
		case "linkToStatic", "linkToSpecial":
			call.Dispatch = ir.ByMember
		case "linkToVirtual", "linkToInterface":
			call.Dispatch = ir.ByMemberOnward
		default:
			return adapter()
		}
	case op == cf.OpInvokespecial:
		var err error
		call.Method, err = loader.SelectSpecial(from.Class, call.Named, call.Method)
		return call, nil, err == nil
	case !call.Method.IsFinal():
		call.Dispatch = ir.ByReceiver
	}
	return call, nil, true
}

// cutOut is a Call that has been taken out of its block, to be replaced by other blocks.
type cutOut struct {
	*Compilation
	call *ir.Value
	// head is the block up to the call, and is not ended yet. tail is the rest.
	head, tail *ir.Block
	results    []*ir.Value
}

func (c *Compilation) cutOut(call *ir.Value) *cutOut {
	cut := &cutOut{Compilation: c, call: call, head: call.Block, tail: c.Graph.SplitAfter(call)}
	cut.head.Values = cut.head.Values[:len(cut.head.Values)-1]
	if call.Catches != nil {
		c.Graph.KeepOnly(cut.tail, cut.tail.Succs[0])
	}
	return cut
}

// rejoin leads a block on to the rest, with the result that it has for the call.
func (cut *cutOut) rejoin(from *ir.Block, result ...*ir.Value) {
	cut.jump(cut.call.At, from, cut.tail)
	cut.results = append(cut.results, result...)
}

// close makes the Call stand for the results.
func (cut *cutOut) close() {
	call := cut.call
	delete(cut.sites, call)
	if call.Type == ir.Void {
		call.Remove()
		return
	}
	if call.Become(ir.Phi, cut.results...); len(cut.results) == 1 {
		call.Op = ir.Copy
	}
	cut.tail.InsertBefore(cut.tail.Values[0], call)
}
