package zlib

import "encoding/binary"

func (z *Inflater) copyStored() bool {
	n := copy(z.out[z.written:], z.in[z.read:min(z.read+z.length, len(z.in))])
	z.read, z.written, z.length = z.read+n, z.written+n, z.length-n
	return z.length == 0 && z.goTo(blockHeader)
}

// advanceInBlock is the careful way through a compressed block, which can stop anywhere.
func (z *Inflater) advanceInBlock() bool {
	switch z.step {
	case nextSymbol:
		z.decodeFast()
		return z.readSymbol(&z.literals) && z.dispatchSymbol()
	case literalByte:
		if z.written == len(z.out) {
			return false
		}
		z.out[z.written] = byte(z.symbol.value())
		z.written++
		return z.goTo(nextSymbol)
	case lengthBits:
		return z.readExtra(&z.length) && z.goTo(nextDistance)
	case nextDistance:
		if !z.readSymbol(&z.distances) {
			return false
		}
		if z.symbol&rangeEntry == 0 {
			return z.fail("invalid distance code")
		}
		return z.goTo(distanceBits)
	case distanceBits:
		return z.readExtra(&z.distance) && z.goTo(matchBytes)
	default:
		return z.copyMatch()
	}
}

func (z *Inflater) readSymbol(t *table) (ok bool) {
	z.symbol, ok = z.peek(t)
	z.take(z.symbol.length())
	return ok
}

func (z *Inflater) dispatchSymbol() bool {
	switch {
	case z.symbol&literalEntry != 0:
		return z.goTo(literalByte)
	case z.symbol&rangeEntry != 0:
		return z.goTo(lengthBits)
	case z.symbol&endEntry != 0:
		return z.goTo(blockHeader)
	}
	return z.fail("invalid literal/length code")
}

func (z *Inflater) readExtra(into *int) bool {
	if !z.need(z.symbol.extra()) {
		return false
	}
	*into = z.symbol.value() + z.take(z.symbol.extra())
	return true
}

func (z *Inflater) copyMatch() bool {
	switch {
	case z.written == len(z.out):
		return false
	case z.distance > z.written+len(z.history):
		return z.fail("invalid distance too far back")
	}
	n := min(z.length, len(z.out)-z.written)
	z.copyBack(z.written, z.distance, n)
	z.written, z.length = z.written+n, z.length-n
	return z.length == 0 && z.goTo(nextSymbol)
}

// copyBack repeats earlier output. A match may overlap itself, and may begin in an earlier call.
func (z *Inflater) copyBack(at, distance, length int) {
	end := at + length
	if distance > at {
		at += copy(z.out[at:end], z.history[len(z.history)-(distance-at):])
	}
	for from := at - distance; at < end; {
		at += copy(z.out[at:end], z.out[from:at])
	}
}

// decodeFast does nearly all the work. It keeps enough bits at hand for a whole match, and leaves
// whatever is unusual to the careful way: the ends of buffers and blocks, and damage.
func (z *Inflater) decodeFast() {
	in, out, literals, distances := z.in, z.out, z.literals, z.distances
	read, written, bits, count := z.read, z.written, z.bits, z.bitCount
	for read+8 <= len(in) && written < len(out) {
		bits |= binary.LittleEndian.Uint64(in[read:]) << (count & 63)
		read, count = read+int(63-count)>>3, count|56

		e := literals.lookup(bits)
		if e&literalEntry != 0 {
			out[written] = byte(e.value())
			written, bits, count = written+1, bits>>e.length(), count-e.length()
			continue
		}
		rest := bits >> e.length()
		length := e.value() + int(rest&mask(e.extra()))
		rest >>= e.extra()
		d := distances.lookup(rest)
		rest >>= d.length()
		distance := d.value() + int(rest&mask(d.extra()))
		if e&d&rangeEntry == 0 || length > len(out)-written || distance > written+len(z.history) {
			break
		}
		if distance <= written && distance >= length {
			copy(out[written:written+length], out[written-distance:])
		} else {
			z.copyBack(written, distance, length)
		}
		written, bits, count = written+length, rest>>d.extra(), count-e.length()-e.extra()-d.length()-d.extra()
	}
	unused := min(int(count/8), read-z.read)
	count -= uint(8 * unused)
	z.read, z.written, z.bits, z.bitCount = read-unused, written, bits&mask(count), count
}
