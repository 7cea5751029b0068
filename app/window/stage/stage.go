package stage

import (
	"fmt"
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"jvmscope/app/window/screen"
	"jvmscope/viz/palette"
	"jvmscope/viz/raster"
	"jvmscope/viz/scene"
)

// Stage shows a state. Like all of Fyne, it is for the main goroutine.
type Stage struct {
	widget.BaseWidget

	state   *screen.State
	command func(screen.Command)
	style   scene.Style

	viewport screen.Viewport
	zoom     float64
	screen   *screen.Screen // where the motion ends; what clicks refer to
	frame    *scene.Scene   // what is on show
	motion   *fyne.Animation
	stale    bool // a minor change waits for the motion to end

	scrubbing bool

	painter *raster.Painter
	pixels  *image.RGBA
	picture *canvas.Raster
}

// New makes a stage for a state. It passes what the user asks for to command.
func New(style scene.Style, state *screen.State, command func(screen.Command)) *Stage {
	s := &Stage{state: state, command: command, style: style, painter: raster.NewPainter(style.Fonts), zoom: 1}
	s.viewport = screen.Viewport{Size: scene.Pt(1280, 720), Scrolling: scene.Scrolling{Offsets: map[string]float64{}}}
	s.picture = canvas.NewRaster(s.paint)
	s.picture.ScaleMode = canvas.ImageScalePixels
	s.picture.SetMinSize(fyne.NewSize(640, 360))
	s.ExtendBaseWidget(s)
	s.Update(screen.Change{})
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Stage) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.picture) }

// Resize lays the screen out anew.
func (s *Stage) Resize(size fyne.Size) {
	s.BaseWidget.Resize(size)
	if size.Width < 1 || size.Height < 1 {
		return
	}
	window := scene.Pt(float64(size.Width), float64(size.Height))
	s.zoom = screen.Zoom(window)
	s.viewport.Size = window.Mul(1 / s.zoom)
	s.Update(screen.Change{})
}

// Update brings the picture up to date with the state.
func (s *Stage) Update(change screen.Change) {
	if s.stale = change.Minor && s.motion != nil; s.stale {
		return
	}
	if s.motion != nil {
		s.motion.Stop()
		s.motion = nil
	}
	s.compose(change)
	if change.Duration == 0 {
		s.display(s.screen.Scene)
		return
	}

	transition := scene.NewTransition(s.frame, s.screen.Scene, change.Direction)
	motion := &fyne.Animation{Duration: change.Duration, Curve: fyne.AnimationLinear}
	motion.Tick = func(progress float32) {
		if s.motion != motion {
			return
		}
		s.display(transition.At(float64(progress)))
		if progress >= 1 {
			if s.motion = nil; s.stale {
				s.Update(screen.Change{Minor: true})
			}
		}
	}
	s.motion = motion
	motion.Start()
}

func (s *Stage) compose(change screen.Change) {
	if s.style.Colors.Dark != s.state.Dark {
		s.style.Colors = palette.Of(s.state.Dark)
	}
	if change.Fresh {
		clear(s.viewport.Scrolling.Offsets)
	}
	if !change.Minor {
		s.viewport.Scrolling.Follow = true
	}
	defer func() { // a defect in one picture must not take the window down in front of a class
		if defect := recover(); defect != nil {
			words := s.style.Words
			s.screen = screen.Compose(s.style, &screen.State{Title: s.state.Title, Dark: s.state.Dark, Problem: &screen.Problem{
				Heading: words.Say("problem.draw"), Detail: fmt.Sprintf("%s\n%v", words.Say("problem.defect"), defect),
			}}, &s.viewport)
		}
	}()
	s.screen = screen.Compose(s.style, s.state, &s.viewport)
	for _, scroller := range s.screen.Scrollers {
		s.viewport.Scrolling.Offsets[scroller.ID] = scroller.Offset
	}
}

func (s *Stage) display(frame *scene.Scene) {
	s.frame = frame
	s.picture.Refresh()
}

func (s *Stage) paint(width, height int) image.Image {
	if bounds := image.Rect(0, 0, width, height); s.pixels == nil || s.pixels.Rect != bounds {
		s.pixels = image.NewRGBA(bounds)
	}
	s.painter.Paint(s.pixels, s.frame, float64(width)/s.frame.Size.X)
	return s.pixels
}

// scroll moves a pane's content, and keeps it there until the next step.
func (s *Stage) scroll(scroller scene.Scroller, by float64, duration time.Duration) {
	s.viewport.Scrolling.Offsets[scroller.ID] = scroller.Offset + by
	s.viewport.Scrolling.Follow = false
	s.Update(screen.Change{Minor: true, Duration: duration})
}
