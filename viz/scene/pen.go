package scene

import (
	"image/color"
	"strconv"

	"jvmscope/assets"
	"jvmscope/viz/palette"
	"jvmscope/viz/typeset"
)

// Style is what every drawing shares.
type Style struct {
	Fonts  *typeset.Fonts
	Colors *palette.Palette
	Words  *assets.Catalogue
}

// DefaultStyle is light and English.
func DefaultStyle() Style { return Style{typeset.NewFonts(), palette.Light(), assets.English()} }

// Pen adds shapes to a scene. It is a value: a method that returns a Pen leaves its receiver as it
// was, so a drawing hands each of its parts a pen with that part's own IDs, coordinates and clip.
type Pen struct {
	Style
	scene     *Scene
	scrolling *Scrolling
	prefix    string
	offset    Point
	scale     float64
	clip      Rect
	fade      float64
	motion    Motion
}

// NewPen draws on a scene.
func NewPen(s *Scene, style Style) Pen {
	return Pen{Style: style, scene: s, scale: 1, scrolling: &Scrolling{Follow: true}}
}

// In puts a name in front of the IDs of all shapes.
func (p Pen) In(name string) Pen {
	p.prefix += name + "/"
	return p
}

// Nth is In for one of many.
func (p Pen) Nth(name string, n int) Pen { return p.In(name + strconv.Itoa(n)) }

// ID is the full ID that a shape of this name gets.
func (p Pen) ID(name string) string { return p.prefix + name }

// At moves the origin, and scales what is drawn from there.
func (p Pen) At(origin Point, scale float64) Pen {
	p.offset = p.offset.Add(origin.Mul(p.scale))
	p.scale *= scale
	return p
}

// Clipped draws only within r.
func (p Pen) Clipped(r Rect) Pen {
	if r = p.OnScene(r); !p.clip.Empty() {
		r = r.Intersect(p.clip)
	}
	if p.clip = r; r.Empty() {
		p.fade = 1
	}
	return p
}

// Faded draws translucently.
func (p Pen) Faded(fade float64) Pen {
	p.fade = 1 - (1-p.fade)*(1-fade)
	return p
}

// Moving sets how shapes come and go.
func (p Pen) Moving(m Motion) Pen {
	p.motion = m
	return p
}

// From sets the Origin of shapes, and keeps the rest of their Motion.
func (p Pen) From(id string) Pen {
	p.motion.Origin = id
	return p
}

// Steady makes text change without fading, and keeps the rest of the Motion.
func (p Pen) Steady() Pen {
	p.motion.Steady = true
	return p
}

// OnScene turns the pen's coordinates into the scene's.
func (p Pen) OnScene(r Rect) Rect { return r.Mul(p.scale).Add(p.offset) }

// Visible is the part of r that the clip leaves, in the scene's coordinates.
func (p Pen) Visible(r Rect) Rect {
	if p.clip.Empty() {
		return p.OnScene(r)
	}
	return p.OnScene(r).Intersect(p.clip)
}

// Near reports whether r is in sight or could scroll into it within one animation.
// Long lists skip the rows that are not.
func (p Pen) Near(r Rect) bool {
	return p.clip.Empty() || p.OnScene(r).Overlaps(p.clip.Inset(0, -p.clip.H/2))
}

// Add draws any shape.
func (p Pen) Add(name string, s Shape) {
	s.ID, s.Clip, s.Fade, s.Motion = p.ID(name), p.clip, p.fade, p.motion
	s.Text = typeset.Visible(s.Text)
	s.Transform(p.scale, p.offset)
	p.scene.Shapes = append(p.scene.Shapes, s)
}

// Fill draws a rounded rectangle without a border.
func (p Pen) Fill(name string, r Rect, radius float64, fill color.NRGBA) {
	p.Add(name, Shape{Rect: r, Radius: radius, Fill: fill})
}

// Stroke draws a line.
func (p Pen) Stroke(name string, stroke color.NRGBA, width float64, points ...Point) {
	p.Add(name, Shape{Kind: Line, Points: points, Stroke: stroke, Width: width})
}

// Type is how text looks.
type Type struct {
	typeset.Font
	Ink color.NRGBA
}

// Sans is ordinary text.
func Sans(size float64, ink color.NRGBA) Type { return newType(typeset.Sans, size, ink) }

// Bold is a heading or a name.
func Bold(size float64, ink color.NRGBA) Type { return newType(typeset.SansBold, size, ink) }

// Mono is code.
func Mono(size float64, ink color.NRGBA) Type { return newType(typeset.Mono, size, ink) }

// MonoBold is code that stands out.
func MonoBold(size float64, ink color.NRGBA) Type { return newType(typeset.MonoBold, size, ink) }

func newType(face typeset.Face, size float64, ink color.NRGBA) Type {
	return Type{typeset.Font{Face: face, Size: size}, ink}
}

// Span is text in this type, for a paragraph.
func (t Type) Span(text string) typeset.Span {
	return typeset.Span{Text: text, Font: t.Font, Color: t.Ink}
}

// Width measures text.
func (s Style) Width(text string, t Type) float64 {
	return s.Fonts.Width(typeset.Visible(text), t.Font)
}

// Fit cuts the end off text that is wider than width.
func (s Style) Fit(text string, t Type, width float64) string {
	return s.Fonts.Fit(typeset.Visible(text), t.Font, width)
}

// FitEnd cuts the start off text that is wider than width.
func (s Style) FitEnd(text string, t Type, width float64) string {
	return s.Fonts.FitEnd(typeset.Visible(text), t.Font, width)
}

// Text writes a line that starts at x and whose middle is at y. It returns the x of its end.
func (p Pen) Text(name string, x, y float64, text string, t Type) float64 {
	width := p.Width(text, t)
	if text != "" {
		p.Add(name, Shape{Kind: Text, Rect: R(x, y-t.Size/2, width, t.Size), Text: text, Font: t.Font, Ink: t.Ink})
	}
	return x + width
}

// TextRight writes a line that ends at x. It returns the x of its start.
func (p Pen) TextRight(name string, x, y float64, text string, t Type) float64 {
	x -= p.Width(text, t)
	p.Text(name, x, y, text, t)
	return x
}

// TextCentred writes a line around a point.
func (p Pen) TextCentred(name string, at Point, text string, t Type) {
	p.Text(name, at.X-p.Width(text, t)/2, at.Y, text, t)
}

// Lines writes wrapped text downward from a top left corner. It returns the y of its bottom.
func (p Pen) Lines(name string, at Point, lines [][]typeset.Span, leading float64) float64 {
	for i, line := range lines {
		y := at.Y + (float64(i)+0.5)*leading
		if !p.Near(R(at.X, y, 1, 1)) {
			continue
		}
		for k, span := range line {
			p.Nth(name, i).Text(strconv.Itoa(k), at.X+span.X, y, span.Text, Type{span.Font, span.Color})
		}
	}
	return at.Y + float64(len(lines))*leading
}

// Wrap breaks text in one type into lines.
func (s Style) Wrap(text string, t Type, width float64) [][]typeset.Span {
	return s.Fonts.Wrap([]typeset.Span{t.Span(text)}, width)
}
