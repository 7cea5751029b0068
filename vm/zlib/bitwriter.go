package zlib

import "encoding/binary"

// bitWriter holds output until the caller has room for it. Bits go in lowest first.
type bitWriter struct {
	bytes []byte
	bits  uint64
	count uint
}

func (w *bitWriter) write(value int, n uint) {
	w.bits |= uint64(value) << w.count
	if w.count += n; w.count >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.bits))
		w.bits, w.count = w.bits>>32, w.count-32
	}
}

// spill moves all whole bytes out of bits.
func (w *bitWriter) spill() {
	for ; w.count >= 8; w.count -= 8 {
		w.bytes, w.bits = append(w.bytes, byte(w.bits)), w.bits>>8
	}
}

func (w *bitWriter) align() {
	w.write(0, -w.count%8)
	w.spill()
}

func (w *bitWriter) bigEndian(value uint32, size int) {
	for size--; size >= 0; size-- {
		w.write(int(value>>(8*size)&0xff), 8)
	}
}

func (w *bitWriter) symbol(c *code, symbol int) {
	w.write(int(c.words[symbol]), uint(c.lengths[symbol]))
}

// ranged writes a symbol, and the extra bits that pick value from its range.
func (w *bitWriter) ranged(c *code, symbol, value int, rangeOf func(symbol int) (int, uint)) {
	base, extra := rangeOf(symbol)
	w.symbol(c, symbol)
	w.write(value-base, extra)
}

func (w *bitWriter) blockHeader(blockType int, last bool) {
	if blockType <<= 1; last {
		blockType |= 1
	}
	w.write(blockType, 3)
}

func (w *bitWriter) storedHeaderSize() int { return int(w.count+3+7)/8 + 4 }

func (w *bitWriter) storedHeader(length int, last bool) {
	w.blockHeader(storedBlock, last)
	w.align()
	w.write(length&0xffff, 16)
	w.write(^length&0xffff, 16)
}

func (w *bitWriter) stored(text []byte, last bool) {
	w.storedHeader(len(text), last)
	w.bytes = append(w.bytes, text...)
}
