package passes

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/loader"
)

// Scalar replacement does away with an object that does not escape: each of its fields becomes a
// plain Value, as if it were a local variable. Nothing is put on the stack. The States note what
// the fields hold, so that a deoptimization can make the object after all.
//
//	v1 = New Point; StoreField x v1 v0; v2 = LoadField x v1    becomes    v1 = Virtual Point; v2 = Copy v0
func replaceScalars(c *Compilation) {
	r := replacer{Compilation: c, objects: map[*ir.Value]*replaced{}}
	r.choose()
	if c.scalarsReplaced = len(r.order) > 0; c.scalarsReplaced {
		r.rewrite()
	}
}

// mostElements is the longest array that is replaced, as HotSpot has it.
const mostElements = 64

// replaced is an allocation whose fields are variables number first and on.
type replaced struct {
	allocation *ir.Value
	fields     []*loader.Field
	kinds      []classfile.Kind
	first      int
	// varies says which fields are stored outside the allocation's block, and so may need phis.
	varies, isLoaded []bool
	holders          []holder
	obstacle         string
}

// holder is a field of a candidate in which another candidate is stored.
type holder struct {
	object *replaced
	field  int
}

type replacer struct {
	*Compilation
	objects   map[*ir.Value]*replaced
	order     []*replaced
	variables int
}

func (r *replacer) candidate(v *ir.Value) *replaced {
	object := &replaced{allocation: v}
	if v.Op == ir.New {
		for class := range v.Class.Lineage() {
			for i := range class.Fields {
				if field := &class.Fields[i]; !field.IsStatic() {
					object.fields, object.kinds = append(object.fields, field), append(object.kinds, field.Kind)
				}
			}
		}
	} else if length, known := r.lengthOf(v); !known || length < 0 || length > mostElements || v.Class.Component.Kind == classfile.Boolean {
		object.obstacle = "it is not a short array of known length"
	} else {
		object.kinds = slices.Repeat([]classfile.Kind{v.Class.Component.Kind}, int(length))
	}
	object.varies, object.isLoaded = make([]bool, len(object.kinds)), make([]bool, len(object.kinds))
	return object
}

// fieldOf says which field of a candidate a Value loads or stores, or -1.
func (r *replacer) fieldOf(access *ir.Value) (*replaced, int) {
	if !isLoad(access.Op) && !isStore(access.Op) || len(access.Args) == 0 || access.Op == ir.StoreStatic {
		return nil, -1
	}
	object := r.objects[access.Args[0].Root()]
	if object == nil || access.State != nil {
		return nil, -1
	}
	if access.Field != nil {
		return object, slices.Index(object.fields, access.Field)
	}
	index, known := access.Args[1].Integer()
	if !known || object.fields != nil || index < 0 || int(index) >= len(object.kinds) || object.kinds[index] != access.Code.ElementKind() {
		return nil, -1
	}
	return object, int(index)
}

// choose keeps the allocations that are only read, written, or stored in one another.
func (r *replacer) choose() {
	for v := range r.Graph.Values() {
		if node := r.escapes[v]; (v.Op == ir.New || v.Op == ir.NewArray) && node != nil && node.escape == NoEscape {
			r.objects[v] = r.candidate(v)
			r.order = append(r.order, r.objects[v])
		}
	}
	for v := range r.Graph.Values() {
		r.noteUses(v)
	}
	for changed := true; changed; {
		changed = false
		for _, object := range r.order {
			if object.obstacle == "" && slices.ContainsFunc(object.holders, holder.needsObject) {
				object.obstacle, changed = "it is stored in another object", true
			}
		}
	}
	r.order = slices.DeleteFunc(r.order, func(object *replaced) bool {
		remark := &r.Remarks[r.escapeRemarks[object.allocation.ID]]
		if remark.Done = object.obstacle == ""; !remark.Done {
			remark.Reason += ", but " + object.obstacle
			delete(r.objects, object.allocation)
			return true
		}
		object.first, r.variables = r.variables, r.variables+len(object.kinds)
		return false
	})
}

func (h holder) needsObject() bool {
	return h.object.obstacle != "" || h.object.isLoaded[h.field] || h.object.varies[h.field]
}

func (r *replacer) noteUses(v *ir.Value) {
	owner, field := r.fieldOf(v)
	if field >= 0 {
		owner.isLoaded[field] = owner.isLoaded[field] || isLoad(v.Op)
		owner.varies[field] = owner.varies[field] || isStore(v.Op) && v.Block != owner.allocation.Block
	}
	for i, arg := range v.Args {
		switch object := r.objects[arg.Root()]; {
		case object == nil || v.Op == ir.Copy || v.Op == ir.Cast || field >= 0 && i == 0:
		case field >= 0:
			object.holders = append(object.holders, holder{owner, field})
		case v.Op == ir.Phi:
			object.obstacle = "it meets other values where paths join"
		case v.Op == ir.Lock || v.Op == ir.Unlock:
			object.obstacle = "it is locked"
		default:
			object.obstacle = v.Op.String() + " needs the object itself"
		}
	}
}

// rewrite follows the value of each field through the blocks, as building does for locals.
func (r *replacer) rewrite() {
	atEnd := make([][]*ir.Value, len(r.Graph.Blocks))
	loopPhis := map[*ir.Block][]*ir.Value{}
	for _, b := range r.Graph.Blocks {
		values := r.join(b, atEnd)
		if b.IsHeader() {
			loopPhis[b] = slices.Clone(values)
		}
		for _, v := range b.Values {
			r.rewriteValue(v, values)
		}
		atEnd[b.Index] = values
	}
	for header, phis := range loopPhis {
		for i, phi := range phis {
			if phi != nil && phi.Op == ir.Phi && phi.Block == header && len(phi.Args) < len(header.Preds) {
				for _, latch := range header.Preds[1:] {
					phi.Args = append(phi.Args, atEnd[latch.Index][i])
				}
			}
		}
	}
}

func (r *replacer) join(b *ir.Block, atEnd [][]*ir.Value) []*ir.Value {
	values := make([]*ir.Value, r.variables)
	for _, object := range r.order {
		if home := object.allocation.Block; home == b || !home.Dominates(b) {
			continue
		}
		for field, kind := range object.kinds {
			i := object.first + field
			values[i] = atEnd[b.Preds[0].Index][i]
			if !object.varies[field] || len(b.Preds) == 1 {
				continue
			}
			values[i] = r.insertBefore(b.Values[0], ir.Phi, kind.OnStack())
			for _, pred := range b.Preds {
				if pred.Index < b.Index {
					values[i].Args = append(values[i].Args, atEnd[pred.Index][i])
				}
			}
		}
	}
	return values
}

func (r *replacer) rewriteValue(v *ir.Value, values []*ir.Value) {
	if object := r.objects[v]; object != nil {
		for field, kind := range object.kinds {
			values[object.first+field] = r.insertBefore(v, ir.Const, kind.OnStack())
		}
		v.Op, v.Args, v.State, v.Catches = ir.Virtual, nil, nil, nil
		return
	}
	switch object, field := r.fieldOf(v); {
	case field >= 0 && isLoad(v.Op):
		v.Become(ir.Copy, values[object.first+field])
	case field >= 0:
		values[object.first+field] = v.Args[len(v.Args)-1]
		v.Remove()
	case v.State != nil:
		r.describeObjects(v, values)
	}
}

// describeObjects adds to a Value's State the removed objects that it leads to.
func (r *replacer) describeObjects(v *ir.Value, values []*ir.Value) {
	var found []ir.Object
	var describe func(reference *ir.Value)
	describe = func(reference *ir.Value) {
		object := r.objects[reference.Root()]
		if object == nil || slices.ContainsFunc(found, func(o ir.Object) bool { return o.Allocation == object.allocation }) {
			return
		}
		fields := slices.Clone(values[object.first:][:len(object.kinds)])
		found = append(found, ir.Object{Allocation: object.allocation, Values: fields, Fields: object.fields})
		for _, field := range fields {
			describe(field)
		}
	}
	for use := range v.State.Uses() {
		if (*use).Type == ir.Ref {
			describe(*use)
		}
	}
	if found != nil {
		v.State = v.State.Clone()
		v.State.Objects = append(v.State.Objects, found...)
	}
}
