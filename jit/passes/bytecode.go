package passes

import (
	"slices"
	"sync"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/vm/interp"
)

// Bytecodes remembers what has been worked out about each method's bytecode. It is safe for
// concurrent use, and its zero value is ready.
type Bytecodes struct {
	mutex   sync.Mutex
	studied map[*classfile.Code]*bytecode
}

// bytecode is a method's code, decoded and cut into blocks. It is immutable.
type bytecode struct {
	*classfile.Code
	instructions []classfile.Instruction
	indexAt      []int32 // by pc, into instructions
	startsBlock  []bool  // by index
	profile      interp.Profile

	hasLoops, hasSubroutines bool
	assigned                 ir.Set
	live                     []uint64 // a set of locals for each instruction
	words                    int      // in one such set
}

func (cache *Bytecodes) of(code *classfile.Code) *bytecode {
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if cache.studied == nil {
		cache.studied = map[*classfile.Code]*bytecode{}
	}
	if cache.studied[code] == nil {
		cache.studied[code] = study(code)
	}
	return cache.studied[code]
}

func study(code *classfile.Code) *bytecode {
	b := &bytecode{Code: code, indexAt: make([]int32, len(code.Bytecode)), profile: interp.LayOutProfile(code), words: code.MaxLocals/64 + 1}
	for in := range classfile.Instructions(code.Bytecode) {
		b.indexAt[in.PC], b.instructions = int32(len(b.instructions)), append(b.instructions, in)
	}
	b.startsBlock, b.assigned = make([]bool, len(b.instructions)+1), make(ir.Set, b.words)
	for _, handler := range code.Handlers {
		b.startsBlock[b.indexAt[handler.Handler]] = true
	}
	for i := range b.instructions {
		switch in := &b.instructions[i]; {
		case in.Op.IsStore() || in.Op == classfile.OpIinc:
			b.assigned.Add(in.Index)
		case in.Op.IsJsr():
			b.hasSubroutines = true
		case in.Op.IsBranch() || in.Op.IsSwitch():
			b.startsBlock[i+1] = true
			for target := range in.Targets() {
				b.startsBlock[b.indexAt[target]], b.hasLoops = true, b.hasLoops || target <= in.PC
			}
		}
	}
	b.findLiveLocals()
	return b
}

// liveAt holds the locals that may still be read when the instruction at pc is about to run.
// The others need no place in a State, and keep no object alive.
func (b *bytecode) liveAt(pc int) ir.Set {
	start := int(b.indexAt[pc]) * b.words
	return b.live[start : start+b.words]
}

func (b *bytecode) findLiveLocals() {
	b.live = make([]uint64, len(b.instructions)*b.words)
	live := make(ir.Set, b.words)
	for changed := true; changed; {
		changed = false
		for i := len(b.instructions) - 1; i >= 0; i-- {
			in := &b.instructions[i]
			clear(live)
			b.eachNext(in, func(pc int) { live.AddAll(b.liveAt(pc)) })
			if in.Op.IsStore() {
				live.Remove(in.Index)
			} else if in.Op.IsLoad() || in.Op == classfile.OpIinc {
				live.Add(in.Index)
			}
			b.eachHandler(in, func(pc int) { live.AddAll(b.liveAt(pc)) })
			if known := b.liveAt(in.PC); !slices.Equal(known, live) {
				copy(known, live)
				changed = b.hasLoops || len(b.Handlers) > 0
			}
		}
	}
}

func (b *bytecode) eachNext(in *classfile.Instruction, visit func(pc int)) {
	if in.Op.IsBranch() || in.Op.IsSwitch() {
		for target := range in.Targets() {
			visit(target)
		}
	}
	if in.Op.FallsThrough() && in.Next() < len(b.Bytecode) {
		visit(in.Next())
	}
}

func (b *bytecode) eachHandler(in *classfile.Instruction, visit func(pc int)) {
	for _, handler := range b.Handlers {
		if handler.Covers(in.PC) {
			visit(handler.Handler)
		}
	}
}
