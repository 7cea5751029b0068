package lower

import (
	"iter"
	"slices"

	"jvmscope/jit/ir"
	"jvmscope/vm"
	"jvmscope/vm/interp"
)

// Allocation gives each Value one slot for all its life. In SSA form that is easy: go through the
// blocks so that each comes after its dominator, free a slot at its Value's last use, and give
// each new Value a free one. A Value that feeds a Phi tries for the Phi's slot, to save a move.

// home is where a Value lives. The zero home is nowhere.
type home struct {
	area area
	slot int
}

type area uint8

const (
	nowhere area = iota
	inFrame
	// inArguments is counted from where a callee's frame starts, which is not known until the end.
	inArguments
)

func (l *lowering) slotOf(h home) uint16 {
	if h.area == inArguments {
		return uint16(l.outgoing + h.slot)
	}
	return uint16(h.slot)
}

// needsSlot reports whether a Value must come from a slot where a constant could be written out.
func needsSlot(v *ir.Value) bool { return v.Op != ir.Const && v.Op != ir.Virtual }

// eachOperand visits the Values that an instruction reads.
func (in *instruction) eachOperand(visit func(*ir.Value)) {
	for _, v := range [...]*ir.Value{in.a, in.b, in.c} {
		if v != nil {
			visit(v)
		}
	}
	for _, v := range in.arguments {
		if needsSlot(v) {
			visit(v)
		}
	}
}

// eachInState visits the Values that its State needs.
func (in *instruction) eachInState(visit func(*ir.Value)) {
	if in.checked == nil {
		return
	}
	for use := range in.checked.State.Uses() {
		if v := (*use).Root(); needsSlot(v) {
			visit(v)
		}
	}
}

// findLiveness works out which Values are still needed at the start of each block, and at which
// instruction each is needed for the last time.
func (l *lowering) findLiveness() {
	words := l.graph.ValueCount/64 + 1
	all := make(ir.Set, words*(len(l.blocks)+1))
	for i := range l.blocks {
		l.blocks[i].liveIn = all[words*i:][:words]
	}
	live := all[words*len(l.blocks):]
	for changed := true; changed; {
		changed = false
		for i := len(l.blocks) - 1; i >= 0; i-- {
			b := &l.blocks[i]
			l.liveOut(b, live)
			b.stepBack(live)
			if !slices.Equal(live, b.liveIn) {
				copy(b.liveIn, live)
				changed = changed || b.IsHeader()
			}
		}
	}
}

func (l *lowering) liveOut(b *block, live ir.Set) {
	clear(live)
	for _, succ := range b.Succs {
		live.AddAll(l.blocks[succ.Index].liveIn)
		for phi := range succ.Phis() {
			live.Remove(phi.ID)
		}
	}
	for phi, input := range phiInputs(b.Block) {
		if l.blocks[phi.Block.Index].liveIn.Has(phi.ID) && needsSlot(input) {
			live.Add(input.ID)
		}
	}
}

// phiInputs yields the phis that follow a block, each with what it gets from there.
func phiInputs(b *ir.Block) iter.Seq2[*ir.Value, *ir.Value] {
	return func(yield func(phi, input *ir.Value) bool) {
		if len(b.Succs) != 1 {
			return
		}
		edge := slices.Index(b.Succs[0].Preds, b)
		for phi := range b.Succs[0].Phis() {
			if !yield(phi, operand(phi.Args[edge])) {
				return
			}
		}
	}
}

// stepBack takes the live set from the end of a block to its start, where it includes the phis.
func (b *block) stepBack(live ir.Set) {
	for i := len(b.instructions) - 1; i >= 0; i-- {
		in := &b.instructions[i]
		in.dying, in.dyingLate = in.dying[:0], in.dyingLate[:0]
		if in.result != nil {
			in.isUnused = !live.Has(in.result.ID)
			live.Remove(in.result.ID)
		}
		in.eachInState(func(v *ir.Value) {
			if !live.Has(v.ID) {
				live.Add(v.ID)
				in.dyingLate = append(in.dyingLate, v)
			}
		})
		in.eachOperand(func(v *ir.Value) {
			if !live.Has(v.ID) {
				live.Add(v.ID)
				in.dying = append(in.dying, v)
			}
		})
	}
}

// allocator knows, at one point of one block, what each slot holds.
type allocator struct {
	*lowering
	holders []*ir.Value
	// passed holds the Values that were computed straight into the arguments of the next call.
	passed []*ir.Value
	byID   []*ir.Value
	feeds  []*ir.Value // by ID, a Phi that the Value goes into
}

func (l *lowering) allocateSlots() {
	l.findLiveness()
	l.homes = make([]home, l.graph.ValueCount)
	a := allocator{lowering: l, holders: make([]*ir.Value, l.link+1), byID: make([]*ir.Value, len(l.homes)), feeds: make([]*ir.Value, len(l.homes))}
	for v := range l.graph.Values() {
		if a.byID[v.ID] = v; v.Op == ir.Param {
			l.homes[v.ID] = home{inFrame, int(v.Bits)}
		}
	}
	for _, b := range l.graph.Blocks {
		for phi, input := range phiInputs(b) {
			a.feeds[input.ID] = phi
		}
	}
	for i := range l.blocks {
		a.allocateBlock(&l.blocks[i])
	}
	l.outgoing = len(a.holders)
}

func (a *allocator) allocateBlock(b *block) {
	clear(a.holders)
	for id := range b.liveIn.Members() {
		if v := a.byID[id]; v.Op != ir.Phi || v.Block != b.Block {
			a.holders[a.homes[id].slot] = v
		}
	}
	for phi := range b.Phis() {
		if b.liveIn.Has(phi.ID) {
			a.assign(phi, a.homes[operand(phi.Args[0]).ID])
		}
	}
	a.preferArguments(b)
	for i := range b.instructions {
		in := &b.instructions[i]
		isCall := in.checked != nil && in.checked.State.Resume == vm.DuringCall
		if isCall {
			a.free(in.dying) // the callee looks after its arguments
		}
		if in.checked != nil {
			in.refs = a.liveReferences()
		}
		a.free(in.dying)
		if in.result != nil && (!in.isUnused || in.Op != interp.Const) {
			a.assignResult(in)
		}
		// What the State needs must outlast the result, as a Step may read it afterwards.
		a.free(in.dyingLate)
	}
}

func (a *allocator) assignResult(in *instruction) {
	v := in.result
	if a.homes[v.ID].area == inArguments {
		if !in.isUnused {
			a.passed = append(a.passed, v)
		}
		return
	}
	var wanted home
	if phi := a.feeds[v.ID]; phi != nil {
		if wanted = a.homes[phi.ID]; wanted.area == nowhere {
			wanted = a.homes[operand(phi.Args[0]).ID]
		}
	}
	if a.assign(v, wanted); in.isUnused {
		a.free([]*ir.Value{v})
	}
}

func (a *allocator) assign(v *ir.Value, wanted home) {
	slot := wanted.slot
	if wanted.area != inFrame || a.holders[slot] != nil {
		for slot = 0; slot < len(a.holders) && (a.holders[slot] != nil || slot == a.link); {
			slot++
		}
	}
	if slot == len(a.holders) {
		a.holders = append(a.holders, nil)
	}
	a.holders[slot], a.homes[v.ID] = v, home{inFrame, slot}
}

func (a *allocator) free(values []*ir.Value) {
	for _, v := range values {
		if h := a.homes[v.ID]; h.area == inArguments {
			a.passed = slices.DeleteFunc(a.passed, func(other *ir.Value) bool { return other == v })
		} else if a.holders[h.slot] == v {
			a.holders[h.slot] = nil
		}
	}
}

func (a *allocator) liveReferences() []home {
	var refs []home
	for _, values := range [...][]*ir.Value{a.holders, a.passed} {
		for _, v := range values {
			if v != nil && v.Type == ir.Ref {
				refs = append(refs, a.homes[v.ID])
			}
		}
	}
	return refs
}

// argumentSlots yields each argument with its place among those of the instruction.
func (in *instruction) argumentSlots() iter.Seq2[*ir.Value, int] {
	return func(yield func(*ir.Value, int) bool) {
		slot := 0
		for _, v := range in.arguments {
			if !yield(v, slot) {
				return
			}
			if slot++; in.source.Op == ir.Call && v.Type.Slots() == 2 {
				slot++
			}
		}
	}
}

// preferArguments saves moves around calls. A Value that only a call needs is computed straight
// into its place, and a result that is needed only at once stays where the callee has left it.
func (a *allocator) preferArguments(b *block) {
	last := -1 // the latest instruction that has had arguments
	for i := range b.instructions {
		in := &b.instructions[i]
		if !in.hasArguments {
			continue
		}
		for v, slot := range in.argumentSlots() {
			a.outgoingSize = max(a.outgoingSize, slot+2)
			isRecent := slices.ContainsFunc(b.instructions[last+1:i], func(earlier instruction) bool { return earlier.result == v })
			if isRecent && needsSlot(v) && a.uses[v.ID] == 1 && slices.Contains(in.source.Args, v) {
				a.homes[v.ID] = home{inArguments, slot}
			}
		}
		if next := &b.instructions[i+1]; in.result != nil && (in.isUnused || !next.hasArguments && next.checked == nil && slices.Contains(next.dying, in.result)) {
			a.homes[in.result.ID] = home{inArguments, 0}
		}
		last = i
	}
}
