package npe

import (
	"slices"

	"jvmscope/classfile"
)

// unknown is the origin of a slot that different paths fill differently.
const unknown = -1

// maxSlots is the number of stack slots after which HotSpot gives up.
const maxSlots = 1_000_000

// origins says where the operands before an instruction come from.
type origins struct {
	pushedBy []int  // for each stack slot, a pc or unknown
	assigned uint64 // which of the first 64 locals have been stored to
}

func (o *origins) wasAssigned(local int) bool { return local >= 64 || o.assigned&(1<<local) != 0 }

// tracer works out origins by pc. It is deliberately no better at that than
// HotSpot: it sweeps forwards, and stops as soon as it arrives at its goal.
type tracer struct {
	pool  *classfile.Pool
	at    map[int]*origins
	slots int
	grew  bool
}

func trace(pool *classfile.Pool, code *classfile.Code, goal int) map[int]*origins {
	t := tracer{pool: pool, at: map[int]*origins{0: {}}, grew: true}
	for _, h := range code.Handlers {
		if t.at[h.Handler] == nil {
			t.at[h.Handler] = &origins{pushedBy: []int{h.Handler}}
		}
	}
	for skipped := true; skipped && t.grew; {
		skipped, t.grew = false, false
		for in := range classfile.Instructions(code.Bytecode) {
			if before := t.at[in.PC]; before != nil {
				t.step(&in, *before)
			} else {
				skipped = true
			}
			if in.Next() == goal && t.at[goal] != nil || t.slots > maxSlots {
				return t.at
			}
		}
	}
	return t.at
}

func (t *tracer) step(in *classfile.Instruction, o origins) {
	pop, push := t.pool.StackEffect(in)
	if pop > len(o.pushedBy) {
		return // only in code that was never verified
	}
	rest := len(o.pushedBy) - pop
	taken, stack := o.pushedBy[rest:], slices.Clone(o.pushedBy[:rest])
	switch {
	case in.Op == classfile.OpCheckcast:
		stack = append(stack, taken...)
	case in.Op.IsShuffle():
		for _, from := range in.Op.Info().Shuffle {
			stack = append(stack, taken[from])
		}
	case in.Op.IsStore():
		o.assigned |= 1 << in.Index
	default:
		stack = append(stack, slices.Repeat([]int{in.PC}, push)...)
	}
	o.pushedBy = stack
	if in.Op.FallsThrough() || in.Op.IsSwitch() {
		t.merge(in.Next(), &o)
	}
	for target := range in.Targets() {
		t.merge(target, &o)
	}
}

// merge weakens o by what is known at pc, and stores the result there.
func (t *tracer) merge(pc int, o *origins) {
	if known := t.at[pc]; known == nil {
		t.slots, t.grew = t.slots+len(o.pushedBy), true
	} else {
		o.assigned |= known.assigned
		for i := range min(len(o.pushedBy), len(known.pushedBy)) {
			if o.pushedBy[i] != known.pushedBy[i] {
				o.pushedBy[i] = unknown
			}
		}
	}
	t.at[pc] = &origins{slices.Clone(o.pushedBy), o.assigned}
}
