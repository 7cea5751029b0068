package passes

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/loader"
)

// Redundant load elimination remembers what each field and element holds, from the last load or
// store of it, until something may have changed that.
//
//	StoreField x v1 v2; v3 = LoadField x v1    becomes    StoreField x v1 v2; v3 = Copy v2
func eliminateLoads(c *Compilation) {
	atEnd := make([][]known, len(c.Graph.Blocks))
	for _, b := range c.Graph.Blocks {
		memory := knownAtStart(b, atEnd)
		for _, v := range b.Values {
			memory = c.trackMemory(v, memory)
		}
		atEnd[b.Index] = memory
	}
}

// region is a part of memory that no access to another can touch: one field of all objects, or
// the elements of all arrays of one kind.
type region struct {
	field    *loader.Field
	elements classfile.Kind
}

// location is a place in a region. A static field needs neither object nor index.
type location struct {
	region
	object, index *ir.Value
}

// known says what a location holds.
type known struct {
	location
	value *ir.Value
}

// mostKnown bounds what is remembered, and so the time that the pass takes.
const mostKnown = 48

func isLoad(op ir.Op) bool { return op == ir.LoadField || op == ir.LoadStatic || op == ir.LoadElement }
func isStore(op ir.Op) bool {
	return op == ir.StoreField || op == ir.StoreStatic || op == ir.StoreElement
}

func locationOf(access *ir.Value) location {
	switch access.Op {
	case ir.LoadElement, ir.StoreElement:
		return location{region{elements: access.Code.ElementKind()}, access.Args[0].Root(), access.Arg(1)}
	case ir.LoadField, ir.StoreField:
		return location{region: region{field: access.Field}, object: access.Args[0].Root()}
	default:
		return location{region: region{field: access.Field}}
	}
}

// compareIndexes says whether two indexes are surely the same, or surely not.
func compareIndexes(i, j *ir.Value) (same, different bool) {
	if i == j {
		return true, false
	}
	m, isKnown := i.Integer()
	n, known := j.Integer()
	return isKnown && known && m == n, isKnown && known && m != n
}

func (l location) is(other location) bool {
	if l.region != other.region || l.object != other.object {
		return false
	}
	same, _ := compareIndexes(l.index, other.index)
	return same
}

func (l location) mayBe(other location) bool {
	if l.region != other.region || l.object != other.object && (areDistinct(l.object, other.object) || areDistinct(other.object, l.object)) {
		return false
	}
	_, different := compareIndexes(l.index, other.index)
	return !different
}

// writesOf lists the regions that a loop stores to, and says whether it may change any other.
func writesOf(loop *ir.Loop) (regions []region, anything bool) {
	for _, b := range loop.Blocks {
		for _, v := range b.Values {
			if v.IsBarrier() {
				return nil, true
			}
			if isStore(v.Op) {
				regions = append(regions, locationOf(v).region)
			}
		}
	}
	return regions, false
}

func knownAtStart(b *ir.Block, atEnd [][]known) []known {
	if len(b.Preds) == 0 {
		return nil
	}
	memory := slices.Clone(atEnd[b.Preds[0].Index])
	if b.IsHeader() {
		written, anything := writesOf(b.Loop)
		return slices.DeleteFunc(memory, func(k known) bool { return anything || slices.Contains(written, k.region) })
	}
	for _, pred := range b.Preds[1:] {
		memory = slices.DeleteFunc(memory, func(k known) bool { return !slices.Contains(atEnd[pred.Index], k) })
	}
	return memory
}

func (c *Compilation) trackMemory(v *ir.Value, memory []known) []known {
	if v.IsBarrier() {
		return nil
	}
	if !isLoad(v.Op) && !isStore(v.Op) {
		return memory
	}
	here, value := locationOf(v), v
	if isStore(v.Op) {
		memory, value = slices.DeleteFunc(memory, func(k known) bool { return k.mayBe(here) }), v.Arg(len(v.Args)-1)
		if v.Code == classfile.OpBastore {
			return memory // a boolean array would keep only the lowest bit
		}
	} else if i := slices.IndexFunc(memory, func(k known) bool { return k.is(here) }); i >= 0 {
		c.remark("loads", v, true, "its value is known from an earlier load or store")
		v.Become(ir.Copy, memory[i].value)
		return memory
	}
	return append(memory[max(0, len(memory)-mostKnown):], known{here, value})
}
