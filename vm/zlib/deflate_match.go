package zlib

type method uint8

const (
	storing method = iota
	greedy         // takes the first match
	lazy           // first sees whether the next position has a longer one
)

// effort is what a level means.
type effort struct {
	method method
	good   int // with a match this long in hand, try a quarter as hard
	settle int // lazy: keep a match this long without looking on; greedy: do not index inside a longer one
	enough int // end a search at a match this long
	tries  int // positions to look at in one search
}

func effortAt(level int) effort {
	return [...]effort{
		{method: storing},
		{greedy, 4, 4, 8, 4},
		{greedy, 4, 5, 16, 8},
		{greedy, 4, 6, 32, 32},
		{lazy, 4, 4, 16, 16},
		{lazy, 8, 16, 32, 32},
		{lazy, 8, 16, 128, 128},
		{lazy, 8, 32, 128, 256},
		{lazy, 32, 128, 258, 1024},
		{lazy, 32, 258, 258, 4096},
	}[level]
}

// fill reports whether there is text to compress: as much as wanted or, when flushing, any.
func (z *Deflater) fill(wanted int, flush Flush) bool {
	if z.ahead >= wanted {
		return true
	}
	for more := true; more; more = z.ahead < minAhead && len(z.in) > 0 {
		z.append(z.consume(z.room()))
	}
	return z.ahead >= wanted || z.ahead > 0 && flush != NoFlush
}

func (z *Deflater) compressLiterals(flush Flush) outcome {
	for z.fill(1, flush) {
		z.block.addLiteral(z.text[z.position])
		z.found = match{}
		if z.skip(1); z.block.full() && !z.endBlock(false) {
			return needsMore
		}
	}
	return z.endInput(flush, 0)
}

func (z *Deflater) compressGreedily(flush Flush, effort effort) outcome {
	for z.fill(minAhead, flush) {
		if start := z.candidate(); start != 0 {
			z.found = z.search(start, &effort)
		}
		length := 1
		if z.found.length < minMatch {
			z.block.addLiteral(z.text[z.position])
		} else {
			z.block.addMatch(z.found.length, z.position-z.found.start)
			length, z.found = z.found.length, match{}
		}
		if length <= effort.settle && z.ahead-length >= minMatch {
			z.indexWithin(length)
		}
		if z.skip(length); z.block.full() && !z.endBlock(false) {
			return needsMore
		}
	}
	return z.endInput(flush, minMatch-1)
}

func (z *Deflater) compressLazily(flush Flush, effort effort) outcome {
	for z.fill(minAhead, flush) {
		earlier := z.found
		z.toBeat, z.found = earlier.length, match{length: noMatch}
		if start := z.candidate(); start != 0 && earlier.length < effort.settle {
			z.found = z.worthwhile(z.search(start, &effort))
		}
		if earlier.length >= minMatch && z.found.length <= earlier.length {
			z.block.addMatch(earlier.length, z.position-1-earlier.start)
			z.indexWithin(earlier.length - 1)
			z.skip(earlier.length - 1)
			z.toBeat, z.found, z.deferred = 0, match{length: noMatch}, false
			if z.block.full() && !z.endBlock(false) {
				return needsMore
			}
			continue
		}
		room := true
		if z.deferred {
			if z.block.addLiteral(z.text[z.position-1]); z.block.full() {
				z.endBlock(false)
			}
			room = len(z.out) > 0
		}
		z.skip(1)
		if z.deferred = true; !room {
			return needsMore
		}
	}
	if z.deferred && flush != NoFlush {
		z.block.addLiteral(z.text[z.position-1])
		z.deferred = false
	}
	return z.endInput(flush, minMatch-1)
}

// worthwhile drops a match that would cost more than its literals.
func (z *Deflater) worthwhile(m match) match {
	const tooFar, shortestFiltered = 4096, 6
	if m.length == minMatch && z.position-m.start > tooFar || z.strategy == Filtered && m.length < shortestFiltered {
		return match{length: noMatch}
	}
	return m
}

// indexWithin indexes the rest of the next length positions, as far as three bytes are known.
func (z *Deflater) indexWithin(length int) {
	for offset := 1; offset < length && offset <= z.ahead-minMatch; offset++ {
		z.index(z.position + offset)
	}
}

// endInput ends the block, if flush asks for that. That many last bytes have not been indexed.
func (z *Deflater) endInput(flush Flush, unindexed int) outcome {
	if flush == NoFlush {
		return needsMore
	}
	z.unindexed = min(z.position, unindexed)
	switch {
	case flush == Finish && z.endBlock(true):
		return complete
	case flush == Finish:
		return finishing
	case len(z.block.tokens) > 0 && !z.endBlock(false):
		return needsMore
	}
	return flushed
}

// endBlock writes the block, and reports whether there is room for more.
func (z *Deflater) endBlock(last bool) bool {
	var text []byte
	if z.blockStart >= 0 {
		text = z.text[z.blockStart:z.position]
	}
	z.block.writeTo(&z.pending, text, last)
	z.blockStart = z.position
	z.drain()
	return len(z.out) > 0
}
