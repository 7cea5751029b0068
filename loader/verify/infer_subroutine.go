package verify

import (
	"math/big"
	"slices"
)

// subroutine is a jsr that has not returned yet (JVMS §4.10.2.5). After the
// ret, a local that the subroutine touched has the type that it left there,
// and any other has the type that it had at the jsr.
type subroutine struct {
	entry   int
	touched *big.Int // a set of locals, never changed in place
}

func findSubroutine(active []subroutine, entry int) int {
	return slices.IndexFunc(active, func(s subroutine) bool { return s.entry == entry })
}

// touch notes that the active subroutines use count locals from first on.
func (n *inferrer) touch(first, count int) {
	for local := first; local < first+count; local++ {
		if !slices.ContainsFunc(n.active, func(s subroutine) bool { return s.touched.Bit(local) == 0 }) {
			continue
		}
		n.spend(len(n.active) * (1 + n.code.MaxLocals/64))
		n.active = slices.Clone(n.active)
		for i, s := range n.active {
			n.active[i].touched = new(big.Int).SetBit(s.touched, local, 1)
		}
	}
}

func (n *inferrer) enterSubroutine(jsr *node) {
	if findSubroutine(n.active, jsr.Target) >= 0 {
		n.fail("Recursive call to jsr entry")
	}
	n.spend(len(n.active))
	n.active = append(slices.Clip(n.active), subroutine{jsr.Target, new(big.Int)})
	n.push(Type{Kind: ReturnAddress, PC: uint16(jsr.Target)})
}

func (n *inferrer) callSubroutine(jsr *node) {
	if jsr.returnsBy != nil {
		jsr.returnsBy.changed = true // what it returns depends on this frame
	}
	n.flowTo(n.find(jsr.Target), n.withoutNewObjects(n.frame))
}

// returnFromSubroutine passes the frame to the successor of each jsr that
// calls the subroutine.
func (n *inferrer) returnFromSubroutine(ret *node) {
	entry, leaving := int(n.locals[ret.Index].PC), n.withoutNewObjects(n.frame)
	n.spend(len(n.nodes) / 64)
	for i := len(n.nodes) - 1; i >= 0; i-- {
		jsr := &n.nodes[i]
		if !jsr.Op.IsJsr() || jsr.Target != entry {
			continue
		}
		next := n.following(jsr)
		if jsr.returnsBy != nil && jsr.returnsBy != ret {
			n.fail("Multiple returns to single jsr")
		}
		if jsr.returnsBy = ret; jsr.reached {
			n.flowTo(next, n.returned(leaving, jsr))
		}
	}
}

// returned combines the frame at a ret with the one at a jsr.
func (n *inferrer) returned(f frame, jsr *node) frame {
	depth := findSubroutine(f.active, jsr.Target)
	if depth < 0 {
		n.fail("Illegal return from subroutine")
	}
	locals := make([]Type, max(len(f.locals), len(jsr.locals)))
	n.spend(len(locals))
	for i := range locals {
		source := jsr.locals
		if f.active[depth].touched.Bit(i) != 0 {
			source = f.locals
		}
		if i < len(source) {
			locals[i] = source[i]
		}
	}
	f.locals, f.active = locals, f.active[:depth]
	return f
}

// withoutNewObjects keeps uninitialized objects from entering or leaving a subroutine.
func (n *inferrer) withoutNewObjects(f frame) frame {
	for _, slots := range []*[]Type{&f.locals, &f.stack} {
		*slots = n.keep(*slots)
		for i, t := range *slots {
			if t.Kind == Uninitialized {
				(*slots)[i] = Type{}
			}
		}
	}
	return f
}

// mergeSubroutines keeps the subroutines that are active on both paths.
func mergeSubroutines(to *node, from []subroutine) {
	var common []subroutine
	for _, s := range to.active {
		i := findSubroutine(from, s.entry)
		if i < 0 {
			to.changed = true
			continue
		}
		touched := new(big.Int).Or(s.touched, from[i].touched)
		to.changed = to.changed || touched.Cmp(s.touched) != 0
		common, from = append(common, subroutine{s.entry, touched}), from[i+1:]
	}
	to.active = common
}
