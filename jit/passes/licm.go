package passes

import (
	"slices"

	"jvmscope/jit/ir"
	"jvmscope/vm"
)

// Loop-invariant code motion moves what is the same in every round to just before the loop. A
// check that moves may now fail for a loop that would not have run at all, so it deoptimizes, and
// the next compilation leaves it where it was.
//
//	loop: v3 = imul v1 v2; v5 = iadd v4 v3    becomes    v3 = imul v1 v2; loop: v5 = iadd v4 v3
func hoistInvariants(c *Compilation) {
	// Inner loops come later, and go first: what leaves them may then leave the outer loop too.
	for _, b := range slices.Backward(c.Graph.Blocks) {
		if b.IsHeader() {
			c.hoistFrom(b.Loop)
		}
	}
}

func (c *Compilation) hoistFrom(loop *ir.Loop) {
	header, before := loop.Header, loop.Header.Preds[0]
	written, writesAnything := writesOf(loop)
	entry := stateOnEntry(header)
	// Once a check has to stay, no load may move: it could be the one that the check protects.
	canCheck, canLoad := c.speculates(entry.Position, vm.Predicate), true

	for _, b := range loop.Blocks {
		inEveryRound := !slices.ContainsFunc(header.Preds[1:], func(latch *ir.Block) bool { return !b.Dominates(latch) })
		b.Values = slices.DeleteFunc(b.Values, func(v *ir.Value) bool {
			isInvariant := !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return loop.Contains(arg.Block) })
			switch {
			case v.Op == ir.Phi || slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return loop.Contains(arg.Root().Block) }):
				return false
			case v.Op.IsCheck() && isInvariant && v.Op != ir.CheckInitialized && inEveryRound && canCheck && canLoad && v.Speculates:
				v.State, v.Failure = entry, deoptimizesFor(vm.Predicate)
			case v.Op.IsCheck():
				canLoad = canLoad && !inEveryRound
				return false
			case !isInvariant, v.State != nil, !v.Op.IsPure() && !isLoad(v.Op) && v.Op != ir.Copy:
				return false
			case isLoad(v.Op) && (writesAnything || slices.Contains(written, locationOf(v).region)):
				return false
			case (isLoad(v.Op) || v.Op.Dereferences()) && (!inEveryRound || !canLoad):
				return false
			}
			if v.Op != ir.Const && v.Op != ir.Copy {
				c.remark("licm", v, true, "it is the same in every round")
			}
			before.InsertBefore(before.Last(), v)
			return true
		})
	}
}

// stateOnEntry is the State at the start of a loop's first round.
func stateOnEntry(header *ir.Block) *ir.State {
	poll := header.Values[slices.IndexFunc(header.Values, func(v *ir.Value) bool { return v.Op == ir.Poll })]
	state := poll.State.Clone()
	caller := state.Caller
	state.Caller = nil // it holds nothing from the loop, and is shared
	for use := range state.Uses() {
		for (*use).Block == header && len((*use).Args) > 0 {
			*use = (*use).Args[0]
		}
	}
	state.Caller = caller
	return state
}
