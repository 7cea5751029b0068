package when

import (
	"context"
	"slices"

	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// Stretches yields ranges of steps that together lead back from last to first. They grow, since
// what is looked for is usually near, and each range has to be replayed forward.
func Stretches(first, last int64) func(yield func(from, to int64) bool) {
	const shortest, longest = 1 << 10, 1 << 22
	return func(yield func(from, to int64) bool) {
		for to, length := last, int64(shortest); to >= first; to, length = to-length, min(4*length, longest) {
			if !yield(max(first, to-length+1), to) {
				return
			}
		}
	}
}

// FindBack returns the last step before the given one at which the condition holds. nth counts backward.
func (t Timeline) FindBack(ctx context.Context, c *Condition, before int64) (int64, error) {
	if c.end || c.step != 0 {
		return t.Find(ctx, c, 0)
	}
	search, wanted := c.Search(0, t.Markers), int(max(c.pattern.nth, 1))
	for from, to := range Stretches(1, before-1) {
		if search.history.kinds != 0 {
			from = 1 // its tests count from the start
		}
		var matches []int64
		err := t.Cursor.Scan(ctx, from, to, search.Kinds(), func(e *event.Event, look func() *snapshot.Snapshot) bool {
			known := search.found
			if search.Step(e, look); search.found > known {
				matches = append(matches[max(0, len(matches)-wanted):], e.Step)
			}
			return true
		})
		if err != nil {
			return 0, err
		}
		if slices.Reverse(matches); len(matches) >= wanted {
			return matches[wanted-1], nil
		}
		if wanted -= len(matches); from == 1 {
			break
		}
	}
	return 0, search.Never()
}
