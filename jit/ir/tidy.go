package ir

import (
	"errors"
	"slices"
)

// ErrIrreducible says that a loop can be entered in two places, which javac never produces.
var ErrIrreducible = errors.New("a loop has two entries")

// Tidy brings the graph back into shape after a pass. It sweeps out removed Values and, if edges
// have changed, drops unreachable blocks, joins straight runs of blocks, and finds the order,
// dominators and loops anew.
func (g *Graph) Tidy() error {
	for _, b := range g.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return v.Op == Removed })
		if n := len(b.Values); n > 0 && b.Last().Op == Try && (n == 1 || b.Values[n-2].Catches == nil) {
			g.KeepOnly(b, b.Succs[0]) // what could throw is gone
		}
	}
	if !g.reshaped {
		return nil
	}
	for _, b := range g.Blocks {
		b.Loop = nil
	}
	g.dropUnreachable()
	g.joinStraightRuns()
	g.order()
	g.findDominators()
	if err := g.findLoops(); err != nil {
		return err
	}
	g.order() // again, now that it can keep loops together
	g.reshaped = false
	return nil
}

func (g *Graph) dropUnreachable() {
	all := g.Blocks
	g.Blocks = slices.Clone(all)
	g.order()
	for _, b := range all {
		for isReached := b.Index < len(g.Blocks) && g.Blocks[b.Index] == b; !isReached && len(b.Succs) > 0; {
			g.Unlink(b, b.Succs[0])
		}
	}
}

func (g *Graph) joinStraightRuns() {
	hasOneWayIn := func(b *Block) bool { return len(b.Preds) == 1 && (!b.Landing || !g.Inlining) }
	for _, b := range g.Blocks {
		if hasOneWayIn(b) {
			for phi := range b.Phis() {
				phi.Op = Copy
			}
		}
	}
	for _, b := range g.Blocks {
		for len(b.Succs) == 1 && hasOneWayIn(b.Succs[0]) {
			next := b.Succs[0]
			b.Values, b.InlinedCalls = append(b.Values[:len(b.Values)-1], next.Values...), b.InlinedCalls+next.InlinedCalls
			b.takeOver(next)
		}
	}
}

// order lists the reachable blocks in reverse postorder. The successor that is visited last comes
// first in it, so those that stay in a loop are visited last.
func (g *Graph) order() {
	seen := make([]bool, g.BlockCount)
	entry, postorder := g.Blocks[0], g.Blocks[:0]
	var visit func(b *Block)
	visit = func(b *Block) {
		seen[b.ID] = true
		for _, staying := range []bool{false, true} {
			for _, succ := range slices.Backward(b.Succs) {
				if !seen[succ.ID] && staying == (b.Loop != nil && b.Loop.Contains(succ)) {
					visit(succ)
				}
			}
		}
		postorder = append(postorder, b)
	}
	visit(entry)
	slices.Reverse(postorder)
	g.Blocks = postorder
	for i, b := range g.Blocks {
		b.Index = i
	}
}

// findDominators needs one sweep, as back edges add nothing in a reducible graph.
func (g *Graph) findDominators() {
	for _, b := range g.Blocks[1:] {
		b.Dominator = nil
		for _, pred := range b.Preds {
			if pred.Index >= b.Index {
				continue
			}
			for b.Dominator != nil && b.Dominator != pred {
				if b.Dominator.Index > pred.Index {
					b.Dominator = b.Dominator.Dominator
				} else {
					pred = pred.Dominator
				}
			}
			b.Dominator = pred
		}
		b.depth = b.Dominator.depth + 1
	}
}

// findLoops meets outer loops first, so an inner one takes its blocks over from them.
func (g *Graph) findLoops() error {
	for _, header := range g.Blocks {
		latches := slices.DeleteFunc(slices.Clone(header.Preds), func(pred *Block) bool { return pred.Index < header.Index })
		if len(latches) == 0 {
			continue
		}
		if len(latches) != len(header.Preds)-1 || slices.ContainsFunc(latches, func(latch *Block) bool { return !header.Dominates(latch) }) {
			return ErrIrreducible
		}
		loop := &Loop{Header: header, Blocks: []*Block{header}, Outer: header.Loop, Depth: header.LoopDepth() + 1}
		header.Loop = loop
		for work := latches; len(work) > 0; {
			b := work[len(work)-1]
			if work = work[:len(work)-1]; b.Loop != loop {
				b.Loop, loop.Blocks, work = loop, append(loop.Blocks, b), append(work, b.Preds...)
			}
		}
		slices.SortFunc(loop.Blocks, func(a, b *Block) int { return a.Index - b.Index })
	}
	return nil
}
