package passes

// pass is one row of the table. Its name is one of options.Passes, by which it is switched off.
type pass struct {
	name string
	run  func(*Compilation)
	// quick passes run at tiers 1 to 3 as well; the rest only at tier 4.
	quick bool
	// changesCalls marks the passes that replace calls. They come first.
	changesCalls bool
	// needs, unless nil, says whether there is anything to do.
	needs func(*Compilation) bool
}

func table() []pass {
	removedObjects := func(c *Compilation) bool { return c.scalarsReplaced }
	return []pass{
		{name: "devirtualize", run: devirtualize, quick: true, changesCalls: true},
		{name: "inline", run: inline, quick: true, changesCalls: true},
		{name: "fold", run: fold, quick: true},
		{name: "copies", run: propagateCopies, quick: true},
		{name: "local-cse", run: eliminateLocalSubexpressions, quick: true},

		// Loads of what has just been stored must go before escape analysis, which cannot follow
		// an object through a field. What they yield may be constant, or unused.
		{name: "loads", run: eliminateLoads},
		{name: "fold", run: fold, needs: hasAllocations},
		{name: "copies", run: propagateCopies, needs: hasAllocations},
		{name: "dead-code", run: eliminateDeadCode, needs: hasAllocations},
		{name: "escape", run: analyzeEscapes, needs: hasAllocations},
		{name: "locks", run: eliminateLocks, needs: hasAllocations},
		{name: "scalars", run: replaceScalars, needs: hasAllocations},

		// An object that was held only by a removed one gets its turn now.
		{name: "copies", run: propagateCopies, needs: removedObjects},
		{name: "fold", run: fold, needs: removedObjects},
		{name: "escape", run: analyzeEscapes, needs: removedObjects},
		{name: "locks", run: eliminateLocks, needs: removedObjects},
		{name: "scalars", run: replaceScalars, needs: removedObjects},
		{name: "loads", run: eliminateLoads, needs: hasAllocations},

		// Code motion must come while every load still has its own checks right before it.
		{name: "licm", run: hoistInvariants},
		{name: "global-cse", run: eliminateGlobalSubexpressions},
		{name: "fold", run: fold},
		{name: "null-checks", run: eliminateNullChecks, quick: true},
		{name: "range-checks", run: eliminateRangeChecks},
		{name: "copies", run: propagateCopies},
		{name: "dead-code", run: eliminateDeadCode, quick: true},
	}
}
