package zlib

import (
	"encoding/binary"
	"math/bits"
)

const (
	minAhead    = maxMatch + minMatch + 1 // to search at one position and the next
	maxDistance = windowSize - minAhead
	hashSize    = 1 << 15
)

// window is the text around the position being compressed, with an index of where each three
// bytes occurred. When the position nears the end, the upper half slides down.
type window struct {
	text       [2 * windowSize]byte
	position   int
	ahead      int // bytes from the position on
	blockStart int // negative once it has slid out
	unindexed  int // bytes before the position that wait for enough successors to be hashed
	owedSlides int // of the index, while level 0 neglects it

	latest   [hashSize]uint16   // the last position with each hash; 0 is none
	previous [windowSize]uint16 // for each position, the one before it with the same hash

	found    match // the best at the last position searched
	toBeat   int   // the length that a search must exceed
	deferred bool  // that position is not yet coded, in case the next has a longer match
}

// match is none if it is shorter than minMatch. Mostly none has the length noMatch, but zlib leaves 0
// behind in places, which after a change of level makes searches compare the byte before a match
// too. The same is done here, for the same output.
type match struct{ start, length int }

const noMatch = minMatch - 1

// index enters a position, and returns the last one before it with the same hash.
func (w *window) index(position int) int {
	hash := (int(w.text[position])<<10 ^ int(w.text[position+1])<<5 ^ int(w.text[position+2])) & (hashSize - 1)
	before := w.latest[hash]
	w.previous[position&(windowSize-1)], w.latest[hash] = before, uint16(position)
	return int(before)
}

// room is what can be appended, after sliding if that is due.
func (w *window) room() int {
	if w.position >= windowSize+maxDistance {
		w.slideText()
		w.slideIndex()
	}
	return len(w.text) - w.position - w.ahead
}

func (w *window) append(data []byte) {
	w.ahead += copy(w.text[w.position+w.ahead:], data)
	for ; len(data) > 0 && w.unindexed > 0 && w.unindexed+w.ahead >= minMatch; w.unindexed-- {
		w.index(w.position - w.unindexed)
	}
}

func (w *window) slideText() {
	copy(w.text[:], w.text[windowSize:w.position+w.ahead])
	w.position -= windowSize
	w.blockStart -= windowSize
	w.found.start -= windowSize
	w.unindexed = min(w.unindexed, w.position)
}

func (w *window) slideIndex() {
	for _, positions := range [][]uint16{w.latest[:], w.previous[:]} {
		for i, position := range positions {
			positions[i] = max(position, windowSize) - windowSize
		}
	}
}

func (w *window) catchUpHash() {
	if w.owedSlides == 1 {
		w.slideIndex()
	} else if w.owedSlides > 1 {
		clear(w.latest[:])
	}
	w.owedSlides = 0
}

// forget makes sure that nothing refers back. All text must have been coded.
func (w *window) forget() {
	clear(w.latest[:])
	w.position, w.blockStart, w.unindexed = 0, 0, 0
}

// preload passes over text without coding it.
func (w *window) preload(text []byte) {
	for {
		n := min(w.room(), len(text))
		w.append(text[:n])
		if text = text[n:]; w.ahead < minMatch {
			break
		}
		for ; w.ahead >= minMatch; w.skip(1) {
			w.index(w.position)
		}
	}
	w.unindexed = w.ahead
	w.skip(w.ahead)
	w.blockStart, w.found.length, w.toBeat, w.deferred = w.position, noMatch, noMatch, false
}

func (w *window) skip(n int) { w.position, w.ahead = w.position+n, w.ahead-n }

// candidate indexes the position, and returns where a match may start, or 0.
func (w *window) candidate() int {
	if w.ahead < minMatch {
		return 0
	}
	if start := w.index(w.position); w.position-start <= maxDistance {
		return start
	}
	return 0
}

// search follows the chain from start, for a match longer than toBeat. Without one it returns that length.
func (w *window) search(start int, effort *effort) match {
	toBeat, here := w.toBeat, w.text[w.position:w.position+min(maxMatch, w.ahead)]
	tries, enough, limit := effort.tries, min(effort.enough, len(here)), max(w.position-maxDistance, 0)
	if toBeat >= effort.good {
		tries /= 4
	}
	best := match{length: toBeat}
	for ; toBeat < len(here); tries-- {
		if w.text[start+toBeat] == here[toBeat] && w.text[start+toBeat-1] == w.text[w.position+toBeat-1] {
			if length := commonPrefix(here, w.text[start:]); length > max(toBeat, noMatch) {
				if best, toBeat = (match{start, length}), length; length >= enough {
					break
				}
			}
		}
		if start = int(w.previous[start&(windowSize-1)]); start <= limit || tries == 1 {
			break
		}
	}
	return best
}

func commonPrefix(a, b []byte) int {
	n := 0
	for ; n+8 <= len(a); n += 8 {
		if difference := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
