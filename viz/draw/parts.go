package draw

import (
	"image/color"
	"strconv"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

const (
	pad        = 14.0 // between a pane's edge and its content
	pillHeight = 23.0
	separator  = " · "
)

// pill is a short label in a capsule.
type pill struct {
	text  string
	tone  palette.Tone
	solid bool // for what is happening now
}

// draw puts the point of the pill at shares u of its width and half its height on at.
func (l pill) draw(p scene.Pen, name string, at scene.Point, u float64) {
	style, fill := scene.Bold(14, l.tone.Ink), l.tone.Wash
	if l.solid {
		style.Ink, fill = p.Colors.Paper, l.tone.Ink
	}
	width := p.Width(l.text, style) + 20
	p.Add(name, scene.Shape{
		Rect: scene.R(at.X-width*u, at.Y-pillHeight/2, width, pillHeight), Radius: pillHeight / 2,
		Fill: fill, Stroke: palette.Mix(fill, l.tone.Ink, 0.3), Width: 1,
		Text: l.text, Font: style.Font, Ink: style.Ink,
	})
}

// Placeholder says what would appear in an empty pane.
func Placeholder(p scene.Pen, r scene.Rect, text string) {
	style := scene.Sans(13.5, p.Colors.Muted)
	lines := p.Wrap(text, style, min(r.W-2*pad, 280))
	const leading = 20
	top := r.Centre().Y - float64(len(lines))*leading/2
	for i, line := range lines {
		p.Nth("placeholder", i).TextCentred("text", scene.Pt(r.Centre().X, top+float64(i)*leading+4), line[0].Text, style)
	}
}

// Tick draws a check mark within a circle of a radius.
func Tick(p scene.Pen, name string, c scene.Point, radius float64, ink color.NRGBA) {
	at := func(x, y float64) scene.Point { return c.Add(scene.Pt(x, y).Mul(radius)) }
	p.Stroke(name, ink, radius/5, at(-0.42, 0.02), at(-0.12, 0.32), at(0.42, -0.3))
}

// Cross draws an X within a circle of a radius.
func Cross(p scene.Pen, name string, c scene.Point, radius float64, ink color.NRGBA) {
	r := scene.Around(c, radius*0.7, radius*0.7)
	p.In(name).Stroke("down", ink, radius/5, r.At(0, 0), r.At(1, 1))
	p.In(name).Stroke("up", ink, radius/5, r.At(0, 1), r.At(1, 0))
}

// fitClass shortens a class name by its least telling parts first: package, enclosing classes, end.
func fitClass(style scene.Style, name string, t scene.Type, width float64) string {
	for _, text := range []string{name, caption.Simple(name)} {
		if style.Width(text, t) <= width {
			return text
		}
	}
	return style.Fit(caption.Innermost(name), t, width)
}

// fitNumbered shortens a value or a loader's name. One such as Point#7 keeps its number, which is
// what tells it from others.
func fitNumbered(style scene.Style, text string, t scene.Type, width float64) string {
	hash := strings.LastIndexByte(text, '#')
	if style.Width(text, t) <= width || hash <= 0 || text[0] == '"' || text[0] == '\'' {
		return style.Fit(text, t, width)
	}
	class, number := text[:hash], text[hash:]
	if room := width - style.Width(number, t); room > 2*t.Size {
		return fitClass(style, class, t, room) + number
	}
	return style.FitEnd(number, t, width)
}

func loaderName(s *snapshot.Snapshot, id int) string {
	if id < 0 || id >= len(s.Loaders) {
		return ""
	}
	return s.Loaders[id].Name
}

// LoaderShape is the end of the ID of a loader's box.
func LoaderShape(l *snapshot.Loader) string { return "/loader" + strconv.Itoa(l.ID) + "/box" }

// LaneShape is the end of the ID of the box around a class's lane.
func LaneShape(c *snapshot.Class) string { return "/class" + strconv.Itoa(c.ID) + "/box" }

// FrameShape is the end of the ID of a frame's box.
func FrameShape(f *snapshot.Frame) string { return "/" + frameName(f.Site) + "/box" }
