package passes

import (
	"iter"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/vm/interp"
)

// Range-check elimination removes a bounds check where the index is known to be neither negative
// nor as large as the length, as in the usual loops over an array, upward or downward.
//
//	for (int i = 0; i < a.length; i++) sum += a[i];    needs no    BoundsCheck a i
func eliminateRangeChecks(c *Compilation) {
	for v := range c.Graph.Values() {
		if v.Op != ir.BoundsCheck {
			continue
		}
		switch array, index := v.Args[0].Root(), v.Arg(1); {
		case !isAtLeastZero(index, v.Block):
			c.remark("range-checks", v, false, "the index may be negative")
		case !isBelowLength(index, array, v.Block):
			c.remark("range-checks", v, false, "the index may reach the length")
		default:
			c.remark("range-checks", v, true, "the index is always within the array")
			v.Remove()
		}
	}
}

// factsAbout yields what the branches on the way to a block have shown, with x on the left.
func factsAbout(x *ir.Value, b *ir.Block) iter.Seq[fact] {
	return func(yield func(fact) bool) {
		for ; b != nil; b = b.Dominator {
			f, ok := factAt(b)
			if ok && f.y == x {
				f = fact{f.y, f.x, f.holds.Swapped()}
			}
			if ok && f.x == x && !yield(f) {
				return
			}
		}
	}
}

// offsetOf splits x + 1 or x - 1, and the like, into x and the constant.
func offsetOf(v *ir.Value) (base *ir.Value, offset int64) {
	if v.Op == ir.Arithmetic && (v.Code == classfile.OpIadd || v.Code == classfile.OpIsub) {
		if n, known := v.Args[1].Integer(); known && v.Code == classfile.OpIadd {
			return v.Arg(0), n
		} else if known {
			return v.Arg(0), -n
		}
	}
	return v, 0
}

// countsBy reports whether a loop's Phi only ever moves by step, and never so far as to wrap around.
func countsBy(phi *ir.Value, step int64) bool {
	if phi.Op != ir.Phi || !phi.Block.IsHeader() {
		return false
	}
	for i := 1; i < len(phi.Args); i++ {
		base, offset := offsetOf(phi.Arg(i))
		isBounded := false
		for f := range factsAbout(phi, phi.Block.Preds[i]) {
			bound, known := f.y.Integer()
			isBounded = isBounded || step > 0 && f.holds == interp.Less ||
				step < 0 && (f.holds == interp.Greater || f.holds == interp.GreaterOrEqual && known && bound >= 0)
		}
		if base != phi || offset != step || !isBounded {
			return false
		}
	}
	return true
}

func isAtLeastZero(v *ir.Value, b *ir.Block) bool {
	if n, known := v.Integer(); known {
		return n >= 0
	}
	for f := range factsAbout(v, b) {
		if n, known := f.y.Integer(); known && (f.holds == interp.GreaterOrEqual && n >= 0 || f.holds == interp.Greater && n >= -1) {
			return true
		}
	}
	return v.Op == ir.ArrayLength || countsBy(v, 1) && isAtLeastZero(v.Arg(0), v.Block.Preds[0])
}

func isLengthOf(v, array *ir.Value) bool {
	return v.Op == ir.ArrayLength && v.Args[0].Root() == array || array.Op == ir.NewArray && array.Arg(0) == v
}

func isBelowLength(v, array *ir.Value, b *ir.Block) bool {
	if base, offset := offsetOf(v); offset == -1 && isLengthOf(base, array) {
		return true
	}
	for f := range factsAbout(v, b) {
		if f.holds == interp.Less && isLengthOf(f.y, array) {
			return true
		}
	}
	return countsBy(v, -1) && isBelowLength(v.Arg(0), array, v.Block.Preds[0])
}
