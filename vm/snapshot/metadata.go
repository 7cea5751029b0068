package snapshot

import (
	"jvmscope/classfile"
	"jvmscope/loader/verify"
	"jvmscope/vm/event"
)

// Metadata is what the method area holds about one class (JVMS §2.5.4).
type Metadata struct {
	Class        int // an ID
	Super        string
	Interfaces   []string
	InstanceSize int
	// Layout holds an instance's fields by offset. They have no values.
	Layout []Field
	Mirror event.Value // the Class object
	VTable []Method
	ITable []InterfaceTable
	// Pool holds the run-time constant pool, without the entries that only spell out others.
	Pool []PoolEntry
	// Proofs holds the verifier's work on each method, at the steps of verification or if Focus asks.
	Proofs []Proof
}

// Method is an entry of a vtable or itable.
type Method struct {
	Name, Descriptor string
	Owner            string // the class whose code runs; empty if there is none to select
	Loader           int
}

// InterfaceTable is the part of an itable for one interface.
type InterfaceTable struct {
	Interface string
	Methods   []Method
}

// PoolEntry is an entry of a run-time constant pool (JVMS §5.1).
type PoolEntry struct {
	Index int
	Tag   classfile.Tag
	Text  string // as javap spells it
	// Direct says that it is resolved. It then leads to a member of Owner, or to Owner itself, whose
	// defining loader is Loader. Place is a field's offset, a method's slot, or -1 for neither.
	Direct bool
	Owner  string
	Loader int
	Place  int
}

// Proof is what the verifier knows before each instruction of a method (JVMS §4.10).
type Proof struct {
	Method *classfile.Method
	States []verify.State
	// Refusal says why the method is unsafe at RefusedAt. It is empty if the method has passed.
	Refusal   string
	RefusedAt int
}

// Dispatch is the look-up that has chosen the method of a new frame (JVMS §5.4.6).
type Dispatch struct {
	Receiver event.Value
	Class    string // the receiver's
	Named    string // the class in which the call's own method was resolved
	// Interface says that Table is Named's part of the itable, and not the vtable.
	Interface bool
	Table     []Method
	Slot      int
}

// Verdict is what the search for a handler makes of one entry of an exception table.
type Verdict string

// The verdicts.
const (
	OutOfRange Verdict = "range"
	OtherType  Verdict = "type"
	Matches    Verdict = "matches"
	NotReached Verdict = "unreached"
)

// Search is the search of one frame's exception table (JVMS §2.10).
type Search struct {
	Exception string
	Depth, PC int
	Entries   []HandlerEntry
}

// HandlerEntry is an entry of an exception table.
type HandlerEntry struct {
	classfile.Handler
	Type    string // empty if it catches everything
	Verdict Verdict
}
