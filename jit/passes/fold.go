package passes

import (
	"slices"

	cf "jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/vm"
	"jvmscope/vm/interp"
)

// Folding computes now what would come out the same every time: arithmetic on constants, tests
// whose answer is known, and loads of fields that will never change.
//
//	v1 = Const 6; v2 = Const 7; v3 = imul v1 v2    becomes    v3 = Const 42
func fold(c *Compilation) {
	for reshaped := true; reshaped; c.tidy() {
		reshaped = false
		for v := range c.Graph.Values() {
			if v.Op == ir.If || v.Op == ir.Switch {
				reshaped = c.foldBranch(v) || reshaped
			} else {
				c.simplify(v)
			}
		}
		reshaped = reshaped || c.threadJumps()
	}
}

// simplified folds a Value ahead of the fold pass, for a pass that needs to know now.
func (c *Compilation) simplified(v *ir.Value) *ir.Value {
	if v = v.Resolved(); c.isOn("fold") && (v.Op == ir.CheckCast || v.Op == ir.Cast || v.Op == ir.LoadField || v.Op == ir.LoadElement || v.Op == ir.GetClass) {
		c.simplified(v.Args[0])
	}
	if c.isOn("fold") {
		c.simplify(v)
	}
	return v.Resolved()
}

// simplify folds one Value in place, if its arguments allow.
func (c *Compilation) simplify(v *ir.Value) {
	switch v.Op {
	case ir.Arithmetic:
		c.foldArithmetic(v)
	case ir.Reinterpret:
		if x := v.Arg(0); x.Op == ir.Const {
			c.foldTo(v, x.Bits, "its operand is a constant")
		}
	case ir.Phi:
		c.foldPhi(v)
	case ir.LoadStatic, ir.LoadField, ir.LoadElement:
		c.foldLoad(v)
	case ir.CheckCast, ir.InstanceOf, ir.HasClass, ir.GetClass, ir.StoreElement:
		c.foldTypeTest(v)
	case ir.ArrayLength:
		if array := v.Args[0].Root(); array.Op == ir.NewArray {
			c.foldToCopy(v, array.Args[0], "the array is made here")
		} else if length, known := c.lengthOf(array); known {
			c.foldTo(v, uint64(length), "the array is a constant")
		}
	case ir.BoundsCheck:
		length, isKnown := c.lengthOf(v.Args[0].Root())
		if index, known := v.Args[1].Integer(); known && isKnown && index >= 0 && index < length {
			c.remark("fold", v, true, "index and length are constants")
			v.Remove()
		}
	case ir.NullCheck:
		if v.Args[0].IsNonNull() {
			c.remark("fold", v, true, "the object is new or a constant")
			v.Remove()
		}
	default:
	}
}

func (c *Compilation) foldTo(v *ir.Value, bits uint64, reason string) {
	c.remark("fold", v, true, reason)
	c.becomeConstant(v, bits)
}

func (c *Compilation) foldToCopy(v, same *ir.Value, reason string) {
	c.remark("fold", v, true, reason)
	v.Become(ir.Copy, same)
}

func (c *Compilation) lengthOf(array *ir.Value) (length int64, known bool) {
	if array.Op == ir.NewArray {
		return array.Args[0].Integer()
	}
	if object := constantObject(array); object != 0 && array.Class.IsArray() {
		return int64(c.machine.Length(object)), true
	}
	return 0, false
}

func (c *Compilation) foldArithmetic(v *ir.Value) {
	x, y := v.Arg(0), v.Arg(len(v.Args)-1)
	if x.Op == ir.Const && y.Op == ir.Const {
		if result, ok := interp.Evaluate(interp.Operation(v.Code), x.Bits, y.Bits); ok {
			c.foldTo(v, result, "its operands are constants")
		}
		return
	}
	if len(v.Args) == 1 || v.Type != ir.Int && v.Type != ir.Long {
		return
	}
	// Each int operation is followed by the same for longs.
	op := v.Code
	if v.Type == ir.Long {
		op--
	}
	if x.Op == ir.Const && slices.Contains([]cf.Opcode{cf.OpIadd, cf.OpImul, cf.OpIand, cf.OpIor, cf.OpIxor}, op) {
		x, y, v.Args[0], v.Args[1] = y, x, y, x
	}
	n, known := y.Integer()
	switch {
	case x == y && (op == cf.OpIsub || op == cf.OpIxor), known && n == 0 && (op == cf.OpImul || op == cf.OpIand):
		c.foldTo(v, 0, "it is always zero")
	case !known:
	case n == 0 && slices.Contains([]cf.Opcode{cf.OpIadd, cf.OpIsub, cf.OpIor, cf.OpIxor, cf.OpIshl, cf.OpIshr, cf.OpIushr}, op),
		n == 1 && (op == cf.OpImul || op == cf.OpIdiv), n == -1 && op == cf.OpIand:
		c.foldToCopy(v, x, "it changes nothing")
	case n != 0 && v.State != nil:
		v.State, v.Catches, v.Failure = nil, nil, ir.Failure{} // a division that cannot fail
	}
}

// foldPhi folds a Phi of equal constants, once all its paths are known.
func (c *Compilation) foldPhi(phi *ir.Value) {
	if c.pass != "fold" || len(phi.Args) == 0 {
		return
	}
	first := phi.Arg(0)
	if first.Op == ir.Const && !slices.ContainsFunc(phi.Args, func(arg *ir.Value) bool { return arg.Resolved().Op != ir.Const || arg.Resolved().Bits != first.Bits }) {
		c.foldTo(phi, first.Bits, "it is the same on every path")
	}
}

func (c *Compilation) foldTypeTest(v *ir.Value) {
	const reason = "the object's class is known"
	object := v.Args[0]
	class, exact := object.KnownClass()
	isOne := class != nil && v.Class != nil && class.IsSubtypeOf(v.Class)
	switch {
	case v.Op == ir.StoreElement:
		c.foldStoreCheck(v, class, exact)
	case v.Op == ir.CheckCast && (isOne || object.IsNull()):
		c.foldToCopy(v, object, reason)
	case v.Op == ir.InstanceOf && isOne && object.IsNonNull():
		c.foldTo(v, 1, reason)
	case v.Op == ir.InstanceOf && (exact && !isOne || object.IsNull()):
		c.foldTo(v, 0, reason)
	case v.Op == ir.HasClass && exact:
		c.foldTo(v, uint64(vm.BoolValue(class == v.Class)), reason)
	case v.Op == ir.GetClass && exact:
		c.foldTo(v, uint64(c.machine.MirrorOf(class)), reason)
	}
}

// decide says which way a comparison goes, if that is known.
func decide(holds interp.Condition, x, y *ir.Value) (taken, known bool) {
	x, y = x.Root(), y.Root()
	switch {
	case x == y:
		return holds.Holds(0, 0), true
	case x.Op == ir.Const && y.Op == ir.Const:
		return holds.Holds(int64(int32(x.Bits)), int64(int32(y.Bits))), true
	case x.Type == ir.Ref && (areDistinct(x, y) || areDistinct(y, x)):
		return holds == interp.NotEqual, true
	default:
		return false, false
	}
}

// areDistinct reports whether two different roots are surely not the same object.
func areDistinct(x, y *ir.Value) bool {
	return x.NonNull && y.IsNull() || x.IsAllocation() && (y.IsAllocation() || y.Op == ir.Const || y.Op == ir.Param)
}

func (c *Compilation) foldBranch(v *ir.Value) bool {
	succs := v.Block.Succs
	var way *ir.Block
	if v.Op == ir.If {
		if taken, known := decide(v.Condition, v.Args[0], v.Args[1]); known {
			way = succs[1-vm.BoolValue(taken)]
		}
	} else if key, known := v.Args[0].Integer(); known {
		way = succs[len(succs)-1]
		if i := slices.IndexFunc(v.Keys, func(k ir.SwitchKey) bool { return int64(k.Key) == key }); i >= 0 {
			way = succs[v.Keys[i].Successor]
		}
	}
	if way != nil {
		c.remark("fold", v, true, "it always goes one way")
		c.Graph.KeepOnly(v.Block, way)
	}
	return way != nil
}
