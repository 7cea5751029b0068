package heap

import "jvmscope/vm/memory"

// Collection is one run of the collector, which marks what is reachable and then slides it down
// over the gaps. Sliding keeps objects in order of age, so old ones stay where they are and
// checkpoints go on sharing their pages.
//
// The VM calls Mark on each root, then Trace, then Compact.
type Collection struct {
	heap      *Heap
	first     Ref // the reference that bit 0 of the marks stands for
	clearSoft bool
	unscanned []Ref
	// discovered holds the Reference objects whose referents were not followed.
	discovered []Ref
}

// BeginCollection starts a collection. Soft references count as strong unless clearSoft is set.
func (h *Heap) BeginCollection(clearSoft bool) *Collection {
	h.marks.reset(uint32(h.Used() >> 3))
	return &Collection{heap: h, first: refAt(h.Start), clearSoft: clearSoft}
}

// IsLive reports whether an object has been marked.
func (c *Collection) IsLive(object Ref) bool { return c.heap.marks.has(uint32(object - c.first)) }

// Mark notes that an object, which may be null, is reachable.
func (c *Collection) Mark(object Ref) {
	if object == 0 || c.IsLive(object) {
		return
	}
	c.heap.marks.setRange(uint32(object-c.first), uint32(c.heap.SizeOf(object)>>3))
	c.unscanned = append(c.unscanned, object)
}

// Trace marks all that the marked objects reach and decides the fate of weak references.
// markImplied marks what only the VM's own tables lead to, given what IsLive so far.
// Trace returns the Reference objects that Java code must now be told about.
func (c *Collection) Trace(markImplied func()) (pending []Ref) {
	c.drain(markImplied)
	// The order is that of the package documentation of java.lang.ref.
	pending = c.clearDead(pending, SoftReference, WeakReference)
	pending = c.reviveForFinalizers(pending)
	c.drain(markImplied)
	return c.clearDead(pending, SoftReference, WeakReference, PhantomReference)
}

func (c *Collection) drain(markImplied func()) {
	for len(c.unscanned) > 0 {
		for n := len(c.unscanned); n > 0; n = len(c.unscanned) {
			object := c.unscanned[n-1]
			c.unscanned = c.unscanned[:n-1]
			c.scan(object)
		}
		markImplied()
	}
}

func (c *Collection) scan(object Ref) {
	h := c.heap
	record := h.RecordOf(object)
	if record.Unloadable {
		c.Mark(record.Mirror)
	}
	skipped := uint32(0)
	switch record.Kind {
	case PrimitiveArray:
	case ReferenceArray:
		for _, element := range Elements[Ref](h, object) {
			c.Mark(element)
		}
	case Mirror:
		h.visitStatics(object, func(ref *Ref) { c.Mark(*ref) })
	case SoftReference, WeakReference, FinalReference, PhantomReference:
		if c.isWeak(object, record.Kind) {
			c.discovered = append(c.discovered, object)
			skipped = h.References.Referent
		}
	case Instance:
	}
	for _, offset := range record.Refs.In(h.space) {
		if offset != skipped {
			c.Mark(*Field[Ref](h, object, offset))
		}
	}
}

func (h *Heap) visitStatics(mirror Ref, visit func(*Ref)) {
	record := h.Record(h.Mirrored(mirror))
	for _, offset := range record.StaticRefs.In(h.space) {
		visit(Field[Ref](h, mirror, offset))
	}
	for cell := record.Cells; cell != 0; cell = h.Cell(cell).Next {
		visit(&h.Cell(cell).Ref)
	}
}

func (c *Collection) referent(reference Ref) *Ref {
	return Field[Ref](c.heap, reference, c.heap.References.Referent)
}

// isWeak reports whether a Reference does not keep its referent alive in this collection.
func (c *Collection) isWeak(reference Ref, kind Kind) bool {
	switch {
	case *c.referent(reference) == 0:
		return false
	case kind == SoftReference:
		return c.clearSoft
	case kind == FinalReference:
		return *Field[Ref](c.heap, reference, c.heap.References.Next) == 0
	default:
		return true
	}
}

func (c *Collection) hasDeadReferent(reference Ref) bool {
	referent := *c.referent(reference)
	return referent != 0 && !c.IsLive(referent)
}

func (c *Collection) clearDead(pending []Ref, kinds ...Kind) []Ref {
	for _, kind := range kinds {
		for _, reference := range c.discovered {
			if c.heap.RecordOf(reference).Kind == kind && c.hasDeadReferent(reference) {
				*c.referent(reference) = 0
				pending = append(pending, reference)
			}
		}
	}
	return pending
}

// reviveForFinalizers keeps dead objects alive until their finalizers have run. Pointing next
// at itself marks a FinalReference as spent, so that this happens once.
func (c *Collection) reviveForFinalizers(pending []Ref) []Ref {
	for _, reference := range c.discovered {
		if c.heap.RecordOf(reference).Kind == FinalReference && c.hasDeadReferent(reference) {
			*Field[Ref](c.heap, reference, c.heap.References.Next) = reference
			c.Mark(*c.referent(reference))
			pending = append(pending, reference)
		}
	}
	return pending
}

// Compact moves the live objects together. visitRoots must pass its argument every reference
// outside the heap, exactly once each, and all of them must be null or live.
func (c *Collection) Compact(visitRoots func(forward func(*Ref))) {
	h := c.heap
	liveWords := h.marks.sum()
	visitRoots(c.forward)
	for word, found := h.marks.nextSet(0); found; word, found = h.marks.nextSet(word) {
		object := c.first + Ref(word)
		size := h.SizeOf(object)
		c.forwardFields(object)
		if moved := c.first + Ref(h.marks.rank(word)); moved != object {
			copy(h.space.Bytes(moved.Addr(), int(size)), h.space.Bytes(object.Addr(), int(size)))
		}
		word += uint32(size >> 3)
	}
	h.Shrink(h.Start + memory.Addr(liveWords)<<3)
}

func (c *Collection) forward(ref *Ref) {
	if *ref != 0 {
		*ref = c.first + Ref(c.heap.marks.rank(uint32(*ref-c.first)))
	}
}

func (c *Collection) forwardFields(object Ref) {
	h := c.heap
	record := h.RecordOf(object)
	if record.Kind == ReferenceArray {
		elements := Elements[Ref](h, object)
		for i := range elements {
			c.forward(&elements[i])
		}
	}
	if record.Kind == Mirror {
		h.visitStatics(object, c.forward)
	}
	for _, offset := range record.Refs.In(h.space) {
		c.forward(Field[Ref](h, object, offset))
	}
}
