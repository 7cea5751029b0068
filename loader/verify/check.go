package verify

import (
	"slices"

	"jvmscope/classfile"
)

// checker verifies a method by type checking (JVMS §4.10.1).
type checker struct {
	job
	starts   []bool  // by pc: whether an instruction starts there
	declared []State // the StackMapTable's frames, by pc
	result   Type

	declaresBadNew bool // a frame has an Uninitialized type that no new makes

	// The current frame. Slots of locals from localCount on are Top, and the
	// stack's slots above depth keep what was popped, for error messages.
	locals, stack     []Type
	localCount, depth int
	depthBefore       int // at the start of the instruction
	thisUninitialized bool

	parameters []Type // scratch space
}

func (c *checker) verify() {
	arguments, thisUninitialized := c.arguments()
	start := State{Locals: arguments, ThisUninitialized: thisUninitialized}
	c.result = typeOf(classfile.ReturnType(c.method.Descriptor))
	c.locals, c.stack = make([]Type, max(c.code.MaxLocals, len(arguments))), make([]Type, c.code.MaxStack)
	c.adopt(&start)

	c.findInstructions()
	c.checkHandlerTable()
	c.checkVariableTable()
	c.readStackMap(start)

	pending, reachable := c.declared, true
	for c.in = range classfile.Instructions(c.code.Bytecode) {
		c.depthBefore = c.depth
		declared := len(pending) > 0 && pending[0].PC == c.in.PC
		switch {
		case declared:
			c.enterDeclared(&pending[0], reachable)
			pending = pending[1:]
		case !reachable && len(pending) > 0:
			c.fail(c.missingFrame(), "Expecting a stack map frame")
		case !reachable:
			c.fail(c.badCode(), "Expecting a stack map frame")
		}
		c.record(declared)
		c.instruction()
		reachable = c.in.Op.FallsThrough()
	}
	if reachable {
		c.fail(details{pc: len(c.code.Bytecode), reason: badCodeReason}, "Control flow falls through code end")
	}
}

func (c *checker) findInstructions() {
	c.starts = make([]bool, len(c.code.Bytecode)+1)
	c.starts[len(c.code.Bytecode)] = true // where a range may end
	end := 0
	for in := range classfile.Instructions(c.code.Bytecode) {
		c.starts[in.PC], end = true, in.Next()
	}
	if end < len(c.code.Bytecode) {
		c.in.PC = end
		c.fail(c.badCode(), "Bad instruction")
	}
}

func (c *checker) isInstruction(pc int) bool { return pc < len(c.code.Bytecode) && c.starts[pc] }

func (c *checker) checkHandlerTable() {
	for _, h := range c.code.Handlers {
		switch {
		case !c.starts[h.Start]:
			c.malformed("Illegal exception table start_pc %d", h.Start)
		case !c.starts[h.End]:
			c.malformed("Illegal exception table end_pc %d", h.End)
		case !c.starts[h.Handler]:
			c.malformed("Illegal exception table handler_pc %d", h.Handler)
		}
		caught, throwable := c.caught(h), reference(throwableClass)
		if h.CatchType != 0 && caught == throwable {
			c.load(throwableClass) // now, as there may be no memory left when it is needed
		}
		if !c.assignable(caught, throwable) {
			d := mismatch(h.Handler, fromPool(caught, h.CatchType), implied(throwable))
			c.fail(d, "Catch type is not a subclass of Throwable in exception handler %d", h.Handler)
		}
	}
}

func (c *checker) checkVariableTable() {
	for _, v := range c.code.LocalVariables() {
		if !c.isInstruction(v.Start) {
			c.malformed("Illegal local variable table start_pc %d", v.Start)
		}
		if v.End >= len(c.starts) || !c.starts[v.End] {
			c.malformed("Illegal local variable table length %d", v.End-v.Start)
		}
	}
}

// current returns the current frame, sharing its slots.
func (c *checker) current() State {
	return State{PC: c.in.PC, Locals: c.locals[:c.localCount], Stack: c.stack[:c.depth], ThisUninitialized: c.thisUninitialized}
}

func (c *checker) record(declared bool) {
	if c.trace != nil {
		state := c.current()
		state.Locals, state.Stack, state.Declared = c.keep(state.Locals), c.keep(state.Stack), declared
		*c.trace = append(*c.trace, state)
	}
}

// adopt makes a frame the current one.
func (c *checker) adopt(frame *State) {
	clear(c.locals[:c.localCount])
	c.localCount, c.depth = copy(c.locals, frame.Locals), copy(c.stack, frame.Stack)
	c.depthBefore, c.thisUninitialized = c.depth, frame.ThisUninitialized
}

func (c *checker) enterDeclared(frame *State, fallsInto bool) {
	if fallsInto {
		if d, fits := c.compare(c.current(), frame, false); !fits {
			c.fail(d, "Instruction type does not match stack map")
		}
	}
	c.adopt(frame)
}

// declaredAt returns the frame that a jump to target must fit.
func (c *checker) declaredAt(target int) *State {
	i, found := slices.BinarySearchFunc(c.declared, target, func(s State, pc int) int { return s.PC - pc })
	if !found {
		c.fail(c.missingFrame(), "Expecting a stackmap frame at branch target %d", target)
	}
	return &c.declared[i]
}

func (c *checker) checkJump(target int) {
	if offset := target - c.in.PC; max(offset, -offset) > classfile.MaxCodeLength {
		c.fail(details{reason: badStackMapReason, frame: c.snapshot()}, "Illegal target of jump or branch (bci %d + offset %d)", c.in.PC, offset)
	}
	if d, fits := c.compare(c.current(), c.declaredAt(target), false); !fits {
		c.fail(d, "Inconsistent stackmap frames at branch target %d", target)
	}
}

// checkHandlers checks that the current locals fit each handler that guards
// the instruction (JVMS §4.10.1.6).
func (c *checker) checkHandlers(thisUninitialized bool) {
	for _, h := range c.code.Handlers {
		if !h.Covers(c.in.PC) {
			continue
		}
		if c.code.MaxStack == 0 {
			empty := State{PC: c.in.PC, Locals: c.locals[:c.localCount], ThisUninitialized: thisUninitialized}
			c.fail(details{pc: c.in.PC, reason: overflowReason, frame: &empty}, "Operand stack overflow")
		}
		c.parameters = append(c.parameters[:0], c.caught(h))
		thrown := State{PC: c.in.PC, Locals: c.locals[:c.localCount], Stack: c.parameters, ThisUninitialized: thisUninitialized}
		if d, fits := c.compare(thrown, c.declaredAt(h.Handler), true); !fits {
			c.fail(d, "Stack map does not match the one at exception handler %d", h.Handler)
		}
	}
}

// compare decides whether a frame is assignable to a declared one, and says
// why not (JVMS §4.10.1.4).
func (c *checker) compare(from State, to *State, thrown bool) (d details, fits bool) {
	if d, fits = c.compareSlots(&from, to); fits {
		return d, true
	}
	d.frame, d.declared = c.snapshot(), to
	if thrown {
		d.frame.Stack, d.frame.ThisUninitialized = from.Stack, from.ThisUninitialized
	}
	return d, false
}

func (c *checker) compareSlots(from, to *State) (d details, fits bool) {
	if len(from.Stack) != len(to.Stack) {
		return details{pc: from.PC, reason: "Current frame's stack size doesn't match stackmap."}, false
	}
	for i, want := range to.Locals {
		if !c.assignable(c.locals[i], want) {
			return slotMismatch(to.PC, "locals", i, c.locals[i], want), false
		}
	}
	for i, want := range to.Stack {
		if !c.assignable(from.Stack[i], want) {
			return slotMismatch(to.PC, "stack", i, from.Stack[i], want), false
		}
	}
	if from.ThisUninitialized && !to.ThisUninitialized {
		return details{pc: to.PC, reason: "Current frame's flags are not assignable to stack map frame's."}, false
	}
	return details{}, true
}

// assignable is the subtype relation of JVMS §4.10.1.2. It loads as little as
// it can, and takes any object for any interface: calls check that later.
func (c *checker) assignable(from, to Type) bool {
	switch {
	case from == to || to.Kind == Top:
		return true
	case to.Kind == anyReference:
		return from.isInitialized() || from.isUninitialized()
	case to.Kind == anyOneSlot:
		return from.Kind != Top && !from.isWide() && !from.isSecondHalf()
	case to.Kind == anyTwoSlots:
		return from.isWide()
	case to.Kind != Reference || !from.isInitialized():
		return false
	case from.Kind == Null || to.Name == classfile.ObjectClass:
		return true
	case to.isArray():
		return from.isArray() && to.component().Kind == Reference && c.assignable(from.component(), to.component())
	}
	target := c.load(to.Name)
	if target.File().IsInterface() {
		return !from.isArray() || isArrayInterface(to.Name)
	}
	return !from.isArray() && isSubclass(c.load(from.Name), target)
}
