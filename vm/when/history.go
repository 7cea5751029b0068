package when

import (
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// moment is all that a selector can see.
type moment struct {
	*snapshot.Snapshot
	history *history
}

// history keeps what some selectors need and a snapshot lacks: output and counts of events.
type history struct {
	markers Markers
	kinds   event.Set
	counts  map[*pattern]int64
	output  []printed
}

type printed struct {
	stream event.Stream
	text   string
}

func newHistory(markers Markers, selectors []*Selector) *history {
	h := &history{markers: markers, counts: map[*pattern]int64{}}
	for _, s := range selectors {
		switch s.Thing {
		case Count:
			h.kinds |= s.counted.kinds
			h.counts[s.counted] = 0
		case Output:
			h.kinds |= event.SetOf(event.Output)
		default:
		}
	}
	return h
}

func (h *history) observe(e *event.Event) {
	if !h.kinds.Has(e.Kind) {
		return
	}
	if e.Kind == event.Output {
		h.output = append(h.output, printed{e.Stream, e.Text})
	}
	for p := range h.counts {
		if p.matches(e, h.markers) {
			h.counts[p]++
		}
	}
}
