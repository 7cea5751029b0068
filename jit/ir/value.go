package ir

import (
	"jvmscope/classfile"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/interp"
)

// Type is the type of a Value: one of the five kinds that the operand stack knows, or Void.
type Type = classfile.Kind

// The types.
const (
	Void   = classfile.Void
	Int    = classfile.Int
	Long   = classfile.Long
	Float  = classfile.Float
	Double = classfile.Double
	Ref    = classfile.Reference
)

// Value is one operation and its result. Its ID stays the same through all passes.
type Value struct {
	ID    int
	Op    Op
	Type  Type
	Args  []*Value
	Block *Block
	At    Position

	Code      classfile.Opcode
	Condition interp.Condition
	Bits      uint64
	Class     *loader.Class
	Field     *loader.Field
	Keys      []SwitchKey
	Call      *Invocation

	// Exact says that an object's class is Class itself, and no subclass.
	Exact, NonNull bool
	// Stable counts the dimensions in which the elements of a constant array are constant too.
	Stable uint8
	// LocksElided marks an allocation whose locks have been removed.
	LocksElided bool

	// State is set if the thread can stop, throw or deoptimize here.
	State *State
	Failure
	// Catches names the handler behind each further successor of the Try that follows the Value.
	Catches []Handler
}

// Failure says what happens when a check fails.
type Failure struct {
	// Speculates says that it deoptimizes. Otherwise it throws.
	Speculates bool
	Reason     vm.Reason
}

// Handler names an entry of the exception table of a method that is compiled or inlined.
type Handler struct {
	Scope *Scope
	Index int
}

// SwitchKey sends one key of a Switch to a successor.
type SwitchKey struct {
	Key       int32
	Successor int
}

// Invocation holds the details of a Call.
type Invocation struct {
	Dispatch Dispatch
	// Method is the target of a Direct call, and the resolved method of the others.
	Method *loader.Method
	Named  *loader.Class
	// Required is an interface that a call ByReceiver must check the receiver for, if any.
	Required *loader.Class
}

// Dispatch says how a Call finds its target.
type Dispatch uint8

// The ways to dispatch.
const (
	Direct         Dispatch = iota
	ByReceiver              // through the vtable or the itable
	ByHandle                // MethodHandle.invokeBasic
	ByMember                // linkToStatic and linkToSpecial
	ByMemberOnward          // linkToVirtual and linkToInterface
)

// Scope is a method within a compilation: the compiled one, or one inlined call.
type Scope struct {
	Method *loader.Method
	Caller Position // its Scope is nil for the compiled method
	Depth  int
}

// Position is the bytecode that a Value comes from.
type Position struct {
	Scope *Scope
	PC    int
}

// Outermost is the position in the compiled method itself that has led here.
func (p Position) Outermost() Position {
	for p.Scope.Caller.Scope != nil {
		p = p.Scope.Caller
	}
	return p
}

// Resolved looks through copies.
func (v *Value) Resolved() *Value {
	for v != nil && v.Op == Copy {
		v = v.Args[0]
	}
	return v
}

// Arg is an argument, with copies looked through.
func (v *Value) Arg(i int) *Value { return v.Args[i].Resolved() }

// Root looks through casts too: two references with one root are the same object.
func (v *Value) Root() *Value {
	for v != nil && (v.Op == Copy || v.Op == Cast || v.Op == CheckCast) {
		v = v.Args[0]
	}
	return v
}

// IsAllocation reports whether the Value is a new object.
func (v *Value) IsAllocation() bool { return v.Op >= New && v.Op <= Virtual }

// IsNull reports whether the Value is the constant null.
func (v *Value) IsNull() bool { return v.Type == Ref && v.Root().Op == Const && v.Root().Bits == 0 }

// IsNonNull reports whether the Value can never be null, wherever it is used.
func (v *Value) IsNonNull() bool { return v.Root().NonNull }

// KnownClass is the most that is known of an object's class; nil if nothing is.
func (v *Value) KnownClass() (class *loader.Class, exact bool) {
	for ; ; v = v.Args[0] {
		if v.Type == Ref && v.Class != nil && (class == nil || v.Exact || v.Class.IsSubtypeOf(class)) {
			if class = v.Class; v.Exact {
				return class, true
			}
		}
		if v.Op != Copy && v.Op != Cast && v.Op != CheckCast {
			return class, class != nil && !class.IsArray() && class.Flags.Has(classfile.AccFinal)
		}
	}
}

// Integer is the value of a constant int or long.
func (v *Value) Integer() (n int64, ok bool) {
	if v = v.Resolved(); v.Type == Int {
		return int64(int32(v.Bits)), v.Op == Const
	}
	return int64(v.Bits), v.Op == Const && v.Type == Long
}

// HasEffect reports whether the Value must stay even if nothing uses it.
func (v *Value) HasEffect() bool {
	return ops[v.Op].traits&(effect|check) != 0 || v.State != nil || v.isVolatile()
}

// IsBarrier reports whether any memory may have changed across the Value.
func (v *Value) IsBarrier() bool { return ops[v.Op].traits&barrier != 0 || v.isVolatile() }

// isVolatile counts Reference.referent in, as the collector clears it behind the program's back.
func (v *Value) isVolatile() bool {
	return v.Field != nil && (v.Field.Flags.Has(classfile.AccVolatile) || v.Field.Name == "referent" && v.Field.Class.Name == "java/lang/ref/Reference")
}

// Become makes the Value another operation in place, so that all its users see that.
func (v *Value) Become(op Op, args ...*Value) {
	*v = Value{ID: v.ID, Op: op, Type: v.Type, Args: args, Block: v.Block, At: v.At}
}

// Remove takes a Value that has no users out of its block, at the next Tidy.
func (v *Value) Remove() { v.Become(Removed) }
