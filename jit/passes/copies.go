package passes

import "jvmscope/jit/ir"

// Copy propagation makes every user of a Copy use the original. Other passes leave Copies behind
// wherever they find that two Values are the same, and this one clears them all away at once.
//
//	v2 = Copy v1; v3 = iadd v2 v2    becomes    v3 = iadd v1 v1
func propagateCopies(c *Compilation) {
	for changed := true; changed; {
		changed = false
		for v := range c.Graph.Values() {
			changed = v.Op == ir.Phi && simplifyPhi(v) || changed
		}
	}
	var copies []*ir.Value
	for v := range c.Graph.Values() {
		if v.Op == ir.Copy {
			c.remark("copies", v, true, "its users take the original")
			copies = append(copies, v)
		}
	}
	if len(copies) == 0 {
		return
	}
	for v := range c.Graph.Values() {
		for use := range v.Uses() {
			*use = (*use).Resolved()
		}
	}
	for _, v := range copies {
		v.Remove()
	}
}

// simplifyPhi makes a Phi a Copy if it only ever picks one Value, or itself.
func simplifyPhi(phi *ir.Value) bool {
	var only *ir.Value
	for i := range phi.Args {
		switch arg := phi.Arg(i); {
		case arg == phi || arg == only:
		case only == nil:
			only = arg
		default:
			return false
		}
	}
	if only != nil {
		phi.Become(ir.Copy, only)
	}
	return only != nil
}
