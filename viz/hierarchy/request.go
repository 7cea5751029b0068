package hierarchy

import (
	"slices"

	"jvmscope/viz/palette"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// step is one numbered part of a request: a loader is asked, or makes its own attempt.
type step struct {
	number        int
	kind          event.Kind // LoaderAsk, or the latest news of the attempt
	loader, asker int        // IDs
}

// stepsOf numbers a request as the window does: a search and its result are one step.
func stepsOf(request *snapshot.Request) (steps []step) {
	if request == nil {
		return nil
	}
	attempts := map[int]int{} // by loader: the number of the one since it was last asked
	for _, hop := range request.Hops {
		if number := attempts[hop.Loader]; number != 0 && hop.Kind != event.LoaderAsk {
			steps[number-1].kind = hop.Kind
			continue
		}
		steps = append(steps, step{len(steps) + 1, hop.Kind, hop.Loader, hop.From})
		if attempts[hop.Loader] = len(steps); hop.Kind == event.LoaderAsk {
			attempts[hop.Loader] = 0
		}
	}
	return steps
}

func (s step) found() bool { return s.kind == event.LoaderDefine || s.kind == event.LoaderCached }

func (s step) missed() bool { return s.kind == event.LoaderMiss }

func (s step) tone(colors *palette.Palette) palette.Tone {
	switch {
	case s.kind == event.LoaderAsk:
		return colors.Accent
	case s.found():
		return colors.Good
	case s.missed():
		return colors.Bad
	default:
		return colors.Now
	}
}

// say tells a step in the box of its loader.
func (t *tree) say(s step) string {
	switch {
	case s.kind != event.LoaderAsk:
		return t.style.Words.Say("figure.step." + s.kind.String())
	case s.asker == snapshot.NoParent:
		return t.style.Words.Say("figure.step.first")
	default:
		return t.style.Words.Say("figure.step.asked", "loader", t.mention(s.asker))
	}
}

// arrow is a step that goes from one box to another: a question, or the answer to one.
type arrow struct {
	step
	from, to *node
}

// arrows lists the questions and answers between the loaders that show. An answer that a loader
// only passes on has no number.
func (t *tree) arrows() (list []arrow) {
	add := func(s step, from, to int) {
		if a := (arrow{s, t.nodeOf[from], t.nodeOf[to]}); a.from != nil && a.to != nil && a.from != a.to {
			list = append(list, a)
		}
	}
	for i, s := range t.steps {
		if s.kind == event.LoaderAsk {
			add(s, s.asker, s.loader)
		} else if s.kind != event.LoaderSearch {
			add(s, s.loader, s.asker)
		}
		// A class that is found goes back through all the loaders that are waiting for it.
		for earlier := i - 1; s.found() && earlier >= 0; earlier-- {
			if ask := t.steps[earlier]; ask.kind == event.LoaderAsk && ask.loader == s.asker {
				if slices.ContainsFunc(t.steps[i+1:], func(later step) bool { return later.loader == ask.loader }) {
					break // it went on to try something else
				}
				s = step{kind: s.kind, loader: ask.loader, asker: ask.asker}
				add(s, s.loader, s.asker)
			}
		}
	}
	return list
}
