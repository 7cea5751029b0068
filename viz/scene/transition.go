package scene

import (
	"slices"

	"jvmscope/viz/palette"
)

// Direction says how two scenes are related in time.
type Direction int

// The directions. Origins mean something only between neighbouring steps.
const (
	Jump     Direction = iota // any change but a single step
	Forward                   // to the next step
	Backward                  // to the step before, which is Forward played in reverse
)

// Transition is the motion from one scene to another.
type Transition struct {
	earlier, later *Scene
	backward       bool
	tracks         []track
}

// track is the way of one shape. It lacks a start if it arrives, and an end if it leaves.
type track struct {
	start, end *Shape
	// held is a shape that stays in place until a flying one covers it.
	held bool
}

// NewTransition pairs the shapes of two scenes by ID.
func NewTransition(from, to *Scene, direction Direction) *Transition {
	t := &Transition{earlier: from, later: to, backward: direction == Backward}
	if t.backward {
		t.earlier, t.later = to, from
	}
	before := make(map[string]int, len(t.earlier.Shapes))
	for i := range t.earlier.Shapes {
		before[t.earlier.Shapes[i].ID] = i
	}
	after := make(map[string]bool, len(t.later.Shapes))
	for i := range t.later.Shapes {
		after[t.later.Shapes[i].ID] = true
	}

	// A shape that leaves keeps its place in the drawing order: after the last one below it that stays.
	leaving := map[string][]track{}
	below := ""
	for i := range t.earlier.Shapes {
		if s := &t.earlier.Shapes[i]; after[s.ID] {
			below = s.ID
		} else {
			leaving[below] = append(leaving[below], track{start: s})
		}
	}

	t.tracks = leaving[""]
	var flying []track
	flown := map[*Shape]bool{}
	for i := range t.later.Shapes {
		own := track{end: &t.later.Shapes[i]}
		if k, ok := before[own.end.ID]; ok {
			own.start = &t.earlier.Shapes[k]
		}
		if k, ok := before[own.end.Origin]; ok && direction != Jump {
			origin := &t.earlier.Shapes[k]
			flying, flown[origin] = append(flying, track{start: origin, end: own.end}), true
			if own.start != nil {
				t.tracks = append(t.tracks, track{start: own.start, held: true})
			}
		} else {
			t.tracks = append(t.tracks, own)
		}
		t.tracks = append(t.tracks, leaving[own.end.ID]...)
	}
	// What flew away does not also fade where it was.
	t.tracks = slices.DeleteFunc(t.tracks, func(k track) bool { return k.end == nil && flown[k.start] })
	t.tracks = append(t.tracks, flying...)
	return t
}

// At is the picture after a share of the transition's time, from 0 to 1.
func (t *Transition) At(progress float64) *Scene {
	destination, share := t.later, ease(progress)
	if t.backward {
		destination, share = t.earlier, 1-share
	}
	if progress >= 1 {
		return destination
	}
	frame := &Scene{
		Size:       destination.Size,
		Background: palette.Mix(t.earlier.Background, t.later.Background, share),
		Shapes:     make([]Shape, 0, len(t.tracks)),
	}
	for _, k := range t.tracks {
		if s := k.at(share, t.backward); s.Fade < 0.99 {
			frame.Shapes = append(frame.Shapes, s)
		}
	}
	return frame
}

func (k track) at(t float64, backward bool) Shape {
	switch {
	case k.held:
		s := *k.start
		s.ID += "~" // the shape that flies in has the ID
		s.Fade = max(s.Fade, ramp(t, 0.7, 1))
		return s
	case k.start == nil:
		return partly(*k.end, t, !backward)
	case k.end == nil:
		return partly(*k.start, 1-t, backward)
	}
	s := between(k.start, k.end, t)
	if k.start.Text != k.end.Text {
		arrived := t >= 0.5
		if s.Snap {
			arrived = !backward
		} else {
			s.Ink.A = uint8(float64(s.Ink.A) * max(1-ramp(t, 0.2, 0.5), ramp(t, 0.5, 0.8)))
		}
		shown := k.start
		if arrived {
			shown = k.end
		}
		if s.Text = shown.Text; s.Kind == Text {
			s.Rect.W = shown.Rect.W
			if k.start.Rect.Y == k.end.Rect.Y {
				s.Rect = shown.Rect // different words do not slide along their line
			}
		}
	}
	return s
}

// partly draws a shape that only one scene has. It stays if that is the scene being approached.
func partly(s Shape, presence float64, stays bool) Shape {
	switch {
	case s.Snap:
		if !stays {
			s.Fade = 1
		}
	case s.Grow && s.Kind == Line:
		s.Points, _ = Cut(s.Points, Length(s.Points)*presence)
		s.Fade = max(s.Fade, 1-ramp(presence, 0, 0.1))
	case s.Slide != Point{}:
		s.Transform(1, s.Slide.Mul(1-presence))
		s.Fade = max(s.Fade, 1-ramp(presence, 0.1, 0.7))
	default:
		// What leaves is gone before what arrives appears, so the two are never read on top of each other.
		s.Fade = max(s.Fade, 1-ramp(presence, 0.45, 1))
	}
	return s
}

func between(a, b *Shape, t float64) Shape {
	number := func(x, y float64) float64 { return x + (y-x)*t }
	rect := func(r, q Rect) Rect {
		return Rect{number(r.X, q.X), number(r.Y, q.Y), number(r.W, q.W), number(r.H, q.H)}
	}
	s := *b
	if t < 0.5 {
		s.Dashed, s.Font.Face, s.Kind, s.Points = a.Dashed, a.Font.Face, a.Kind, a.Points
	}
	s.Rect = rect(a.Rect, b.Rect)
	s.Radius, s.Width, s.Fade = number(a.Radius, b.Radius), number(a.Width, b.Width), number(a.Fade, b.Fade)
	s.Fill, s.Stroke = palette.Mix(a.Fill, b.Fill, t), palette.Mix(a.Stroke, b.Stroke, t)
	s.Ink = palette.Mix(a.Ink, b.Ink, t)
	if s.Font.Size = max(a.Font.Size, b.Font.Size); a.Text != "" && b.Text != "" {
		s.Font.Size = number(a.Font.Size, b.Font.Size)
	}
	switch {
	case a.Clip.Empty() || b.Clip.Empty():
		s.Clip = Rect{}
	case a.ID != b.ID:
		s.Clip = a.Clip.Union(b.Clip) // it may fly from one pane to another
	default:
		s.Clip = rect(a.Clip, b.Clip)
	}
	if len(a.Points) == len(b.Points) && !slices.Equal(a.Points, b.Points) {
		s.Points = make([]Point, len(a.Points))
		for i := range s.Points {
			s.Points[i] = a.Points[i].Toward(b.Points[i], t)
		}
	}
	return s
}

// ease starts and ends gently. It is symmetric, so that going back mirrors going forward.
func ease(t float64) float64 { return t * t * (3 - 2*t) }

// ramp rises from 0 to 1 as t goes from start to end.
func ramp(t, start, end float64) float64 { return max(0, min(1, (t-start)/(end-start))) }
