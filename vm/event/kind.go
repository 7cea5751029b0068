package event

// Kind says what happened.
type Kind uint8

// The kinds, by group. Every event reports something that has just happened.
const (
	ClassLoad    Kind = iota + 1 // a class was created from its bytes; Source says where they came from
	ClassCheck                   // one kind of verification passed; Check says which
	ClassVerify                  // all of the class's code is verified
	ClassPrepare                 // its static fields hold their default values
	ClassResolve                 // constant-pool entry Index of Class now points at Target
	ClassInit                    // initialization begins; Trigger and Target say why
	ClassReady                   // initialization is complete
	ClassUnload                  // the collector found the class's loader unreachable
	ClassError                   // Phase failed with Exception and Message

	LoaderCreate // a ClassLoader was constructed; Parent is its parent
	LoaderAsk    // Loader was asked for Class, by the loader From or else on behalf of Target
	LoaderLock   // Loader takes its lock for Class
	LoaderCheck  // Loader has looked among the classes that it knows, and Class is not there
	LoaderCached // Loader already knew Class
	LoaderSearch // Loader starts to look for the bytes itself
	LoaderMiss   // Loader gives up: it returns null, or throws Exception
	LoaderDefine // Loader found the bytes and hands them to the VM

	FramePush // Method was entered with Operands as its arguments
	FramePop  // Method was left, with Results or by Exception; its frame is gone
	Insn      // the instruction at PC turned Operands into Results (a call, return or throw is about to act)
	Alloc     // Results[0] was allocated
	Throw     // Exception, with Message, was thrown at PC
	Catch     // the handler at PC caught Exception
	Output    // Text was written to Stream

	ThreadStart  // the thread named Target was started
	ThreadSwitch // Thread runs in place of the thread named From
	ThreadEnd    // Thread has ended
	MonitorEnter // Thread took the monitor of Operands[0]
	MonitorBlock // Thread waits for the monitor of Operands[0], which the thread named Target holds
	MonitorExit  // Thread gave up the monitor of Operands[0]
	GCMark       // a collection, begun for a Reason, has found what is reachable
	GC           // a collection freed Freed bytes and kept Live

	JITDecay      // time has halved the call counter of Method, to Index
	JITQueue      // Compiled is hot, for the Reason given, and waits to be compiled at Tier
	JITInline     // the call of Target at PC was inlined (Done) or not, for a Reason; Index is its IR node, and Message how a virtual call was bound
	JITEscape     // the object of class Target made at PC escapes as Escape says, for a Reason; Done if it was removed
	JITCompile    // the code is installed (Done), or the compiler has declined for a Reason
	JITOSR        // the running loop at PC has moved into compiled code
	JITInvalidate // the code is entered no more, for a Reason
	JITDeopt      // a compiled frame has become interpreter frames at PC, for a Reason; see Rebuilt

	Exit // the program is over, with exit status Index; always the last step

	kindCount
)

type kindRow struct {
	name string
	// frequent events are only counted while recording, and found again by replay.
	frequent bool
}

var kinds = [kindCount]kindRow{
	ClassLoad:     {name: "class.load"},
	ClassCheck:    {name: "class.check"},
	ClassVerify:   {name: "class.verify"},
	ClassPrepare:  {name: "class.prepare"},
	ClassResolve:  {name: "class.resolve"},
	ClassInit:     {name: "class.init"},
	ClassReady:    {name: "class.ready"},
	ClassUnload:   {name: "class.unload"},
	ClassError:    {name: "class.error"},
	LoaderCreate:  {name: "loader.create"},
	LoaderAsk:     {name: "loader.ask"},
	LoaderLock:    {name: "loader.lock"},
	LoaderCheck:   {name: "loader.check"},
	LoaderCached:  {name: "loader.cached"},
	LoaderSearch:  {name: "loader.search"},
	LoaderMiss:    {name: "loader.miss"},
	LoaderDefine:  {name: "loader.define"},
	FramePush:     {name: "frame.push", frequent: true},
	FramePop:      {name: "frame.pop", frequent: true},
	Insn:          {name: "insn", frequent: true},
	Alloc:         {name: "alloc", frequent: true},
	Throw:         {name: "throw"},
	Catch:         {name: "catch"},
	Output:        {name: "output"},
	ThreadStart:   {name: "thread.start"},
	ThreadSwitch:  {name: "thread.switch"},
	ThreadEnd:     {name: "thread.end"},
	MonitorEnter:  {name: "monitor.enter", frequent: true},
	MonitorBlock:  {name: "monitor.block", frequent: true},
	MonitorExit:   {name: "monitor.exit", frequent: true},
	GCMark:        {name: "heap.mark"},
	GC:            {name: "gc"},
	JITDecay:      {name: "jit.decay"},
	JITQueue:      {name: "jit.queue"},
	JITInline:     {name: "jit.inline"},
	JITEscape:     {name: "jit.escape"},
	JITCompile:    {name: "jit.compile"},
	JITOSR:        {name: "jit.osr"},
	JITInvalidate: {name: "jit.invalidate"},
	JITDeopt:      {name: "jit.deopt"},
	Exit:          {name: "exit"},
}

// String is the kind's name in traces and conditions, such as "class.load".
func (k Kind) String() string { return kinds[k].name }

// Set is a set of kinds.
type Set uint64

// All holds every kind.
const All Set = 1<<kindCount - 2

// Loading holds the kinds that are about classes and their loaders.
const Loading Set = 1<<(LoaderDefine+1) - 2

// SetOf collects kinds.
func SetOf(members ...Kind) Set {
	var s Set
	for _, k := range members {
		s |= 1 << k
	}
	return s
}

// Has reports whether k is in the set.
func (s Set) Has(k Kind) bool { return s&(1<<k) != 0 }

// Kinds lists the set in table order.
func (s Set) Kinds() []Kind {
	var list []Kind
	for k := Kind(1); k < kindCount; k++ {
		if s.Has(k) {
			list = append(list, k)
		}
	}
	return list
}

// Landmarks holds the kinds that are rare enough for a recording to keep.
func Landmarks() Set {
	var s Set
	for _, k := range All.Kinds() {
		if !kinds[k].frequent {
			s |= SetOf(k)
		}
	}
	return s
}
