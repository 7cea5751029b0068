package zlib

import "slices"

// node is a symbol, or two nodes joined.
type node struct{ count, depth, parent, bits int }

// forest is a binary heap of the nodes that have no parent yet. Many codes are equally short, and
// which one comes out depends on how ties fall in this heap, so container/heap cannot stand in.
type forest struct {
	nodes []node
	roots []int
}

func (f *forest) notAbove(a, b int) bool {
	x, y := &f.nodes[a], &f.nodes[b]
	return x.count < y.count || x.count == y.count && x.depth <= y.depth
}

func (f *forest) sink(at int) {
	for child := 2*at + 1; child < len(f.roots); at, child = child, 2*child+1 {
		if child+1 < len(f.roots) && f.notAbove(f.roots[child+1], f.roots[child]) {
			child++
		}
		if f.notAbove(f.roots[at], f.roots[child]) {
			return
		}
		f.roots[at], f.roots[child] = f.roots[child], f.roots[at]
	}
}

// join builds the tree, and returns all nodes but its root, rarest first.
func (f *forest) join() (order []int) {
	for at := len(f.roots)/2 - 1; at >= 0; at-- {
		f.sink(at)
	}
	for last := len(f.roots) - 1; last > 0; last-- {
		a := f.roots[0]
		f.roots[0], f.roots = f.roots[last], f.roots[:last]
		f.sink(0)
		b, parent := f.roots[0], len(f.nodes)
		f.nodes = append(f.nodes, node{count: f.nodes[a].count + f.nodes[b].count, depth: max(f.nodes[a].depth, f.nodes[b].depth) + 1})
		f.nodes[a].parent, f.nodes[b].parent, f.roots[0] = parent, parent, parent
		f.sink(0)
		order = append(order, a, b)
	}
	return order
}

// huffmanLengths gives the length of each symbol's word, up to the last symbol that has one.
func huffmanLengths(counts []int, limit int) []uint8 {
	f, highest := forest{nodes: make([]node, len(counts), 2*len(counts))}, -1
	for symbol, count := range counts {
		if count > 0 {
			f.nodes[symbol].count, f.roots, highest = count, append(f.roots, symbol), symbol
		}
	}
	for len(f.roots) < 2 { // Old decoders want at least two words.
		filler := 0
		if highest < 2 {
			highest++
			filler = highest
		}
		f.nodes[filler].count, f.roots = 1, append(f.roots, filler)
	}

	order, lengths := f.join(), make([]uint8, highest+1)
	overflow := 0
	for _, id := range slices.Backward(order) {
		n := &f.nodes[id]
		if n.bits = f.nodes[n.parent].bits + 1; n.bits > limit {
			n.bits = limit
			overflow++
		}
		if id < len(counts) {
			lengths[id] = uint8(n.bits)
		}
	}
	if overflow > 0 {
		rebalance(lengths, slices.DeleteFunc(order, func(id int) bool { return id >= len(counts) }), limit, overflow)
	}
	return lengths
}

// rebalance makes room for words that were cut to the limit, by lengthening shorter ones.
func rebalance(lengths []uint8, rarestFirst []int, limit, overflow int) {
	var words [maxCodeBits + 1]int
	for _, length := range lengths {
		words[length]++
	}
	for ; overflow > 0; overflow -= 2 {
		length := limit - 1
		for words[length] == 0 {
			length--
		}
		words[length]--
		words[length+1] += 2
		words[limit]--
	}
	length := limit
	for _, symbol := range rarestFirst {
		for words[length] == 0 {
			length--
		}
		lengths[symbol] = uint8(length)
		words[length]--
	}
}
