package zlib

// store is level 0. Blocks are as long as the caller's buffers allow; input that would make
// a short one waits in the window.
func (z *Deflater) store(flush Flush) outcome {
	offered := z.in
	last := z.storeDirectly(flush)
	z.keepAsHistory(offered[:len(offered)-len(z.in)])
	switch {
	case last:
		return complete
	case flush != NoFlush && flush != Finish && len(z.in) == 0 && z.position == z.blockStart:
		return flushed
	}
	if len(z.in) > len(z.text)-z.position && z.blockStart >= windowSize {
		z.slideText()
		z.owedSlides++
	}
	z.pass(z.consume(len(z.text) - z.position))

	waiting, longest := z.position-z.blockStart, maxStored+1-z.pending.storedHeaderSize()
	if due := len(z.in) == 0 && flush != NoFlush && (waiting > 0 || flush == Finish); due || waiting >= windowSize {
		length := min(waiting, longest)
		last = flush == Finish && len(z.in) == 0 && length == waiting
		z.pending.stored(z.text[z.blockStart:][:length], last)
		z.blockStart += length
		z.drain()
	}
	if last {
		return finishing
	}
	return needsMore
}

// storeDirectly copies straight to the output, and reports whether it wrote the last block.
func (z *Deflater) storeDirectly(flush Flush) (last bool) {
	for !last {
		waiting := z.text[z.blockStart:z.position]
		all := len(waiting) + len(z.in)
		length := min(all, maxStored, len(z.out)-z.pending.storedHeaderSize())
		if due := length == all && flush != NoFlush && (length > 0 || flush == Finish); !due && length < windowSize {
			return false
		}
		last = flush == Finish && length == all
		z.pending.storedHeader(length, last)
		z.drain()
		n := copy(z.out[:length], waiting)
		copy(z.out[n:], z.consume(length-n))
		z.out, z.blockStart = z.out[length:], z.blockStart+n
	}
	return true
}

// keepAsHistory puts text that is already written into the window, in case the level changes.
func (w *window) keepAsHistory(text []byte) {
	switch {
	case len(text) == 0:
		return
	case len(text) >= windowSize:
		text, w.position, w.unindexed, w.owedSlides = text[len(text)-windowSize:], 0, 0, 2
	case len(text) >= len(w.text)-w.position:
		w.slideText()
		w.owedSlides++
	}
	w.pass(text)
	w.blockStart = w.position
}

// pass appends text and moves past it, without indexing it.
func (w *window) pass(text []byte) {
	w.position += copy(w.text[w.position:], text)
	w.unindexed = min(w.unindexed+len(text), windowSize)
}
