package zlib

import (
	"slices"
	"sync"
)

// table decodes a Huffman code with one look-up of the next rootBits bits, or two for a longer word.
type table struct {
	entries []entry
	root    uint
}

const rootBits = 10

// entry packs a value (16 bits), a kind (4), a count of extra bits (4) and the length of the word (8).
type entry uint32

const (
	literalEntry entry = 1 << (12 + iota) // the value is a byte, or a symbol of the header
	rangeEntry                            // the value is the base of a length or distance
	linkEntry                             // the value is where a second table starts, which the extra bits index
	endEntry
	invalidEntry entry = 0
)

func newEntry(kind entry, value int, extra uint) entry {
	return entry(value)<<16 | kind | entry(extra)<<8
}

func (e entry) value() int   { return int(e >> 16) }
func (e entry) extra() uint  { return uint(e >> 8 & 15) }
func (e entry) length() uint { return uint(e & 63) }

func headerMeaning(symbol int) entry { return newEntry(literalEntry, symbol, 0) }

func literalMeaning(symbol int) entry {
	switch {
	case symbol < endOfBlock:
		return newEntry(literalEntry, symbol, 0)
	case symbol == endOfBlock:
		return endEntry
	case symbol >= literalSymbols:
		return invalidEntry
	}
	base, extra := lengthRange(symbol)
	return newEntry(rangeEntry, base, extra)
}

func distanceMeaning(symbol int) entry {
	if symbol >= distanceSymbols {
		return invalidEntry
	}
	base, extra := distanceRange(symbol)
	return newEntry(rangeEntry, base, extra)
}

// newTable fails unless the code is complete, or has no word longer than tolerated.
// A table never changes, so clones share it.
func newTable(lengths []uint8, meaning func(symbol int) entry, tolerated uint) (table, bool) {
	var c code
	longest := uint(slices.Max(lengths))
	if spare := c.assign(lengths); spare < 0 || spare > 0 && longest > tolerated {
		return table{}, false
	}
	root := min(max(longest, 1), rootBits)
	entries := make([]entry, 1<<root)
	entries[0], entries[1] = invalidEntry|1, invalidEntry|1 // what a tolerated code leaves
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		word, step, target := int(c.words[symbol]), 1<<length, entries[:1<<root]
		if uint(length) > root {
			prefix, size := word&(1<<root-1), 1<<(longest-root)
			if entries[prefix]&linkEntry == 0 {
				entries[prefix] = newEntry(linkEntry, len(entries), longest-root)
				entries = append(entries, make([]entry, size)...)
			}
			word, step, target = word>>root, step>>root, entries[entries[prefix].value():][:size]
		}
		for e := meaning(symbol) | entry(length); word < len(target); word += step {
			target[word] = e
		}
	}
	return table{entries, root}, true
}

func (t *table) lookup(bits uint64) entry {
	e := t.entries[bits&mask(t.root)]
	if e&linkEntry != 0 {
		e = t.entries[e.value()+int(bits>>rootBits&mask(e.extra()))]
	}
	return e
}

func mask(bits uint) uint64 { return 1<<(bits&63) - 1 }

// fixedTables are constant, and built on first use.
var fixedTables = sync.OnceValues(func() (literals, distances table) {
	literalLengths, distanceLengths := fixedLengths()
	literals, _ = newTable(literalLengths[:], literalMeaning, 0)
	distances, _ = newTable(distanceLengths[:], distanceMeaning, 0)
	return literals, distances
})
