package zlib

// blockCodes is the header of a dynamic block, as far as it has been read (RFC 1951 §3.2.7).
type blockCodes struct {
	literals, distances, headers int // how many lengths of each code there are
	have                         int
	lengths                      [literalSymbols + distanceSymbols]uint8
	table                        table
}

func (z *Inflater) readBlockHeader() bool {
	if z.lastBlock {
		z.take(z.bitCount % 8)
		if z.raw {
			return z.goTo(finished)
		}
		return z.goTo(trailer)
	}
	if !z.need(3) {
		return false
	}
	z.lastBlock = z.take(1) == 1
	switch z.take(2) {
	case storedBlock:
		z.take(z.bitCount % 8)
		return z.goTo(storedLength)
	case fixedBlock:
		z.literals, z.distances = fixedTables()
		return z.goTo(nextSymbol)
	case dynamicBlock:
		return z.goTo(codeCounts)
	}
	return z.fail("invalid block type")
}

func (z *Inflater) readStoredLength() bool {
	if z.length = z.take(16); z.length^z.take(16) != 0xffff {
		return z.fail("invalid stored block lengths")
	}
	return z.goTo(storedBytes)
}

func (z *Inflater) readCodeCounts() bool {
	z.header = blockCodes{literals: firstLength + z.take(5), distances: 1 + z.take(5), headers: 4 + z.take(4)}
	if z.header.literals > literalSymbols || z.header.distances > distanceSymbols {
		return z.fail("too many length or distance symbols")
	}
	return z.goTo(headerCode)
}

func (z *Inflater) readHeaderCode() bool {
	h := &z.header
	for ; h.have < h.headers; h.have++ {
		if !z.need(3) {
			return false
		}
		h.lengths[headerOrder[h.have]] = uint8(z.take(3))
	}
	var ok bool
	if h.table, ok = newTable(h.lengths[:headerSymbols], headerMeaning, 0); !ok {
		return z.fail("invalid code lengths set")
	}
	h.have = 0
	return z.goTo(codeLengths)
}

func (z *Inflater) readCodeLengths() bool {
	h := &z.header
	lengths := h.lengths[:h.literals+h.distances]
	for h.have < len(lengths) {
		e, ok := z.peek(&h.table)
		base, extra := repeatRange(e.value())
		if !ok || !z.need(e.length()+extra) {
			return false
		}
		z.take(e.length())
		length, times := uint8(0), base+z.take(extra)
		switch {
		case e.value() < repeatPrevious:
			length, times = uint8(e.value()), 1
		case h.have+times > len(lengths), e.value() == repeatPrevious && h.have == 0:
			return z.fail("invalid bit length repeat")
		case e.value() == repeatPrevious:
			length = lengths[h.have-1]
		}
		for range times {
			lengths[h.have] = length
			h.have++
		}
	}
	return z.buildTables(lengths[:h.literals], lengths[h.literals:])
}

func (z *Inflater) buildTables(literals, distances []uint8) bool {
	if literals[endOfBlock] == 0 {
		return z.fail("invalid code -- missing end-of-block")
	}
	var ok bool
	if z.literals, ok = newTable(literals, literalMeaning, 1); !ok {
		return z.fail("invalid literal/lengths set")
	}
	if z.distances, ok = newTable(distances, distanceMeaning, 1); !ok {
		return z.fail("invalid distances set")
	}
	return z.goTo(nextSymbol)
}
