package ir

import (
	"iter"
	"math/bits"
)

// Set is a set of small numbers, such as IDs or locals, with one bit for each.
type Set []uint64

// Has reports whether n is in the set.
func (s Set) Has(n int) bool { return s[n/64]>>(n%64)&1 != 0 }

// Add puts n in.
func (s Set) Add(n int) { s[n/64] |= 1 << (n % 64) }

// Remove takes n out.
func (s Set) Remove(n int) { s[n/64] &^= 1 << (n % 64) }

// AddAll puts in all of another set, which must be no longer.
func (s Set) AddAll(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// Members yields the numbers in order.
func (s Set) Members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
