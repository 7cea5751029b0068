package stage

import (
	"math"
	"slices"
	"time"

	"jvmscope/app/window/screen"
	"jvmscope/viz/scene"
)

const (
	maxMagnification = 8
	zoomNotch        = 1.4
)

// scrollerAt is the innermost scroller at a point.
func (s *Stage) scrollerAt(at scene.Point) (scene.Scroller, bool) {
	for _, scroller := range slices.Backward(s.screen.Scrollers) {
		if scroller.Rect.Contains(at) {
			return scroller, true
		}
	}
	return scene.Scroller{}, false
}

func (s *Stage) diagramAt(at scene.Point) (screen.Diagram, bool) {
	i := slices.IndexFunc(s.screen.Diagrams, func(d screen.Diagram) bool { return d.Rect.Contains(at) })
	if i < 0 {
		return screen.Diagram{}, false
	}
	return s.screen.Diagrams[i], true
}

// zoomBy zooms the diagram that a command names: else the one in focus, under the pointer, or first.
func (s *Stage) zoomBy(command screen.Command) {
	if len(s.screen.Diagrams) == 0 {
		return
	}
	chosen := s.screen.Diagrams[0]
	focus, hasFocus := s.screen.Stop(s.viewport.Focus)
	for _, d := range s.screen.Diagrams {
		if d.Name == command.Text || command.Text == "" && (hasFocus && d.Rect.Contains(focus.Rect.Centre()) || !hasFocus && d.Name == s.viewport.Over) {
			chosen = d
		}
	}
	if command.Number == 0 {
		delete(s.viewport.Cameras, chosen.Name)
	} else {
		s.magnify(chosen, math.Pow(zoomNotch, float64(command.Number)), chosen.Rect.Centre())
	}
	s.Update(screen.Change{Minor: true, Duration: 180 * time.Millisecond})
}

// magnify zooms a diagram about a point, which stays where it is.
func (s *Stage) magnify(d screen.Diagram, factor float64, about scene.Point) {
	camera := s.viewport.Cameras[d.Name]
	scale := max(1, min((1+camera.Magnify)*factor, maxMagnification))
	fixed := scene.Pt((about.X-d.Rect.X)/d.Rect.W, (about.Y-d.Rect.Y)/d.Rect.H)
	pan := fixed.Sub(fixed.Sub(camera.Pan).Mul(scale / (1 + camera.Magnify)))
	s.aim(d, screen.Camera{Magnify: scale - 1, Pan: pan})
}

func (s *Stage) pan(d screen.Diagram, by scene.Point) {
	camera := s.viewport.Cameras[d.Name]
	camera.Pan = camera.Pan.Add(scene.Pt(by.X/d.Rect.W, by.Y/d.Rect.H))
	s.aim(d, camera)
	s.redraw()
}

// aim sets a camera, but never so that the diagram could be lost from sight.
func (s *Stage) aim(d screen.Diagram, camera screen.Camera) {
	if camera.Magnify < 0.01 {
		camera.Magnify = 0
	}
	within := func(v float64) float64 { return max(-camera.Magnify, min(v, 0)) }
	camera.Pan = scene.Pt(within(camera.Pan.X), within(camera.Pan.Y))
	s.viewport.Cameras[d.Name] = camera
}

func (s *Stage) divider(name string) screen.Divider {
	return s.screen.Dividers[slices.IndexFunc(s.screen.Dividers, func(d screen.Divider) bool { return d.Name == name })]
}

// divide moves a divider. The session saves the layout when it is told with a Resize command.
func (s *Stage) divide(d screen.Divider, share float64) {
	if s.state.Settings.Splits == nil {
		s.state.Settings.Splits = map[string]float64{}
	}
	s.state.Settings.Splits[d.Name] = share
	s.redraw()
}
