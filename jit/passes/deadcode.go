package passes

import "jvmscope/jit/ir"

// Dead code elimination keeps the Values that have an effect and all that they need, and removes
// the rest. Like a garbage collector, it also finds dead Values that only use each other.
//
//	v2 = imul v0 v0; Return v1    becomes    Return v1
func eliminateDeadCode(c *Compilation) {
	isLive := make([]bool, c.Graph.ValueCount)
	var work []*ir.Value
	mark := func(v *ir.Value) {
		if !isLive[v.ID] {
			isLive[v.ID], work = true, append(work, v)
		}
	}
	for v := range c.Graph.Values() {
		if v.HasEffect() {
			mark(v)
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for use := range v.Uses() {
			mark(*use)
		}
	}
	for v := range c.Graph.Values() {
		if !isLive[v.ID] {
			c.remark("dead-code", v, true, "nothing uses it")
			v.Remove()
		}
	}
}
