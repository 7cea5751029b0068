package when

import (
	"context"

	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// Cursor moves about in a recorded run, as a replay cursor does.
type Cursor interface {
	Seek(ctx context.Context, step int64) (*snapshot.Snapshot, error)
	Scan(ctx context.Context, from, to int64, kinds event.Set, visit func(e *event.Event, look func() *snapshot.Snapshot) bool) error
}

// Timeline answers questions about a recorded run.
type Timeline struct {
	Cursor  Cursor
	Steps   int64
	Markers Markers // may be nil
}

// Find returns the first step after the given one at which the condition holds.
func (t Timeline) Find(ctx context.Context, c *Condition, after int64) (int64, error) {
	if c.end {
		return t.Steps, nil
	}
	search, from := c.Search(after, t.Markers), after+1
	switch {
	case c.step > t.Steps:
		search.found = t.Steps
		return 0, search.Never()
	case c.step != 0:
		return c.step, nil
	case search.history.kinds != 0:
		from = 1
	case from > t.Steps:
		return 0, search.Never()
	}
	var found int64
	err := t.Cursor.Scan(ctx, from, t.Steps, search.Kinds(), func(e *event.Event, look func() *snapshot.Snapshot) bool {
		if search.Step(e, look) {
			found = e.Step
		}
		return found == 0
	})
	if err == nil && found == 0 {
		err = search.Never()
	}
	return found, err
}

// Judge says whether a test holds right after a step.
func (t Timeline) Judge(ctx context.Context, test *Test, step int64) (Verdict, error) {
	m, err := t.moment(ctx, step, test.selectors())
	if err != nil {
		return Verdict{}, err
	}
	return test.judge(m), nil
}

func (t Timeline) moment(ctx context.Context, step int64, selectors []*Selector) (moment, error) {
	h := newHistory(t.Markers, selectors)
	if h.kinds != 0 {
		err := t.Cursor.Scan(ctx, 1, step, h.kinds, func(e *event.Event, _ func() *snapshot.Snapshot) bool {
			h.observe(e)
			return true
		})
		if err != nil {
			return moment{}, err
		}
	}
	state, err := t.Cursor.Seek(ctx, step)
	return moment{state, h}, err
}
