package verify

import (
	"strconv"
	"strings"

	"jvmscope/classfile"
)

// Kind is the kind of a verification type (JVMS §4.10.1.2).
type Kind uint8

// The kinds. A long or double is followed by its second half.
const (
	Top Kind = iota // nothing usable
	Int
	Float
	Long
	LongSecondHalf
	Double
	DoubleSecondHalf
	Null
	Reference         // an instance of Name, which may be an array
	UninitializedThis // this, before super() or this()
	Uninitialized     // the object made by the new at PC, before its constructor
	ReturnAddress     // of the subroutine that starts at PC

	// What an instruction may ask for, but no slot holds.
	anyReference
	anyOneSlot
	anyTwoSlots
)

// Type is what the verifier knows about the value in a slot.
type Type struct {
	Kind Kind
	PC   uint16
	// found is 1 + an index into inferrer.found, for a class that the code does
	// not name, and so may not be the one that the loader knows by that name.
	found uint32
	Name  string
}

// String spells the type as HotSpot's messages do.
func (t Type) String() string {
	switch t.Kind {
	case Reference:
		return "'" + t.Name + "'"
	case Uninitialized:
		return "uninitialized " + strconv.Itoa(int(t.PC))
	default:
		return [...]string{
			Top: "top", Int: "integer", Float: "float", Long: "long", LongSecondHalf: "long_2nd",
			Double: "double", DoubleSecondHalf: "double_2nd", Null: "null",
			UninitializedThis: "uninitializedThis", ReturnAddress: "returnAddress",
			anyReference: "reference type", anyOneSlot: "category1 type", anyTwoSlots: "category2 type",
		}[t.Kind]
	}
}

const throwableClass = "java/lang/Throwable"

func reference(name string) Type { return Type{Kind: Reference, Name: name} }

func arrayOf(kind classfile.Kind) Type {
	const all = "[Z[B[C[S[I[J[F[D"
	at := strings.IndexByte(all, byte(kind))
	return reference(all[at-1 : at+1])
}

// typeOfKind returns a primitive's type, anyReference, or Top for void.
func typeOfKind(kind classfile.Kind) Type {
	switch kind.OnStack() {
	case classfile.Int:
		return Type{Kind: Int}
	case classfile.Float:
		return Type{Kind: Float}
	case classfile.Long:
		return Type{Kind: Long}
	case classfile.Double:
		return Type{Kind: Double}
	case classfile.Reference:
		return Type{Kind: anyReference}
	default:
		return Type{}
	}
}

// typeOf returns the type of a field descriptor, or Top for "V".
func typeOf(descriptor string) Type {
	if kind := classfile.KindOf(descriptor); kind != classfile.Reference {
		return typeOfKind(kind)
	}
	return reference(classfile.ClassNameOf(descriptor))
}

// constantType returns the type that ldc pushes for a loadable constant.
func constantType(pool *classfile.Pool, index int) Type {
	switch pool.Tag(index) {
	case classfile.TagString:
		return reference("java/lang/String")
	case classfile.TagClass:
		return reference("java/lang/Class")
	case classfile.TagMethodHandle:
		return reference("java/lang/invoke/MethodHandle")
	case classfile.TagMethodType:
		return reference("java/lang/invoke/MethodType")
	case classfile.TagDynamic:
		return typeOf(pool.Descriptor(index))
	default:
		return typeOfKind(pool.ConstantKind(index))
	}
}

func (t Type) isWide() bool        { return t.Kind == Long || t.Kind == Double }
func (t Type) isSecondHalf() bool  { return t.Kind == LongSecondHalf || t.Kind == DoubleSecondHalf }
func (t Type) secondHalf() Type    { return Type{Kind: t.Kind + 1} }
func (t Type) isInitialized() bool { return t.Kind == Reference || t.Kind == Null }
func (t Type) isArray() bool       { return strings.HasPrefix(t.Name, "[") }

func (t Type) isUninitialized() bool { return t.Kind == Uninitialized || t.Kind == UninitializedThis }

func (t Type) slots() int {
	if t.isWide() {
		return 2
	}
	return 1
}

// component returns the type of an element of an array, or of null.
func (t Type) component() Type {
	if t.Kind == Null {
		return t
	}
	component := typeOf(t.Name[1:])
	component.found = t.found
	return component
}

// holds reports whether an array instruction for such elements accepts t.
func (t Type) holds(element classfile.Kind) bool {
	if !t.isArray() {
		return t.Kind == Null
	}
	kind := classfile.KindOf(t.Name[1:])
	return kind == element || kind == classfile.Boolean && element == classfile.Byte
}

// appendSlots appends t and, if it has one, its second half.
func appendSlots(slots []Type, t Type) []Type {
	if t.isWide() {
		return append(slots, t, t.secondHalf())
	}
	return append(slots, t)
}

func appendParameters(slots []Type, descriptor string) []Type {
	for parameter := range classfile.Parameters(descriptor) {
		slots = appendSlots(slots, typeOf(parameter))
	}
	return slots
}

func replace(types []Type, old, with Type) {
	for i, t := range types {
		if t == old {
			types[i] = with
		}
	}
}
