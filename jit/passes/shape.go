package passes

import "slices"

// shape is the order in which to build a method's blocks, and where its loops are.
//
// Code that is entered in the middle of nested loops would have loops with two entries, which no
// pass can deal with. So the rest of each round that is under way is built as a copy of its own,
// which leads to the whole loop at its usual entry:
//
//	for (i…) { A; for (j…) B; C }    entered at B becomes    for (j…) B; C; for (i…) { A; for (j…) B; C }
type shape struct {
	code *bytecode
	// order has each block before all that it leads to, but for back edges.
	order []spot
	// latches holds, for the header of each loop, the blocks that jump back to it.
	latches map[spot][]spot
	// underWay holds the loops around the entry, outermost first.
	underWay []bytecodeLoop
}

// spot is a block, by its first pc. rounds counts how many of the loops under way it still finishes.
type spot struct {
	pc, rounds int
}

type bytecodeLoop struct {
	header int
	blocks map[int]bool
}

func (b *bytecode) shapeFrom(entry int) *shape {
	s := &shape{code: b}
	s.search(spot{})
	if entry != 0 {
		s.underWay = s.loopsAround(entry)
		s.search(s.next(spot{rounds: len(s.underWay)}, entry))
	}
	return s
}

// next is the block that a jump to a pc leads to. Leaving a loop, or reaching its header, ends
// the round that was under way.
func (s *shape) next(from spot, pc int) spot {
	for i, loop := range s.underWay[:from.rounds] {
		if pc == loop.header || !loop.blocks[pc] {
			return spot{pc, i}
		}
	}
	return spot{pc, from.rounds}
}

// eachSuccessor visits the pcs that a block can go on at, its handlers' first.
func (b *bytecode) eachSuccessor(start int, visit func(pc int)) {
	for i := int(b.indexAt[start]); ; i++ {
		in := &b.instructions[i]
		b.eachHandler(in, visit)
		if b.startsBlock[i+1] || !in.Op.FallsThrough() {
			b.eachNext(in, visit)
			return
		}
	}
}

// search goes depth first. An edge to a block that it is still within is a back edge.
func (s *shape) search(entry spot) {
	s.order, s.latches = nil, map[spot][]spot{}
	isWithin := map[spot]bool{} // has an entry for each block that has been met
	var visit func(block spot)
	visit = func(block spot) {
		isWithin[block] = true
		s.code.eachSuccessor(block.pc, func(pc int) {
			to := s.next(block, pc)
			if within, met := isWithin[to]; !met {
				visit(to)
			} else if within {
				s.latches[to] = append(s.latches[to], block)
			}
		})
		isWithin[block], s.order = false, append(s.order, block)
	}
	visit(entry)
	slices.Reverse(s.order)
}

// loopsAround finds the loops of the method that a block is part of, outermost first.
func (s *shape) loopsAround(pc int) []bytecodeLoop {
	predecessors := map[int][]int{}
	for _, block := range s.order {
		s.code.eachSuccessor(block.pc, func(to int) { predecessors[to] = append(predecessors[to], block.pc) })
	}
	var around []bytecodeLoop
	for _, header := range s.order {
		loop := bytecodeLoop{header.pc, map[int]bool{header.pc: true}}
		var include func(pc int)
		include = func(pc int) {
			if !loop.blocks[pc] {
				loop.blocks[pc] = true
				for _, predecessor := range predecessors[pc] {
					include(predecessor)
				}
			}
		}
		for _, latch := range s.latches[header] {
			include(latch.pc)
		}
		if s.latches[header] != nil && loop.blocks[pc] {
			around = append(around, loop)
		}
	}
	return around
}
