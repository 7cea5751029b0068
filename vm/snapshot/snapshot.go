package snapshot

import (
	"jvmscope/classfile"
	"jvmscope/vm/event"
)

// Snapshot is the VM's state right after one step.
type Snapshot struct {
	Event event.Event
	// Loaders holds every loader so far, indexed by ID, unloaded ones too.
	Loaders []Loader
	// Classes holds the watched classes in order of loading, with those that failed to load.
	Classes []Class
	// Threads holds the live threads that run or ran watched code, and the current one.
	Threads []Thread
	// Objects holds, by serial, the objects nearest to the watched frames and statics.
	Objects map[uint32]Object
	// Ending is set once the program is over.
	Ending *Ending
}

// Current is the thread in which the event happened, or nil once the program is over.
func (s *Snapshot) Current() *Thread {
	for i := range s.Threads {
		if s.Threads[i].Current {
			return &s.Threads[i]
		}
	}
	return nil
}

// Ending says how a program ended.
type Ending struct {
	Status int // the exit status
	// Uncaught is the class of the exception that ended the main thread, if one did.
	Uncaught string
	// Deadlock lists who waits for whom, if no thread could ever run again.
	Deadlock []string
	// Failure is why the VM could not start the program or go on: cause and cure, for the user.
	Failure string
}

// NoParent is the Parent of the bootstrap loader.
const NoParent = -1

// Loader is a class loader.
type Loader struct {
	event.Loader
	Type   string // the class of the ClassLoader object; empty for the bootstrap loader
	Parent int    // an ID; a null parent is the bootstrap loader
	// BuiltIn marks bootstrap, platform and app.
	BuiltIn bool
	// Internal marks a loader that the JDK made for itself, such as for reflection.
	Internal bool
	// Sources are the folders and jars that it searches or has defined classes from, relative to
	// the working folder where they lie inside it.
	Sources []string
	Modules []string // the named modules that it defines
	// Defined lists the classes that it defined, but for the JDK's, which JDKClasses counts.
	Defined    []string
	JDKClasses int
	// Initiated lists the non-JDK classes that it is an initiating loader of but did not define.
	Initiated []string
	Unloaded  bool
}

// Stage is how far a class has come. Each stage includes those before it.
type Stage uint8

// The stages. Resolution is lazy, so it is counted apart.
const (
	Requested Stage = iota // only a class that failed to load stays here
	Loaded
	Verified
	Prepared
	Initializing
	Initialized
)

// Class is a watched class or interface.
type Class struct {
	ID     int // unique within the run
	Name   string
	Loader int // the defining loader's ID
	File   *classfile.Class
	Stage  Stage
	// Resolved counts how many of the Resolvable symbolic references in its pool are direct by now.
	Resolved, Resolvable int
	Trigger              event.Trigger
	// Used says that, once initialized, it has run a method or been instantiated.
	Used     bool
	Unloaded bool
	Statics  []Field  // empty until it is prepared
	Failure  *Failure // the latest error, if any
}

// Failure is an error in a class's life.
type Failure struct {
	Phase     event.Phase
	Exception string
	Message   string
}

// Field is a named value.
type Field struct {
	Name  string // for an array element, its index
	Value event.Value
}

// Object is an instance or array.
type Object struct {
	Serial uint32
	Class  string // as Java source spells it: shop.Cart, int[]
	Loader int
	Text   string  // as in event.Value
	Fields []Field // of an array, only the first elements
	Length int     // -1 unless it is an array
}

// Thread is a Java thread.
type Thread struct {
	Name    string
	Current bool
	State   string // as Thread.State names it
	// Frames holds the Java frames, innermost first. Of a very deep stack it has the innermost
	// ones, and Depth counts them all.
	Frames []Frame
	Depth  int
	// Requests holds the watched class requests under way, outermost first: loading a class asks
	// for its superclass meanwhile. A finished request stays until the thread's next step that
	// is not a class or loader event.
	Requests []Request
}

// Frame is one activation of a method.
type Frame struct {
	// Site.Depth is the frame's identity while it lives. Site.PC is the instruction that has just
	// run (in the innermost frame of an Insn event), or else the one under way.
	event.Site
	Loader  int
	Watched bool
	Native  bool
	// Tier is that of the code that runs it: 0 for the interpreter. Inlined says that it exists
	// only in the compiler's notes, as part of its caller's frame.
	Tier    int
	Inlined bool
	// ClassFile and Code are the method's class and its entry there.
	ClassFile *classfile.Class
	Code      *classfile.Method
	// Locals and Stack (deepest first) have one entry for each value, so a long or double is one
	// entry. Only watched frames and loader calls have them.
	Locals []Slot
	Stack  []Slot
	// Call is set on the outermost frame of one loader's work on a request.
	Call *LoaderCall
}

// Slot is a local variable or operand.
type Slot struct {
	Index int    // a long or double takes Index and Index+1
	Name  string // of a local, if the class has a table of them
	Value event.Value
}

// LoaderCall ties a frame such as loadClass to the request that it serves.
type LoaderCall struct {
	Loader int
	Class  string
}

// Request is the path that one request for a class has taken so far.
type Request struct {
	Class string
	// Requester is the class whose reference, supertype or code asked; empty for the launcher.
	Requester string
	Hops      []Hop
	Done      bool
}

// Hop is one loader event of a request.
type Hop struct {
	Kind   event.Kind // LoaderAsk, LoaderCached, LoaderSearch, LoaderMiss or LoaderDefine
	Loader int
	// From is the loader that asked Loader, and to which its answer returns; NoParent for the first.
	From int
}
