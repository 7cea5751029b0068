package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Check looks for a broken rule in a tidy graph. One means a fault in the compiler.
func (g *Graph) Check() error {
	position := make([]int, g.ValueCount)
	for _, b := range g.Blocks {
		for i, v := range b.Values {
			position[v.ID] = i + 1
		}
	}
	for _, b := range g.Blocks {
		if err := b.checkEdges(); err != nil {
			return fmt.Errorf("%v: %w", b, err)
		}
		for i, v := range b.Values {
			if err := v.check(b, i, position); err != nil {
				return fmt.Errorf("%v: %s: %w", b, v.Definition(), err)
			}
		}
	}
	return nil
}

func (b *Block) checkEdges() error {
	if len(b.Values) == 0 || !b.Last().Op.EndsBlock() {
		return errors.New("it does not end")
	}
	wanted := 0
	switch last := b.Last(); last.Op {
	case Goto:
		wanted = 1
	case If:
		wanted = 2
	case Switch:
		wanted = max(len(b.Succs), 1)
	case Try:
		wanted = 1 + len(b.Values[len(b.Values)-2].Catches)
	default:
	}
	if len(b.Succs) != wanted {
		return fmt.Errorf("it has %d successors, not %d", len(b.Succs), wanted)
	}
	for _, succ := range b.Succs {
		if !slices.Contains(succ.Preds, b) {
			return fmt.Errorf("%v does not know that it follows", succ)
		}
		if len(b.Succs) > 1 && len(succ.Preds) > 1 {
			return fmt.Errorf("the edge to %v has no place for code", succ)
		}
	}
	if b.IsHeader() && !slices.ContainsFunc(b.Values, func(v *Value) bool { return v.Op == Poll }) {
		return errors.New("the loop never lets the thread stop")
	}
	return nil
}

func (v *Value) check(b *Block, index int, position []int) error {
	switch {
	case v.Block != b:
		return errors.New("it names another block")
	case v.Op.EndsBlock() != (index == len(b.Values)-1):
		return errors.New("it ends the block too early")
	case v.Op == Phi && len(v.Args) != len(b.Preds):
		return errors.New("it has not one argument for each predecessor")
	case v.Catches != nil && (index != len(b.Values)-2 || b.Last().Op != Try):
		return errors.New("no Try follows it")
	case v.State == nil && (v.Op.IsCheck() || v.Op == Call || v.Op == Trap || v.Op == Poll):
		return errors.New("it has no State")
	}
	for i, arg := range v.Args {
		if (v.Op == Phi || v.Op == Copy) && arg.Type != v.Type {
			return fmt.Errorf("%v has another type", arg)
		}
		if arg.Root().Op == Virtual && v.Root() == v {
			return fmt.Errorf("%v has been removed", arg)
		}
		if v.Op == Phi && (position[arg.ID] == 0 || !arg.Block.Dominates(b.Preds[i])) {
			return fmt.Errorf("%v is not computed on its path", arg)
		}
	}
	for use := range v.Uses() {
		used := *use
		isBefore := used.Block == b && position[used.ID] <= index || used.Block != b && used.Block.Dominates(b)
		if v.Op != Phi && (position[used.ID] == 0 || !isBefore || used.Type == Void) {
			return fmt.Errorf("%v is not computed before it", used)
		}
	}
	return v.State.checkObjects()
}

func (s *State) checkObjects() error {
	for use := range s.Uses() {
		root := (*use).Root()
		if root.Op == Virtual && !slices.ContainsFunc(s.Objects, func(o Object) bool { return o.Allocation == root }) {
			return fmt.Errorf("its State does not say what is in %v", root)
		}
	}
	return nil
}
