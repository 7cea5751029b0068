package passes

import (
	"fmt"
	"slices"

	"jvmscope/jit/ir"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/options"
)

// The tiers, as HotSpot numbers them.
const (
	Interpreter = iota
	Quick       // the quick passes, and the code stays for good
	Counting    // the same, and the code counts calls and back edges
	Profiling   // the same, and it also records branches and receivers
	Optimizing  // all passes, guided by that profile
)

// Request says what to compile.
type Request struct {
	Method *loader.Method
	Loop   int // the pc of the loop at which to enter, or vm.MethodEntry
	Tier   int
	// Explain asks for the Remarks of every pass, not only of inlining and escape analysis.
	Explain bool
	// AfterPass, unless nil, is shown the graph when it is built and after each pass.
	AfterPass func(c *Compilation, pass string)
}

// History is what the compiler remembers from earlier compilations and class loads.
type History interface {
	// HasTrapped reports whether compiled code has deoptimized at a pc for a reason.
	HasTrapped(method *loader.Method, pc int, reason vm.Reason) bool
	// Subtypes lists the IDs of a class's direct subclasses, subinterfaces and implementations.
	Subtypes(class *loader.Class) []int
	// OptimizedSize is the size of a method's tier 4 code in instructions, or 0 if it has none.
	OptimizedSize(method *loader.Method) int
}

// Assumption is something that is true now and that the code counts on.
type Assumption struct {
	// Either every instance of Class selects Target for Method,
	Class          *loader.Class
	Method, Target *loader.Method
	// or a CallSite keeps its target.
	CallSite vm.Ref
}

// Remark is one decision of a pass.
type Remark struct {
	Pass string
	At   ir.Position
	// The subject is a callee, the class of an allocation, or else the Value that Text spells.
	Callee *loader.Method
	Class  *loader.Class
	Text   string
	Done   bool
	Reason string
	Escape Escape
	// Value is the ID of the subject. Path leads from an allocation, past its holder, to where it escapes.
	Value int
	Path  []*ir.Value
}

func (r Remark) String() string {
	subject, verdict, done := r.Text, "not done", "done"
	if r.Callee != nil {
		subject = ir.MethodName(r.Callee)
	} else if r.Class != nil {
		subject, verdict, done = ir.ClassName(r.Class)+" is "+r.Escape.String(), "kept", "removed"
	}
	if r.Done {
		verdict = done
	}
	return fmt.Sprintf("%s @%d, %s: %s (%s)", ir.MethodName(r.At.Scope.Method), r.At.PC, subject, r.Reason, verdict)
}

// Compilation is the work on one Request.
type Compilation struct {
	Request
	Graph       *ir.Graph
	Assumptions []Assumption
	Remarks     []Remark
	// Names is nil unless the Request asks to Explain.
	Names *ir.Names

	machine *vm.Machine
	options *options.Compiler
	history History
	codes   *Bytecodes

	pass            string // the one that is running
	sites           map[*ir.Value]*callSite
	inlinedBytes    int
	notInlinable    map[*loader.Method]string
	escapes         map[*ir.Value]*escapeNode
	escapeRemarks   map[int]int // by the allocation's ID, the index of its Remark
	scalarsReplaced bool
	// isSummary marks the look that escape analysis takes at a callee.
	isSummary bool
}

// Declined is why a method is not compiled.
type Declined struct { //nolint:errname // the compiler's answer, not its failure
	Method *loader.Method
	Reason string
}

func (d *Declined) Error() string { return d.Reason }

// Compile builds the IR of a method and runs the passes of its tier.
func Compile(machine *vm.Machine, history History, codes *Bytecodes, request Request) (*Compilation, *Declined) {
	notInlinable := map[*loader.Method]string{}
	for {
		c := &Compilation{
			Request: request, machine: machine, options: &machine.Options().Compiler, history: history, codes: codes,
			sites: map[*ir.Value]*callSite{}, notInlinable: notInlinable,
		}
		declined := c.attempt(c.run)
		if declined == nil {
			return c, nil
		}
		if declined.Method == request.Method || notInlinable[declined.Method] != "" {
			return nil, declined
		}
		notInlinable[declined.Method] = declined.Reason
	}
}

// decline gives up on a method, from however deep in the work.
func decline(method *loader.Method, reason string) { panic(&Declined{method, reason}) }

func (*Compilation) attempt(work func()) (declined *Declined) {
	defer func() {
		if cause := recover(); cause != nil {
			var ok bool
			if declined, ok = cause.(*Declined); !ok {
				panic(cause)
			}
		}
	}()
	work()
	return nil
}

func (c *Compilation) run() {
	if c.pass = "build"; c.Explain {
		c.Names = ir.NewNames()
	}
	c.buildRoot()
	c.finishPass()
	for _, p := range table() {
		if c.Graph.Inlining && !p.changesCalls {
			c.Graph.EndInlining()
			c.tidy()
		}
		if (p.quick || c.Tier == Optimizing) && c.isOn(p.name) && (p.needs == nil || p.needs(c)) {
			c.pass = p.name
			p.run(c)
			c.finishPass()
		}
	}
}

func (c *Compilation) isOn(pass string) bool { return !slices.Contains(c.options.DisabledPasses, pass) }

func (c *Compilation) finishPass() {
	c.tidy()
	if c.options.VerifyIR {
		if err := c.Graph.Check(); err != nil {
			panic(fmt.Sprintf("the IR of %s is broken after %s: %v\n%s", c.Method, c.pass, err, c.Graph.Detailed()))
		}
	}
	if c.AfterPass != nil {
		c.AfterPass(c, c.pass)
	}
}

func (c *Compilation) tidy() {
	if err := c.Graph.Tidy(); err != nil {
		decline(c.Method, err.Error())
	}
}

// remark notes what a pass is about to do to a Value, and why.
func (c *Compilation) remark(pass string, v *ir.Value, done bool, reason string) {
	if c.Explain {
		c.Remarks = append(c.Remarks, Remark{Pass: pass, At: v.At, Value: v.ID, Text: v.Definition(), Done: done, Reason: reason})
	}
}

func (c *Compilation) remarkOnCall(pass string, call *ir.Value, done bool, reason string) {
	c.Remarks = append(c.Remarks, Remark{Pass: pass, At: call.At, Value: call.ID, Callee: call.Call.Method, Done: done, Reason: reason})
}

// speculates reports whether the code may deoptimize at a position for a reason: only the
// optimizing tier does, and never again where that has gone wrong.
func (c *Compilation) speculates(at ir.Position, reason vm.Reason) bool {
	return c.Tier == Optimizing && !c.hasTrapped(at, reason)
}

func (c *Compilation) hasTrapped(at ir.Position, reason vm.Reason) bool {
	return c.history.HasTrapped(at.Scope.Method, at.PC, reason)
}

// deoptimizesFor is the Failure of a check that only the interpreter can deal with.
func deoptimizesFor(reason vm.Reason) ir.Failure { return ir.Failure{Speculates: true, Reason: reason} }

// insertBefore adds a new Value in front of another, from the same bytecode.
func (c *Compilation) insertBefore(next *ir.Value, op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return next.Block.InsertBefore(next, c.Graph.NewValue(next.At, op, t, args...))
}

// jump ends a block with a Goto.
func (c *Compilation) jump(at ir.Position, from, to *ir.Block) {
	from.Append(c.Graph.NewValue(at, ir.Goto, ir.Void))
	c.Graph.Link(from, to)
}

// fork adds a new successor to a block.
func (c *Compilation) fork(from *ir.Block) *ir.Block {
	to := c.Graph.NewBlock()
	c.Graph.Link(from, to)
	return to
}

// becomeConstant turns a Value into a constant of its own type.
func (c *Compilation) becomeConstant(v *ir.Value, bits uint64) *ir.Value {
	v.Become(ir.Const)
	if v.Bits = bits; v.Type.Slots() == 1 {
		v.Bits = uint64(uint32(bits))
	}
	if v.Type == ir.Ref && v.Bits != 0 {
		v.Class, v.Exact, v.NonNull = c.machine.ClassOf(vm.Ref(bits)), true, true
	}
	return v
}

// constantObject is the object that a Value always is, or null.
func constantObject(v *ir.Value) vm.Ref {
	if v = v.Root(); v.Op == ir.Const && v.Type == ir.Ref {
		return vm.Ref(v.Bits)
	}
	return 0
}
