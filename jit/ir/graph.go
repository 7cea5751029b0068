package ir

import (
	"iter"
	"slices"
)

// Graph is one compilation's code.
type Graph struct {
	Root *Scope
	// Blocks starts with the entry. After Tidy, each block comes before all that it leads to, but
	// for back edges (reverse postorder), and the blocks of a loop lie together.
	Blocks []*Block
	// Values and blocks have IDs below these.
	ValueCount, BlockCount int

	// Inlining says that calls may yet be inlined, and so each Landing may get more predecessors.
	Inlining bool

	// FoldsCallSite says that the code counts on the target of a CallSite that can change.
	FoldsCallSite bool

	reshaped bool // since the last Tidy
	spare    []Value
}

// Block is a run of Values that is entered at the top and left at the bottom. Phis come first.
//
// No edge leads from a block with several successors to one with several predecessors, so there
// is always a place to put code on an edge.
type Block struct {
	ID           int
	Values       []*Value
	Preds, Succs []*Block
	// InlinedCalls counts the calls that used to be made here. They still count as ticks.
	InlinedCalls int
	// Landing marks the block that gathers what one call throws to one handler.
	Landing bool

	// Tidy works out the rest.

	Index     int    // in Graph.Blocks
	Dominator *Block // the nearest block that every path here passes
	Loop      *Loop  // the innermost that it is part of
	depth     int    // in the tree of dominators
}

// Loop is a header block, and the blocks that can get back to it without leaving.
type Loop struct {
	Header *Block // its first predecessor is the only way in
	Blocks []*Block
	Outer  *Loop
	Depth  int
}

// NewBlock adds an empty block.
func (g *Graph) NewBlock() *Block {
	b := &Block{ID: g.BlockCount}
	g.BlockCount++
	g.Blocks, g.reshaped = append(g.Blocks, b), true
	return b
}

// EndInlining lets Tidy treat landings like any other block.
func (g *Graph) EndInlining() { g.Inlining, g.reshaped = false, true }

// NewValue makes a Value that is in no block yet.
func (g *Graph) NewValue(at Position, op Op, t Type, args ...*Value) *Value {
	if len(g.spare) == 0 {
		g.spare = make([]Value, 16+g.ValueCount/2) // one allocation for many
	}
	v := &g.spare[0]
	v.ID, v.Op, v.Type, v.Args, v.At = g.ValueCount, op, t, args, at
	g.spare, g.ValueCount = g.spare[1:], g.ValueCount+1
	return v
}

// Values yields every Value, block by block. Values may be added meanwhile, but are not yielded.
func (g *Graph) Values() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, b := range g.Blocks {
			for _, v := range b.Values {
				if v.Op != Removed && !yield(v) {
					return
				}
			}
		}
	}
}

// UseCounts counts the users of each Value, by ID.
func (g *Graph) UseCounts() []int32 {
	counts := make([]int32, g.ValueCount)
	for v := range g.Values() {
		for use := range v.Uses() {
			counts[(*use).ID]++
		}
	}
	return counts
}

// Append adds a Value at the end.
func (b *Block) Append(v *Value) *Value {
	v.Block, b.Values = b, append(b.Values, v)
	return v
}

// InsertBefore adds a Value in front of another. It leaves the old list as it is, for those who range over it.
func (b *Block) InsertBefore(next, v *Value) *Value {
	v.Block, b.Values = b, slices.Insert(slices.Clip(b.Values), slices.Index(b.Values, next), v)
	return v
}

// Last is the Value that ends the block.
func (b *Block) Last() *Value { return b.Values[len(b.Values)-1] }

// Phis yields the block's phis.
func (b *Block) Phis() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, v := range b.Values {
			if v.Op == Phi && !yield(v) {
				return
			}
		}
	}
}

// Link adds an edge. The caller gives the phis of to their arguments for it.
func (g *Graph) Link(from, to *Block) {
	from.Succs, to.Preds, g.reshaped = append(from.Succs, to), append(to.Preds, from), true
}

// Unlink removes an edge, and the arguments that phis had for it.
func (g *Graph) Unlink(from, to *Block) {
	s, p := slices.Index(from.Succs, to), slices.Index(to.Preds, from)
	from.Succs, to.Preds, g.reshaped = slices.Delete(from.Succs, s, s+1), slices.Delete(to.Preds, p, p+1), true
	for phi := range to.Phis() {
		phi.Args = slices.Delete(phi.Args, p, p+1)
	}
}

// KeepOnly makes a block go to just one of its successors.
func (g *Graph) KeepOnly(b, kept *Block) {
	for _, succ := range slices.Clone(b.Succs) {
		if succ != kept {
			g.Unlink(b, succ)
		}
	}
	b.Last().Become(Goto)
}

// SplitAfter moves what follows a Value, and the block's successors, to a new block.
func (g *Graph) SplitAfter(v *Value) *Block {
	head, tail := v.Block, g.NewBlock()
	i := slices.Index(head.Values, v) + 1
	head.Values, tail.Values = head.Values[:i:i], head.Values[i:]
	tail.takeOver(head)
	return tail
}

// takeOver makes the block the owner of its Values and of another block's successors.
func (b *Block) takeOver(other *Block) {
	for _, v := range b.Values {
		v.Block = b
	}
	b.Succs, other.Succs = other.Succs, nil
	for _, succ := range b.Succs {
		succ.Preds[slices.Index(succ.Preds, other)] = b
	}
}

// Dominates reports whether every path to other passes b.
func (b *Block) Dominates(other *Block) bool {
	for other.depth > b.depth {
		other = other.Dominator
	}
	return other == b
}

// IsHeader reports whether a loop starts here.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// LoopDepth counts the loops around the block.
func (b *Block) LoopDepth() int {
	if b.Loop == nil {
		return 0
	}
	return b.Loop.Depth
}

// Contains reports whether a block is part of the loop, or of one inside it.
func (l *Loop) Contains(b *Block) bool {
	inner := b.Loop
	for inner != nil && inner.Depth > l.Depth {
		inner = inner.Outer
	}
	return inner == l
}
