package heap

import (
	"unsafe"

	"jvmscope/vm/memory"
)

// Klass is the address of a KlassRecord. The spelling is HotSpot's, for the same thing: the
// VM's own description of a class, as opposed to the java.lang.Class object, its mirror.
type Klass uint32

// Kind says how the collector treats the instances of a class.
type Kind uint8

// The kinds.
const (
	Instance Kind = iota
	Mirror        // java.lang.Class, whose instances carry their class's static fields
	SoftReference
	WeakReference
	FinalReference
	PhantomReference
	PrimitiveArray
	ReferenceArray
)

// DisplaySize is how many levels of superclasses can be tested for with one comparison.
const DisplaySize = 8

// Values of KlassRecord.Gate besides the number of the thread that is initializing the class.
const (
	GateOpen   = 0
	GateClosed = ^uint32(0)
)

// KlassRecord is what running code needs of a class. The class's vtable follows it in memory.
type KlassRecord struct {
	ID   uint32 // the loader's number for the class
	Size uint32 // of an instance, in bytes; 0 for an array
	// Gate says who may use the class without asking for its initialization first.
	Gate   uint32
	Mirror Ref

	Kind  Kind
	Shift uint8 // an array element takes 1<<Shift bytes
	// Depth is the class's index in the Display of its subclasses, or DisplaySize if it has none.
	Depth uint8
	// ValueMask cuts a value stored in a boolean array down to one bit.
	ValueMask   uint8
	Finalizable bool
	Unloadable  bool

	Element Klass // of an array of references
	// Display holds the class and its superclasses, Object first.
	Display [DisplaySize]Klass
	// Supers holds the supertypes that are not in the Display. It is also the itable.
	Supers Table[Super]

	Refs       Table[uint32] // offsets of an instance's reference fields
	StaticRefs Table[uint32] // offsets of the static reference fields in the Mirror
	MirrorSize uint32
	// Cells is the first of the class's resolved constants, which live as long as its Mirror.
	Cells CellAddr
}

// VTableOffset is where the vtable starts, counted from the KlassRecord. Its entries, like those
// of an itable, are method numbers.
const VTableOffset = unsafe.Sizeof(KlassRecord{})

// Super is a supertype and, for an interface, the address of the methods that implement it.
type Super struct {
	Klass   Klass
	Methods uint32
}

// CellAddr is the address of a Cell.
type CellAddr uint32

// Cell holds a reference at an address that never changes, so that code can name it.
type Cell struct {
	Ref  Ref
	Next CellAddr
}

// Table is an array in guest memory.
type Table[T uint32 | Super] struct {
	Addr, Len uint32
}

// In views the table.
func (t Table[T]) In(space *memory.Space) []T {
	return memory.Slice[T](space, memory.Addr(t.Addr), int(t.Len))
}

// IsArray reports whether the class is an array class.
func (k *KlassRecord) IsArray() bool { return k.Kind >= PrimitiveArray }
