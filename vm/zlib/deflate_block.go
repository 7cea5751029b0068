package zlib

const maxTokens = 1<<14 - 1

// token is a match or, with distance 0, a literal byte.
type token struct{ distance, value uint16 }

// block collects tokens, and counts their symbols.
type block struct {
	tokens    []token
	literals  [literalSymbols]int
	distances [distanceSymbols]int
}

func (b *block) full() bool { return len(b.tokens) == maxTokens }

func (b *block) addLiteral(value byte) {
	b.tokens = append(b.tokens, token{value: uint16(value)})
	b.literals[value]++
}

func (b *block) addMatch(length, distance int) {
	b.tokens = append(b.tokens, token{uint16(distance), uint16(length)})
	b.literals[lengthSymbol(length)]++
	b.distances[distanceSymbol(distance)]++
}

// writeTo writes the block in the shortest of the three ways, and empties it. text is nil if it can no longer be stored.
func (b *block) writeTo(w *bitWriter, text []byte, last bool) {
	b.literals[endOfBlock] = 1
	literals, distances := huffmanLengths(b.literals[:], maxCodeBits), huffmanLengths(b.distances[:], maxCodeBits)
	header := newDynamicHeader(literals, distances)
	fixedLiterals, fixedDistances := fixedLengths()
	dynamicSize := (3 + header.bits() + b.bits(literals, distances) + 7) / 8
	fixedSize := (3 + b.bits(fixedLiterals[:], fixedDistances[:]) + 7) / 8
	switch {
	case text != nil && len(text)+4 <= min(dynamicSize, fixedSize):
		w.stored(text, last)
	case fixedSize <= dynamicSize:
		w.blockHeader(fixedBlock, last)
		b.writeTokens(w, fixedLiterals[:], fixedDistances[:])
	default:
		w.blockHeader(dynamicBlock, last)
		header.writeTo(w)
		b.writeTokens(w, literals, distances)
	}
	if last {
		w.align()
	}
	*b = block{tokens: b.tokens[:0]}
}

// bits is the size of the tokens under codes of these lengths.
func (b *block) bits(literals, distances []uint8) int {
	return codedBits(b.literals[:], literals, lengthRange) + codedBits(b.distances[:], distances, distanceRange)
}

func codedBits(counts []int, lengths []uint8, rangeOf func(symbol int) (int, uint)) int {
	total := 0
	for symbol, count := range counts {
		if count > 0 {
			_, extra := rangeOf(symbol)
			total += count * (int(lengths[symbol]) + int(extra))
		}
	}
	return total
}

func (b *block) writeTokens(w *bitWriter, literalLengths, distanceLengths []uint8) {
	var literals, distances code
	literals.assign(literalLengths)
	distances.assign(distanceLengths)
	for _, t := range b.tokens {
		if t.distance == 0 {
			w.symbol(&literals, int(t.value))
		} else {
			w.ranged(&literals, lengthSymbol(int(t.value)), int(t.value), lengthRange)
			w.ranged(&distances, distanceSymbol(int(t.distance)), int(t.distance), distanceRange)
		}
	}
	w.symbol(&literals, endOfBlock)
}

// dynamicHeader describes a block's two codes (RFC 1951 §3.2.7).
type dynamicHeader struct {
	literals, distances, headers int // how many lengths of each code are sent
	runs                         []run
	counts                       [headerSymbols]int
	lengths                      [headerSymbols]uint8
}

// run is a length, or a symbol for repetition with its count.
type run struct{ symbol, times int }

func newDynamicHeader(literals, distances []uint8) *dynamicHeader {
	h := &dynamicHeader{literals: len(literals), distances: len(distances), headers: headerSymbols}
	h.addLengths(literals)
	h.addLengths(distances)
	copy(h.lengths[:], huffmanLengths(h.counts[:], maxHeaderBits))
	for h.headers > 4 && h.lengths[headerOrder[h.headers-1]] == 0 {
		h.headers--
	}
	return h
}

func (h *dynamicHeader) addLengths(lengths []uint8) {
	for at := 0; at < len(lengths); {
		length, longest := lengths[at], 138
		spelled := 0 // a repetition needs something to repeat
		if length != 0 {
			if at == 0 || lengths[at-1] != length {
				spelled = 1
			}
			longest = 6 + spelled
		}
		times := 1
		for times < longest && at+times < len(lengths) && lengths[at+times] == length {
			times++
		}
		if at += times; times < 3+spelled {
			spelled = times
		}
		for range spelled {
			h.add(int(length), 0)
		}
		switch times -= spelled; {
		case times == 0:
		case length != 0:
			h.add(repeatPrevious, times)
		case times <= 10:
			h.add(repeatZero, times)
		default:
			h.add(repeatZeroLong, times)
		}
	}
}

func (h *dynamicHeader) add(symbol, times int) {
	h.runs = append(h.runs, run{symbol, times})
	h.counts[symbol]++
}

func (h *dynamicHeader) bits() int {
	return 5 + 5 + 4 + 3*h.headers + codedBits(h.counts[:], h.lengths[:], repeatRange)
}

func (h *dynamicHeader) writeTo(w *bitWriter) {
	w.write(h.literals-firstLength, 5)
	w.write(h.distances-1, 5)
	w.write(h.headers-4, 4)
	for i := range h.headers {
		w.write(int(h.lengths[headerOrder[i]]), 3)
	}
	var c code
	c.assign(h.lengths[:])
	for _, r := range h.runs {
		w.ranged(&c, r.symbol, r.times, repeatRange)
	}
}
