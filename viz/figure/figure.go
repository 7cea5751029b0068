package figure

import (
	"image/color"

	"jvmscope/viz/graph"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
)

// Detail is how much a figure tells.
type Detail uint8

// The levels.
const (
	Normal Detail = iota
	Brief
	Full
)

// Figure is a diagram of one moment.
type Figure struct {
	Title  string
	Legend []Key
	// Draw draws it at its natural size, anywhere: it is cropped afterwards.
	Draw func(p scene.Pen)
	// Graph is the same diagram for other tools, if it is a graph.
	Graph *graph.Graph
}

// Key explains one kind of mark. Its sample is an arrow, a box, a sign, or nothing.
type Key struct {
	Arrow  color.NRGBA
	Box    palette.Tone
	Sign   string
	Dashed bool
	Text   string
}

// Compose draws the figure between its title and its legend, and crops it to a margin.
func (f Figure) Compose(style scene.Style, margin float64) *scene.Scene {
	picture := &scene.Scene{Background: style.Colors.Paper}
	p := scene.NewPen(picture, style)
	f.Draw(p)
	picture.Shapes = visible(picture.Shapes)
	picture.Crop(0)
	const narrowest, leading = 300, 23
	width, heading := max(picture.Size.X, narrowest), scene.Bold(17, style.Colors.Text)
	title := p.Wrap(f.Title, heading, width)
	p.Lines("title", scene.Pt(0, -12-leading*float64(len(title))), title, leading)
	f.drawLegend(p.In("legend"), picture.Size.Y+16, width)
	picture.Crop(margin)
	return picture
}

// drawLegend sets the keys in rows, as words in a paragraph.
func (f Figure) drawLegend(p scene.Pen, y, width float64) {
	const leading, sampleWidth, between = 19, 24, 20
	small, x := scene.Sans(12, p.Colors.Muted), 0.0
	for i, key := range f.Legend {
		indent := sampleWidth + 7.0
		if key.Sign != "" {
			indent = p.Width(key.Sign, small) + 7
		} else if key.Arrow.A == 0 && key.Box.Ink.A == 0 {
			indent = 0
		}
		own := indent + p.Width(key.Text, small)
		if x > 0 && x+own > width {
			x, y = 0, y+leading
		}
		pen, sample := p.Nth("key", i), scene.R(x, y+3, sampleWidth, leading-6)
		switch {
		case key.Sign != "":
			pen.Text("sign", x, sample.Centre().Y, key.Sign, scene.Bold(12, p.Colors.Text))
		case key.Arrow.A != 0:
			pen.Add("arrow", scene.Shape{
				Kind: scene.Line, Points: []scene.Point{sample.At(0.1, 0.5), sample.At(1, 0.5)}, Arrow: true, Stroke: key.Arrow, Width: 1.25, Dashed: key.Dashed,
			})
		case key.Box.Ink.A != 0:
			pen.Add("box", scene.Shape{Rect: sample, Radius: 3, Fill: key.Box.Wash, Stroke: key.Box.Ink, Width: 1, Dashed: key.Dashed})
		}
		y = pen.Lines("text", scene.Pt(x+indent, y), p.Wrap(key.Text, small, width-indent+1), leading) - leading
		x += own + between
	}
}

// visible drops what cannot be seen, and cuts plain boxes to their clips, so that no format needs to clip.
func visible(shapes []scene.Shape) []scene.Shape {
	var kept []scene.Shape
	for _, s := range shapes {
		if !s.Clip.Empty() {
			if s.Kind == scene.Box && s.Text == "" {
				s.Rect = s.Rect.Intersect(s.Clip)
			}
			if s.Kind == scene.Box && s.Rect.Empty() || !s.Clip.Contains(s.Bounds().Centre()) {
				continue
			}
		}
		if s.Clip = (scene.Rect{}); s.Fade < 1 {
			kept = append(kept, s)
		}
	}
	return kept
}
