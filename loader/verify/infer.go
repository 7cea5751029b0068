package verify

import (
	"fmt"
	"slices"

	"jvmscope/classfile"
)

// inferrer verifies a method by type inference (JVMS §4.10.2).
type inferrer struct {
	job
	nodes    []node
	nodeAt   []int32 // by pc: 1 + an index into nodes, or 0 inside an instruction
	handlers []classfile.Handler
	found    []Class // common superclasses
	result   Type
	frame    // the one being worked on; only its stack may be changed in place
}

// frame is what holds on every path to some point. Frames share their slices.
type frame struct {
	locals, stack     []Type
	active            []subroutine
	thisUninitialized bool
	mustThrow         bool // super() has thrown, so the constructor may not return
}

// node is an instruction and the frame before it.
type node struct {
	classfile.Instruction
	frame
	reached, changed bool
	protected        bool  // its member is; see isProtected
	returnsBy        *node // for a jsr, the ret that comes back to it
}

func (n *inferrer) verify() {
	defer n.record()
	n.mentionAncestors()
	n.decode()
	for i := range n.nodes {
		n.in = n.nodes[i].Instruction
		n.checkOperands(&n.nodes[i])
	}
	n.checkHandlerTable()

	n.mentionDescriptor(n.method.Descriptor)
	n.result = typeOf(classfile.ReturnType(n.method.Descriptor))
	locals, thisUninitialized := n.arguments()
	n.flowTo(&n.nodes[0], frame{locals: locals, thisUninitialized: thisUninitialized})
	for again := true; again; {
		again = false
		for i := range n.nodes {
			if at := &n.nodes[i]; at.changed {
				at.changed, again = false, true
				n.visit(at)
			}
		}
	}
}

func (n *inferrer) record() {
	for i := 0; n.trace != nil && i < len(n.nodes); i++ {
		if at := &n.nodes[i]; at.reached {
			*n.trace = append(*n.trace, State{PC: at.PC, Locals: at.locals, Stack: at.stack, ThisUninitialized: at.thisUninitialized})
		}
	}
}

func (n *inferrer) fail(format string, args ...any) {
	n.refuse(VerifyError, fmt.Sprintf(format, args...))
}

func (n *inferrer) refuse(exception, reason string) {
	message := fmt.Sprintf("(class: %s, method: %s signature: %s) %s", n.file.Name, n.method.Name, n.method.Descriptor, reason)
	n.throw(Error{Exception: exception, Reason: reason, Message: message, PC: n.in.PC})
}

// find returns the instruction that starts at pc, or nil.
func (n *inferrer) find(pc int) *node {
	if pc < 0 || pc >= len(n.nodeAt) || n.nodeAt[pc] == 0 {
		return nil
	}
	return &n.nodes[n.nodeAt[pc]-1]
}

// visit interprets an instruction and passes the result to its successors.
func (n *inferrer) visit(at *node) {
	n.in, n.frame = at.Instruction, at.frame
	n.spend(len(at.stack) + 1)
	n.stack = append(make([]Type, 0, len(at.stack)+2), at.stack...)
	n.execute(at)
	if len(n.stack) > n.code.MaxStack {
		n.fail("Stack size too large")
	}
	n.flowToHandlers(at)

	switch op := at.Op; {
	case op.IsJsr():
		n.callSubroutine(at)
	case op == classfile.OpRet:
		n.returnFromSubroutine(at)
	case op.IsSwitch():
		for i := at.Cases() - 1; i >= 0; i-- {
			_, target := at.Case(i)
			n.flowTo(n.find(target), n.frame)
		}
		n.flowTo(n.find(at.Target), n.frame)
	default:
		if op.FallsThrough() {
			n.flowTo(n.following(at), n.frame)
		}
		if op.IsBranch() {
			n.flowTo(n.find(at.Target), n.frame)
		}
	}
}

func (n *inferrer) following(at *node) *node {
	next := n.find(at.Next())
	if next == nil {
		n.fail("Falling off the end of the code")
	}
	return next
}

func (n *inferrer) flowToHandlers(at *node) {
	for _, h := range n.handlers {
		if !h.Covers(at.PC) {
			continue
		}
		before := at.frame
		if at.Op.IsJsr() || at.Op == classfile.OpRet {
			before = n.withoutNewObjects(before)
		}
		before.stack = []Type{n.caught(h)}
		n.flowTo(n.find(h.Handler), before)
		if at.Op == classfile.OpInvokespecial && n.pool.Member(at.Index).Name == classfile.Constructor {
			// The constructor may also throw after it has done its work.
			after := n.frame
			after.stack = before.stack
			after.mustThrow = after.mustThrow || at.stack[len(n.stack)].Kind == UninitializedThis
			n.flowTo(n.find(h.Handler), after)
		}
	}
}

// flowTo merges a frame into an instruction's (JVMS §4.10.2.2).
func (n *inferrer) flowTo(to *node, from frame) {
	if !to.reached {
		to.frame, to.reached, to.changed = from, true, true
		return
	}
	n.mergeStack(to, from.stack)
	n.mergeLocals(to, from.locals)
	mergeSubroutines(to, from.active)
	if from.thisUninitialized && !to.thisUninitialized || from.mustThrow && !to.mustThrow {
		to.thisUninitialized = to.thisUninitialized || from.thisUninitialized
		to.mustThrow = to.mustThrow || from.mustThrow
		to.changed = true
	}
}

func (n *inferrer) mergeStack(to *node, stack []Type) {
	if len(stack) != len(to.stack) {
		n.fail("Inconsistent stack height %d != %d", len(stack), len(to.stack))
	}
	top := len(stack) - 1
	for top >= 0 && n.assignable(stack[top], to.stack[top]) {
		top--
	}
	if top < 0 {
		return
	}
	merged := n.keep(to.stack)
	for i, old := range slices.Backward(merged) {
		if merged[i] = n.join(old, stack[i], false); merged[i].Kind == Top {
			n.fail("Mismatched stack types")
		}
	}
	to.changed = to.changed || !slices.Equal(merged, to.stack)
	to.stack = merged
}

func (n *inferrer) mergeLocals(to *node, locals []Type) {
	if len(to.locals) > len(locals) {
		to.locals, to.changed = to.locals[:len(locals)], true
	}
	first := 0
	for first < len(to.locals) && n.assignable(locals[first], to.locals[first]) {
		first++
	}
	if first == len(to.locals) {
		return
	}
	merged := n.keep(to.locals)
	for i := first; i < len(merged); i++ {
		merged[i] = n.join(locals[i], merged[i], false)
	}
	for len(merged) > 0 && merged[len(merged)-1].Kind == Top {
		merged = merged[:len(merged)-1]
	}
	to.changed = to.changed || !slices.Equal(merged, to.locals)
	to.locals = merged
}
