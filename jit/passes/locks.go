package passes

import "jvmscope/jit/ir"

// Lock elimination removes the locking of objects that no other thread can see. The States still
// list them, so a deoptimization takes the locks after all.
//
//	v1 = New Tally; Lock v1; StoreField n v1 v2; Unlock v1    becomes    v1 = New Tally; StoreField n v1 v2
func eliminateLocks(c *Compilation) {
	if c.escapes == nil {
		return
	}
	var locking []*ir.Value
	unpaired := map[*ir.Value]bool{}
	for v := range c.Graph.Values() {
		if v.Op == ir.Lock || v.Op == ir.Unlock {
			locking = append(locking, v)
		}
		if v.Op == ir.Unlock && v.Args[0].Root() != v.Args[1].Root() {
			unpaired[v.Args[0].Root()], unpaired[v.Args[1].Root()] = true, true
		}
	}
	for _, v := range locking {
		object := v.Args[0].Root()
		switch node := c.escapes[object]; {
		case !object.IsAllocation():
			c.remark("locks", v, false, "the object comes from elsewhere")
		case node.escape != NoEscape:
			c.remark("locks", v, false, "the object escapes")
		case node.isAliased || unpaired[object]:
			c.remark("locks", v, false, "the object may be locked under another name")
		default:
			c.remark("locks", v, true, "no other thread can see the object")
			object.LocksElided = true
			v.Remove()
		}
	}
}
