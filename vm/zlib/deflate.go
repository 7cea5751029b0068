package zlib

import (
	"errors"
	"slices"
)

// Flush says how much a [Deflater] must give out. The numbers are those of java.util.zip.Deflater.
type Flush int

// The ways to flush.
const (
	NoFlush   Flush = 0
	SyncFlush Flush = 2 // all input so far can be inflated from the output
	FullFlush Flush = 3 // and nothing later refers back to it
	Finish    Flush = 4

	// A flush does nothing after an equal or stronger one, so these keep that order.
	blockFlush  Flush = 1 // end the block, wherever in a byte that is
	interrupted Flush = -1
	unstarted   Flush = -2
)

// Strategy says which matches are used. The numbers are those of java.util.zip.Deflater.
type Strategy int

// The strategies.
const (
	DefaultStrategy Strategy = iota
	Filtered                 // no short matches
	HuffmanOnly              // none
)

// DefaultLevel stands for level 6. Level 0 only stores, and 9 searches hardest.
const DefaultLevel = -1

// Misuses of a [Deflater].
var (
	ErrParameter = errors.New("no such compression level or strategy")
	ErrFinishing = errors.New("the stream is being finished")
)

type phase uint8

const (
	beforeHeader phase = iota
	compressing
	afterLastBlock
	afterTrailer
)

// outcome is why a compression method returned.
type outcome uint8

const (
	needsMore outcome = iota // input or room
	flushed
	finishing // the last block is written, but may not all be out
	complete
)

// Deflater compresses one stream.
type Deflater struct {
	raw       bool
	level     int
	strategy  Strategy
	phase     phase
	lastFlush Flush
	adler     uint32

	window
	block   block
	pending bitWriter

	in, out []byte // what is left of those of the call under way
}

// NewDeflater returns a deflater for the zlib format or, if raw, for bare deflate data.
func NewDeflater(level int, strategy Strategy, raw bool) (*Deflater, error) {
	z := &Deflater{raw: raw}
	z.Reset()
	if _, _, err := z.SetParams(level, strategy, nil, nil); err != nil {
		return nil, err
	}
	return z, nil
}

// Reset readies z for a new stream, with the same level and strategy.
func (z *Deflater) Reset() {
	*z = Deflater{raw: z.raw, level: z.level, strategy: z.strategy, lastFlush: unstarted, adler: 1}
	z.found.length, z.toBeat = noMatch, noMatch
}

// Clone returns an independent copy, of some 200 KB.
func (z *Deflater) Clone() *Deflater {
	clone := *z
	clone.block.tokens, clone.pending.bytes = slices.Clone(z.block.tokens), slices.Clone(z.pending.bytes)
	return &clone
}

// Adler is the checksum of the input so far or, before any, of the dictionary.
func (z *Deflater) Adler() uint32 { return z.adler }

// SetDictionary supplies text that matches may reach back into.
func (z *Deflater) SetDictionary(dictionary []byte) error {
	if !z.raw && z.phase != beforeHeader || z.ahead != 0 {
		return ErrDictionary
	}
	if !z.raw {
		z.adler = adler32(z.adler, dictionary)
	}
	if len(dictionary) >= windowSize {
		if dictionary = dictionary[len(dictionary)-windowSize:]; z.raw {
			z.forget()
		}
	}
	z.preload(dictionary)
	return nil
}

// SetParams changes level and strategy. If that changes the method, it must first compress all
// input the old way; applied is false if out was too small for that, and the caller tries again.
func (z *Deflater) SetParams(level int, strategy Strategy, in, out []byte) (result Result, applied bool, err error) {
	if level == DefaultLevel {
		level = 6
	}
	if level < 0 || level > 9 || strategy < DefaultStrategy || strategy > HuffmanOnly {
		return Result{}, false, ErrParameter
	}
	if (strategy != z.strategy || effortAt(level).method != effortAt(z.level).method) && z.lastFlush != unstarted {
		result, err = z.Deflate(in, out, blockFlush)
		if err != nil || result.Read < len(in) || z.position+z.ahead != z.blockStart {
			return result, false, err
		}
	}
	if z.level == 0 && level != 0 {
		z.catchUpHash()
	}
	z.level, z.strategy = level, strategy
	return result, true, nil
}

// Deflate goes on until it needs more input or more room, or has flushed. It keeps neither slice.
func (z *Deflater) Deflate(in, out []byte, flush Flush) (Result, error) {
	if z.phase >= afterLastBlock && flush != Finish {
		return Result{}, ErrFinishing
	}
	if len(out) == 0 {
		return Result{}, nil
	}
	z.in, z.out = in, out
	finished := z.run(flush)
	result := Result{Read: len(in) - len(z.in), Written: len(out) - len(z.out), Finished: finished}
	z.in, z.out = nil, nil
	return result, nil
}

func (z *Deflater) run(flush Flush) (finished bool) {
	repeated := len(z.in) == 0 && flush <= z.lastFlush && flush != Finish
	z.lastFlush = flush
	if len(z.pending.bytes) > 0 {
		if z.drain(); z.outOfRoom() {
			return false
		}
	} else if repeated {
		return false
	}
	if z.phase == beforeHeader && !z.writeHeader() {
		return false
	}
	if z.phase == compressing && (len(z.in) > 0 || z.ahead > 0 || flush != NoFlush) && !z.compress(flush) {
		return false
	}
	return flush == Finish && len(z.in) == 0 && z.writeTrailer()
}

// compress reports whether it has done all that flush asks for.
func (z *Deflater) compress(flush Flush) bool {
	var result outcome
	switch effort := effortAt(z.level); {
	case effort.method == storing:
		result = z.store(flush)
	case z.strategy == HuffmanOnly:
		result = z.compressLiterals(flush)
	case effort.method == greedy:
		result = z.compressGreedily(flush, effort)
	default:
		result = z.compressLazily(flush, effort)
	}
	if result >= finishing {
		z.phase = afterLastBlock
	}
	if result == flushed {
		if flush != blockFlush {
			z.pending.storedHeader(0, false) // an empty block, which ends on a byte
		}
		if flush == FullFlush {
			z.forget()
		}
		z.drain()
	}
	return result == complete || !z.outOfRoom() && result == flushed
}

// outOfRoom also notes that the next call is no mere repetition.
func (z *Deflater) outOfRoom() bool {
	if len(z.out) == 0 {
		z.lastFlush = interrupted
	}
	return len(z.out) == 0
}

// writeHeader reports whether all of it is out.
func (z *Deflater) writeHeader() bool {
	if z.phase = compressing; z.raw {
		return true
	}
	header := uint32(0x7800) // deflate, with a window of 32 KB
	for _, threshold := range [...]int{2, 6, 7} {
		if z.level >= threshold && z.strategy != HuffmanOnly {
			header += 1 << 6 // a hint of the level
		}
	}
	if z.position != 0 {
		header |= hasDictionary
	}
	z.pending.bigEndian(header+31-header%31, 2)
	if z.position != 0 {
		z.pending.bigEndian(z.adler, 4)
	}
	z.adler = 1
	z.drain()
	return len(z.pending.bytes) == 0 || !z.outOfRoom()
}

// writeTrailer reports whether all of it is out.
func (z *Deflater) writeTrailer() bool {
	if z.phase != afterTrailer && !z.raw {
		z.pending.bigEndian(z.adler, 4)
		z.drain()
	}
	z.phase = afterTrailer
	return len(z.pending.bytes) == 0
}

func (z *Deflater) drain() {
	z.pending.spill()
	n := copy(z.out, z.pending.bytes)
	z.out, z.pending.bytes = z.out[n:], z.pending.bytes[n:]
}

// consume takes up to n bytes of input.
func (z *Deflater) consume(n int) []byte {
	data := z.in[:min(n, len(z.in))]
	if z.in = z.in[len(data):]; !z.raw {
		z.adler = adler32(z.adler, data)
	}
	return data
}
