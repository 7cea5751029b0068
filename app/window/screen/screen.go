package screen

import (
	"slices"

	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
)

const (
	topBarHeight    = 48.0
	transportHeight = 100.0
	gap             = 10.0
)

// Viewport is the window's side of a screen: its size in scene units, the pointer, the scrolling.
type Viewport struct {
	Size      scene.Point
	Hover     string // the name of the button under the pointer
	Scrolling scene.Scrolling
	Cameras   map[string]Camera // by Diagram
}

// Zoom is the number of the window's units to a scene unit. A small window shrinks the picture so
// that all of it fits, and a large one enlarges it for the back row.
func Zoom(window scene.Point) float64 {
	if shrink := min(window.X/1280, window.Y/720); shrink < 1 {
		return shrink
	}
	return max(1, min(window.X/1440, window.Y/810))
}

// Screen is a picture with the places where it can be clicked.
type Screen struct {
	*scene.Scene
	Buttons  []Button
	Dividers []Divider
	Diagrams []Diagram
	// Timeline is where dragging seeks. It is empty if there is none.
	Timeline scene.Rect
	// Unread is the lesson's page, if it goes on below what is shown. Next then scrolls it.
	Unread *scene.Scroller
	steps  int64
}

// Button is a place that can be clicked.
type Button struct {
	Name    string
	Rect    scene.Rect
	Command Command
}

// ButtonAt is the topmost button at a point, or the zero Button.
func (s *Screen) ButtonAt(at scene.Point) Button {
	for _, b := range slices.Backward(s.Buttons) {
		if b.Rect.Contains(at) {
			return b
		}
	}
	return Button{}
}

// composer is one screen in the making.
type composer struct {
	*Screen
	state *State
	view  *Viewport
	root  scene.Pen
	hover string
	hint  string // what the icon under the pointer does
}

// Compose draws a state.
func Compose(style scene.Style, state *State, view *Viewport) *Screen {
	c := &composer{
		Screen: &Screen{Scene: &scene.Scene{Size: view.Size, Background: style.Colors.Desk}},
		state:  state, view: view, hover: view.Hover,
	}
	p := scene.NewPen(c.Scene, style).Remembering(&view.Scrolling)
	c.root = p
	whole := scene.Rect{W: view.Size.X, H: view.Size.Y}
	bar, body := whole.CutTop(topBarHeight, 0)
	c.topBar(p.In("bar"), bar)
	switch {
	case state.Problem != nil:
		c.problemPage(p.In("problem"), body)
	case state.Busy != "":
		c.busyPage(p.In("busy"), body)
	case state.Run != nil:
		transport, panes := body.CutBottom(transportHeight, 0)
		c.runPage(p, panes.Inset(gap, gap))
		c.transport(p.In("transport"), transport)
	default:
		c.startPage(p.In("start"), body)
	}
	if state.Help {
		c.help(p.In("help"), whole)
	}
	return c.Screen
}

// running is the run, if it is what the window shows.
func (c *composer) running() *Run {
	if c.state.Problem != nil || c.state.Busy != "" {
		return nil
	}
	return c.state.Run
}

func (c *composer) topBar(p scene.Pen, r scene.Rect) {
	p.Fill("paper", r, 0, p.Colors.Paper)
	p.Fill("rule", scene.R(r.X, r.Bottom()-1, r.W, 1), 0, p.Colors.Rule)
	y := r.Centre().Y
	drawLogo(p.In("logo"), scene.R(14, y-13, 26, 26))
	x := p.Text("name", 48, y-1, "jvmscope", scene.Bold(17, p.Colors.Accent.Ink))
	title := scene.Sans(14.5, p.Colors.Text)
	p.Text("title", x+14, y, p.Fit(c.state.Title, title, r.W/2-x-190), title)

	right := r.Right() - 8
	link := func(key string, action Action) {
		label := p.Words.Say(key)
		width := p.Width(label, scene.Sans(labelSize, p.Colors.Text)) + 22
		right -= width
		c.button(p, key, scene.R(right, y-16, width, 32), button{label: label, look: bare, command: Command{Action: action}})
	}
	link("bar.keys", Help)
	if c.state.Dark {
		link("bar.light", Theme)
	} else {
		link("bar.dark", Theme)
	}
	link("bar.open", Open)
	if c.state.Title != "" {
		link("bar.lessons", Close)
	}
	if run := c.running(); run != nil {
		p.TextRight("jdk", right-14, y, run.JDK, scene.Sans(12.5, p.Colors.Muted))
		c.tabs(p.In("tabs"), r.Centre(), run)
	}
}

func (c *composer) tabs(p scene.Pen, centre scene.Point, run *Run) {
	const width, followWidth = 104.0, 92.0
	list := views()
	x := centre.X - (width*float64(len(list))+followWidth)/2
	tab := func(i int) scene.Rect { return scene.R(x+width*float64(i), centre.Y-16, width, 32) }
	p.Fill("chosen", tab(int(run.View)), 8, p.Colors.Accent.Wash)
	for i, v := range list {
		b := button{label: p.Words.Say("view." + v.name), look: bare, command: Command{Action: Show, Number: int64(i)}}
		if View(i) == run.View {
			b.look = current
		}
		c.button(p, v.name, tab(i), b)
	}

	area := scene.R(tab(len(list)).X+12, centre.Y-16, followWidth, 32)
	c.hotspot(p, "follow", area, Command{Action: Follow})
	track, knob, ink := scene.R(area.X, centre.Y-8, 28, 16), 14.0, p.Colors.Accent.Ink
	if run.Pinned {
		knob, ink = 2, p.Colors.Muted
	}
	p.Fill("switch", track, 8, ink)
	p.Fill("knob", scene.R(track.X+knob, track.Y+2, 12, 12), 6, p.Colors.Paper)
	p.Text("followLabel", track.Right()+8, centre.Y, p.Words.Say("view.follow"), scene.Sans(13, p.Colors.Muted))
}

// drawLogo draws the icon: a lens over three frames.
func drawLogo(p scene.Pen, r scene.Rect) {
	p = p.At(r.At(0, 0), r.W/240)
	colors := palette.Light()
	p.Fill("tile", scene.R(0, 0, 240, 240), 54, colors.Accent.Ink)
	p.Stroke("handle", colors.Paper, 24, scene.Pt(158, 158), scene.Pt(200, 200))
	p.Fill("lens", scene.R(30, 30, 152, 152), 76, colors.Paper)
	p.Fill("top", scene.R(76, 64, 76, 22), 7, palette.Dark().Now.Ink)
	p.Fill("middle", scene.R(66, 95, 80, 22), 7, colors.Good.Ink)
	p.Fill("bottom", scene.R(66, 126, 80, 22), 7, colors.Accent.Ink)
}
