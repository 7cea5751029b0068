package passes

import (
	"slices"

	"jvmscope/jit/ir"
)

// threadJumps is the part of folding that cleans up after an inlined boolean method. Its paths
// meet only to have their 0 or 1 tested, so each can go straight to where the test would send it.
func (c *Compilation) threadJumps() (reshaped bool) {
	var uses []int32
	for _, b := range c.Graph.Blocks {
		test := b.Last()
		if test.Op != ir.If || len(b.Preds) < 2 || b.IsHeader() || test.Arg(0).Op != ir.Phi || test.Arg(0).Block != b {
			continue
		}
		if uses == nil {
			uses = c.Graph.UseCounts()
		}
		if !onlyTests(b, uses) {
			continue
		}
		phi, ways := test.Arg(0), map[*ir.Block][]*ir.Block{}
		for i, pred := range b.Preds {
			if taken, known := decide(test.Condition, phi.Args[i], test.Args[1]); known && taken {
				ways[b.Succs[0]] = append(ways[b.Succs[0]], pred)
			} else if known {
				ways[b.Succs[1]] = append(ways[b.Succs[1]], pred)
			}
		}
		for _, succ := range slices.Clone(b.Succs) {
			if preds := ways[succ]; len(preds) > 0 {
				c.remark("fold", test, true, "some paths decide it")
				c.shortCut(preds, b, succ)
				reshaped = true
			}
		}
	}
	return reshaped
}

// onlyTests reports whether a block can be skipped: nothing in it is needed outside it.
func onlyTests(b *ir.Block, uses []int32) bool {
	inside := 0
	for _, v := range b.Values {
		if v.Op != ir.Phi && v.Op != ir.Copy && v.Op != ir.Const && v.Op != ir.If || v.ID >= len(uses) {
			return false
		}
		inside += int(uses[v.ID])
		for _, arg := range v.Args {
			if arg.Block == b && v.Op != ir.Phi {
				inside--
			}
		}
	}
	return inside == 0
}

// shortCut leads some predecessors of a block past it, to what one of its successors does.
func (c *Compilation) shortCut(preds []*ir.Block, b, succ *ir.Block) {
	at := b.Last().At
	// The successor keeps its edge from the block, and all its code moves to a block after it.
	mark := succ.InsertBefore(succ.Values[0], c.Graph.NewValue(at, ir.Removed, ir.Void))
	rest := c.Graph.SplitAfter(mark)
	c.jump(at, succ, rest)
	for _, pred := range preds {
		c.Graph.Unlink(pred, b)
		c.Graph.Link(pred, rest)
	}
}
