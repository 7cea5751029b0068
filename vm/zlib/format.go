package zlib

import "math/bits"

// A stream is a series of blocks. A compressed block is Huffman codes for literal bytes and for
// matches, each a length and a distance back into the last 32 KB.
const (
	windowSize = 32 << 10
	minMatch   = 3
	maxMatch   = 258
	maxStored  = 0xffff

	endOfBlock      = 256
	firstLength     = 257
	literalSymbols  = 286 // bytes, endOfBlock, lengths
	distanceSymbols = 30
	maxCodeBits     = 15

	hasDictionary = 0x20 // in the zlib header
)

// The types of block.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// A dynamic block opens with the lengths of its codes, themselves coded, with three symbols for runs.
const (
	repeatPrevious = 16
	repeatZero     = 17
	repeatZeroLong = 18
	headerSymbols  = 19
	maxHeaderBits  = 7
	headerOrder    = "\x10\x11\x12\x00\x08\x07\x09\x06\x0a\x05\x0b\x04\x0c\x03\x0d\x02\x0e\x01\x0f"
)

// Each of the next three gives the least value that a symbol stands for, and how many extra bits add to it.

func repeatRange(symbol int) (base int, extra uint) {
	switch symbol {
	case repeatPrevious:
		return 3, 2
	case repeatZero:
		return 3, 3
	case repeatZeroLong:
		return 11, 7
	}
	return 0, 0
}

func lengthRange(symbol int) (base int, extra uint) {
	switch n := symbol - firstLength; {
	case n < 8:
		return minMatch + n, 0
	case symbol == literalSymbols-1:
		return maxMatch, 0
	default:
		extra = uint(n/4 - 1)
		return minMatch + (4+n%4)<<extra, extra
	}
}

func distanceRange(symbol int) (base int, extra uint) {
	if symbol < 4 {
		return 1 + symbol, 0
	}
	extra = uint(symbol/2 - 1)
	return 1 + (2+symbol%2)<<extra, extra
}

func lengthSymbol(length int) int {
	if length == maxMatch {
		return literalSymbols - 1
	}
	extra := max(bits.Len(uint(length-minMatch))-3, 0)
	return firstLength + 4*extra + (length-minMatch)>>extra
}

func distanceSymbol(distance int) int {
	extra := max(bits.Len(uint(distance-1))-2, 0)
	return 2*extra + (distance-1)>>extra
}

// fixedLengths are the code lengths of a fixed block. Each code has two symbols that must not occur.
func fixedLengths() (literal [literalSymbols + 2]uint8, distance [distanceSymbols + 2]uint8) {
	for symbol := range literal {
		switch {
		case symbol < 144 || symbol >= 280:
			literal[symbol] = 8
		case symbol < 256:
			literal[symbol] = 9
		default:
			literal[symbol] = 7
		}
	}
	for symbol := range distance {
		distance[symbol] = 5
	}
	return literal, distance
}

// code is a Huffman code. The stream takes the lowest bit first, so words are stored reversed.
type code struct {
	lengths []uint8
	words   [literalSymbols + 2]uint16
}

// assign gives each symbol its word (RFC 1951 §3.2.2). It returns the share of all words that is
// left over: positive for an incomplete code, negative if there are too few words to go round.
func (c *code) assign(lengths []uint8) (spare int) {
	var counts, next [maxCodeBits + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	for length := 1; length < maxCodeBits; length++ {
		next[length+1] = (next[length] + counts[length]) << 1
	}
	c.lengths = lengths
	for symbol, length := range lengths {
		if length != 0 {
			c.words[symbol] = bits.Reverse16(uint16(next[length])) >> (16 - length)
			next[length]++
		}
	}
	return 1<<maxCodeBits - next[maxCodeBits]
}

// adler32 continues a checksum, which starts at 1. That of hash/adler32 cannot be copied by value.
func adler32(sum uint32, data []byte) uint32 {
	const modulus, longestRun = 65521, 5552 // within a run, b cannot overflow
	a, b := sum&0xffff, sum>>16
	for len(data) > 0 {
		run := data[:min(len(data), longestRun)]
		for _, value := range run {
			a += uint32(value)
			b += a
		}
		a, b, data = a%modulus, b%modulus, data[len(run):]
	}
	return b<<16 | a
}

// Result says what one call did.
type Result struct {
	Read, Written   int
	Finished        bool // the stream has ended
	NeedsDictionary bool // an Inflater waits for SetDictionary
}

// DataError is damage in compressed data. Its text is zlib's, and the message of the DataFormatException.
type DataError string

func (e DataError) Error() string { return string(e) }
