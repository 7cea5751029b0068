package passes

import (
	"slices"
	"strconv"

	"jvmscope/jit/ir"
	"jvmscope/loader"
	"jvmscope/vm"
)

// Escape analysis finds out who can ever see each new object. It changes nothing itself: lock
// elimination and scalar replacement act on what it finds.
//
// It draws an arrow from x to y wherever y escapes if x does: from a Phi to its arguments, from an
// object to its contents, and from those to all that is stored there. Then it starts at the places
// where something plainly gets away, and follows the arrows.

// Escape says how far an object gets.
type Escape uint8

// The degrees, as HotSpot names them.
const (
	NoEscape     Escape = iota // only this compilation's code sees it
	ArgEscape                  // a callee sees it, but lets it go no further
	GlobalEscape               // any code and any thread may
)

func (e Escape) String() string { return [...]string{"NoEscape", "ArgEscape", "GlobalEscape"}[e] }

// escapeNode stands for a reference, or for all that is stored in what it refers to.
type escapeNode struct {
	escape Escape
	// exit is where it gets away. via is the object that takes it along, if it does not go itself.
	exit, via *ir.Value
	arrows    []*escapeNode
	contents  *escapeNode
	value     *ir.Value
	// isAliased says that it has other names than its own: a load or a Phi may yield it.
	isAliased bool
}

type escapeGraph struct {
	*Compilation
	nodes map[*ir.Value]*escapeNode
	// calleeLevels is how far down to look into callees that are not inlined.
	calleeLevels int
}

func hasAllocations(c *Compilation) bool {
	for v := range c.Graph.Values() {
		if v.IsAllocation() {
			return true
		}
	}
	return false
}

func analyzeEscapes(c *Compilation) {
	// ArgEscape allows no more than GlobalEscape does, so it is worked out only to be told.
	levels := 0
	if !c.Method.Class.JDK {
		levels = 2
	}
	c.escapes = c.findEscapes(levels)
	if c.escapeRemarks == nil {
		c.escapeRemarks = map[int]int{}
	}
	for v := range c.Graph.Values() {
		if !v.IsAllocation() || v.Op == ir.Virtual {
			continue
		}
		if _, ok := c.escapeRemarks[v.ID]; !ok {
			c.escapeRemarks[v.ID], c.Remarks = len(c.Remarks), append(c.Remarks, Remark{})
		}
		node := c.escapes[v]
		c.Remarks[c.escapeRemarks[v.ID]] = Remark{
			Pass: "escape", At: v.At, Value: v.ID, Class: v.Class, Escape: node.escape, Reason: node.explain(), Path: node.path(),
		}
	}
}

func (c *Compilation) findEscapes(calleeLevels int) map[*ir.Value]*escapeNode {
	g := escapeGraph{c, map[*ir.Value]*escapeNode{}, calleeLevels}
	for v := range c.Graph.Values() {
		g.drawArrows(v)
	}
	for v := range c.Graph.Values() {
		g.findExits(v)
		if v.Type == ir.Ref && (v.Op == ir.Phi || v.Op == ir.LoadField || v.Op == ir.LoadElement) {
			g.node(v).alias()
		}
	}
	return g.nodes
}

func (g escapeGraph) node(v *ir.Value) *escapeNode {
	v = v.Root()
	if g.nodes[v] == nil {
		contents := &escapeNode{value: v}
		g.nodes[v] = &escapeNode{value: v, contents: contents, arrows: []*escapeNode{contents}}
	}
	return g.nodes[v]
}

func (n *escapeNode) leadsTo(other *escapeNode) { n.arrows = append(n.arrows, other) }

func (g escapeGraph) drawArrows(v *ir.Value) {
	switch last := len(v.Args) - 1; {
	case v.IsAllocation() || v.Op == ir.Param && v.Type == ir.Ref:
		g.node(v)
	case v.Op == ir.Phi && v.Type == ir.Ref:
		for _, arg := range v.Args {
			g.node(v).leadsTo(g.node(arg))
			g.node(v).contents.leadsTo(g.node(arg).contents)
		}
	case (v.Op == ir.LoadField || v.Op == ir.LoadElement) && v.Type == ir.Ref:
		g.node(v).leadsTo(g.node(v.Args[0]).contents)
		g.node(v).contents.leadsTo(g.node(v.Args[0]).contents)
	case (v.Op == ir.StoreField || v.Op == ir.StoreElement) && v.Args[last].Type == ir.Ref:
		g.node(v.Args[0]).contents.leadsTo(g.node(v.Args[last]))
	}
}

func (g escapeGraph) findExits(v *ir.Value) {
	switch v.Op {
	case ir.New:
		// The collector hands these to other threads.
		if v.Class.Finalizable || v.Class.Extends("java/lang/ref/Reference") {
			g.node(v).spread(GlobalEscape, v, nil)
		}
	case ir.StoreField, ir.StoreElement:
		if value := v.Args[len(v.Args)-1]; value.Type == ir.Ref && !v.Args[0].Root().IsAllocation() {
			g.node(value).spread(GlobalEscape, v, nil)
		}
	case ir.Call:
		g.passToCallee(v)
	case ir.StoreStatic, ir.Return, ir.Throw, ir.UnsafeLoad, ir.UnsafeStore, ir.UnsafeSwap:
		for _, arg := range v.Args {
			if arg.Type == ir.Ref {
				g.node(arg).spread(GlobalEscape, v, nil)
			}
		}
	case ir.ArrayCopy:
		g.pass(v, v.Args[0], ArgEscape)
		g.pass(v, v.Args[2], ArgEscape)
	default:
	}
}

func (g escapeGraph) pass(exit, arg *ir.Value, escape Escape) {
	g.node(arg).spread(escape, exit, nil)
	g.node(arg).contents.spread(GlobalEscape, exit, arg.Root())
}

func (g escapeGraph) passToCallee(call *ir.Value) {
	var callee *Compilation
	slot := 0
	for _, arg := range call.Args {
		if arg.Type == ir.Ref {
			if root := arg.Root(); callee == nil && (root.IsAllocation() || root.Op == ir.Param && g.isSummary) {
				callee = g.summarize(call.Call)
			}
			g.pass(call, arg, max(ArgEscape, callee.escapeOfParam(slot)))
		}
		slot += arg.Type.Slots()
	}
}

// summarize analyzes a callee that is not inlined. It returns nil if it cannot.
func (g escapeGraph) summarize(call *ir.Invocation) *Compilation {
	if g.calleeLevels == 0 || call.Dispatch != ir.Direct || g.machine.MustInterpret(call.Method) != "" {
		return nil
	}
	callee := &Compilation{
		Request: Request{Method: call.Method, Loop: vm.MethodEntry, Tier: Quick}, isSummary: true,
		machine: g.machine, options: g.options, history: g.history, codes: g.codes, sites: map[*ir.Value]*callSite{},
	}
	if callee.attempt(func() { callee.buildRoot(); callee.tidy() }) != nil {
		return nil
	}
	for v := range callee.Graph.Values() {
		if v.Op == ir.Trap {
			return nil // there is code that we cannot see
		}
	}
	callee.escapes = callee.findEscapes(g.calleeLevels - 1)
	return callee
}

func (c *Compilation) escapeOfParam(slot int) Escape {
	if c != nil {
		for _, v := range c.Graph.Blocks[0].Values {
			if v.Op == ir.Param && v.Bits == uint64(slot) {
				return c.escapes[v].escape
			}
		}
	}
	return GlobalEscape
}

func (n *escapeNode) alias() {
	if !n.isAliased {
		n.isAliased = true
		for _, next := range n.arrows {
			next.alias()
		}
	}
}

func (n *escapeNode) spread(escape Escape, exit, via *ir.Value) {
	if n.escape >= escape {
		return
	}
	n.escape, n.exit, n.via = escape, exit, via
	if via == nil && n.value.IsAllocation() {
		via = n.value
	}
	for _, next := range n.arrows {
		next.spread(escape, exit, via)
	}
}

func (n *escapeNode) path() []*ir.Value {
	return slices.DeleteFunc([]*ir.Value{n.via, n.exit}, func(v *ir.Value) bool { return v == nil || v == n.value })
}

// explain tells the path by which an object escapes.
func (n *escapeNode) explain() string {
	if n.exit == nil {
		return "no store, return or call lets it out"
	}
	var how string
	switch exit := n.exit; exit.Op {
	case ir.New:
		how = "is known to the collector"
	case ir.StoreStatic:
		how = "is stored in the static field " + exit.Field.Name
	case ir.StoreField:
		how = "is stored in the field " + exit.Field.Name + " of an object from elsewhere"
	case ir.StoreElement:
		how = "is stored in an array from elsewhere"
	case ir.Return:
		how = "is returned"
	case ir.Throw:
		how = "is thrown"
	case ir.Call:
		how = "is passed to " + ir.MethodName(exit.Call.Method)
	default:
		how = "is passed to " + exit.Op.String()
	}
	how += lineOf(n.exit.At.Scope.Method, n.exit.At.PC)
	if n.via != nil && n.via != n.value && n.via.Class != nil {
		return "it is held by a " + ir.ClassName(n.via.Class) + ", which " + how
	}
	return "it " + how
}

func lineOf(method *loader.Method, pc int) string {
	if line := method.Code.Line(pc); line > 0 {
		return " at " + method.Class.File.SourceFile + ":" + strconv.Itoa(line)
	}
	return " in " + ir.MethodName(method)
}
