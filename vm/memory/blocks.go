package memory

import (
	"maps"
	"math/bits"
	"slices"
)

// Blocks hands out and takes back pieces of a Region, as malloc and free do. Its books are kept
// outside guest memory, where a stray Unsafe write cannot reach them.
type Blocks struct {
	sizes map[Addr]Addr   // of the blocks in use, by address
	free  map[Addr][]Addr // by size
}

// Allocate returns a block of at least size bytes, whose contents are arbitrary.
func (b *Blocks) Allocate(region *Region, size Addr) (Addr, error) {
	if size > region.End-region.Start {
		return 0, ErrFull
	}
	if b.sizes == nil {
		b.sizes, b.free = map[Addr]Addr{}, map[Addr][]Addr{}
	}
	size = sizeClass(size)
	var address Addr
	if list := b.free[size]; len(list) > 0 {
		address, b.free[size] = list[len(list)-1], list[:len(list)-1]
	} else {
		var err error
		if address, err = region.Take(size); err != nil {
			return 0, err
		}
	}
	b.sizes[address] = size
	return address, nil
}

// Size is the usable size of the block at address, or 0 if there is none.
func (b *Blocks) Size(address Addr) Addr { return b.sizes[address] }

// Free takes a block back, and reports whether there was one at address.
func (b *Blocks) Free(address Addr) bool {
	size, ok := b.sizes[address]
	if ok {
		delete(b.sizes, address)
		b.free[size] = append(b.free[size], address)
	}
	return ok
}

// Clone copies the books.
func (b *Blocks) Clone() Blocks {
	clone := Blocks{sizes: maps.Clone(b.sizes), free: maps.Clone(b.free)}
	for size, list := range clone.free {
		clone.free[size] = slices.Clone(list)
	}
	return clone
}

// sizeClass rounds up by at most a quarter, so that freed blocks fit later requests.
func sizeClass(size Addr) Addr {
	const smallest = 16
	size = max(size, smallest)
	return AlignUp(size, max(smallest, Addr(1)<<(bits.Len64(uint64(size))-3)))
}
