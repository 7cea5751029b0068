package passes

import (
	"slices"

	"jvmscope/jit/ir"
	"jvmscope/vm"
)

// Every lambda and every string + is a chain of method handles, and the JDK has written each link
// as a little method that reads the next handle from a field and calls it. If the first handle is
// a constant, inlining and folding make all the others constant too, and the chain vanishes.

// followHandle makes a call through a constant MethodHandle or MemberName an ordinary one.
func (c *Compilation) followHandle(call *ir.Value) {
	m := c.machine
	switch dispatch := call.Call.Dispatch; dispatch {
	case ir.ByHandle:
		if handle := constantObject(c.simplified(call.Args[0])); m.IsInstance(handle, "java/lang/invoke/MethodHandle") {
			c.bind(call, m.MemberMethod(m.GetRef(m.GetRef(handle, "form"), "vmentry")), "the method handle is a constant")
		}
	case ir.ByMember, ir.ByMemberOnward:
		last := len(call.Args) - 1
		member := constantObject(c.simplified(call.Args[last]))
		if !m.IsInstance(member, "java/lang/invoke/MemberName") || m.MemberMethod(member).IsSignaturePolymorphic() {
			return
		}
		target := m.MemberMethod(member)
		call.Args = slices.Clone(call.Args[:last])
		for i, arg := range call.Args {
			// Handles check types in their own way. A Cast keeps the callee's loads behind that.
			if arg.Type == ir.Ref && arg.Root().Op != ir.Const {
				call.Args[i] = c.insertBefore(call, ir.Cast, ir.Ref, arg)
			}
		}
		c.bind(call, target, "the member is a constant")
		if dispatch == ir.ByMemberOnward && !target.IsFinal() {
			call.Call.Dispatch, call.Call.Named = ir.ByReceiver, target.Class
		}
	default:
	}
}

// callSiteTarget folds the target of a constant CallSite, on the assumption that it stays.
func (c *Compilation) callSiteTarget(site vm.Ref) vm.Ref {
	if !c.machine.ClassOf(site).Extends("java/lang/invoke/ConstantCallSite") {
		c.Assumptions, c.Graph.FoldsCallSite = append(c.Assumptions, Assumption{CallSite: site}), true
	}
	return c.machine.GetRef(site, "target")
}
