package passes

import (
	"slices"

	"jvmscope/jit/ir"
	"jvmscope/vm/interp"
)

// Null-check elimination removes a check where every path has already shown that the reference
// is not null: by an earlier check, by a comparison, or by instanceof.
//
//	If v1 != null → NullCheck v1; LoadField x v1    becomes    If v1 != null → LoadField x v1
func eliminateNullChecks(c *Compilation) {
	proven := map[*ir.Value][]*ir.Block{} // for each reference, from which blocks on it is not null
	for _, b := range c.Graph.Blocks {
		if object := provenByBranch(b); object != nil {
			proven[object] = append(proven[object], b)
		}
		for _, v := range b.Values {
			if v.Op != ir.NullCheck {
				continue
			}
			object := v.Args[0].Root()
			if object.NonNull || slices.ContainsFunc(proven[object], func(from *ir.Block) bool { return from.Dominates(b) }) {
				c.remark("null-checks", v, true, "it cannot be null here")
				v.Remove()
			} else if v.Catches == nil {
				proven[object] = append(proven[object], b)
			}
		}
	}
}

// fact is a comparison that is true.
type fact struct {
	x, y  *ir.Value
	holds interp.Condition
}

// factAt is what the branch that leads to a block has shown.
func factAt(b *ir.Block) (fact, bool) {
	if len(b.Preds) != 1 || b.Preds[0].Last().Op != ir.If {
		return fact{}, false
	}
	test := b.Preds[0].Last()
	f := fact{test.Args[0].Root(), test.Args[1].Root(), test.Condition}
	if b != test.Block.Succs[0] {
		f.holds = f.holds.Negated()
	}
	return f, true
}

func provenByBranch(b *ir.Block) *ir.Value {
	f, ok := factAt(b)
	switch {
	case !ok || f.holds != interp.NotEqual || f.y.Op != ir.Const || f.y.Bits != 0:
		return nil
	case f.x.Op == ir.InstanceOf:
		return f.x.Args[0].Root()
	default:
		return f.x
	}
}
