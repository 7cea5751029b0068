package raster

import (
	"image"
	"image/color"
	"math"

	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// Painter paints scenes. It keeps the glyphs that it has drawn, so it is for one goroutine.
type Painter struct {
	fonts  *typeset.Fonts
	glyphs map[glyphKey]*image.Alpha
	line   []typeset.Placed
	mask   image.Alpha

	target *image.RGBA
	pane   image.Rectangle // the shape's own clip
	clip   image.Rectangle // what is being painted of it
	fade   float64
}

// NewPainter paints text in the fonts that it was measured in.
func NewPainter(fonts *typeset.Fonts) *Painter {
	return &Painter{fonts: fonts, glyphs: map[glyphKey]*image.Alpha{}}
}

// Image paints a scene into a new image, with scale pixels to a unit.
func (p *Painter) Image(s *scene.Scene, scale float64) *image.RGBA {
	target := image.NewRGBA(pixels(scene.Rect{W: s.Size.X, H: s.Size.Y}.Mul(scale)))
	p.Paint(target, s, scale)
	return target
}

// Paint covers all of target with a scene.
func (p *Painter) Paint(target *image.RGBA, s *scene.Scene, scale float64) {
	p.paint(target, target.Rect, s, areasOf(s, scale, target.Rect), scale)
}

// areasOf gives the pixels that each shape may touch.
func areasOf(s *scene.Scene, scale float64, whole image.Rectangle) []image.Rectangle {
	areas := make([]image.Rectangle, len(s.Shapes))
	for i := range s.Shapes {
		if shape := &s.Shapes[i]; shape.Fade < 1 {
			overhang := 2 + shape.Font.Size/2
			areas[i] = pixels(shape.Bounds().Inset(-overhang, -overhang).Mul(scale)).Intersect(clipOf(shape, scale, whole))
		}
	}
	return areas
}

func clipOf(s *scene.Shape, scale float64, whole image.Rectangle) image.Rectangle {
	if s.Clip.Empty() {
		return whole
	}
	return whole.Intersect(pixels(s.Clip.Mul(scale)))
}

// paint covers one region of target.
func (p *Painter) paint(target *image.RGBA, region image.Rectangle, s *scene.Scene, areas []image.Rectangle, scale float64) {
	p.target, p.fade = target, 0
	for y := region.Min.Y; y < region.Max.Y; y++ {
		p.span(region.Min.X, region.Max.X, y, s.Background)
	}
	for i, area := range areas {
		if p.clip = area.Intersect(region); !p.clip.Empty() {
			shape := s.Shapes[i]
			p.pane, p.fade = clipOf(&shape, scale, target.Rect), shape.Fade
			shape.Transform(scale, scene.Point{})
			p.shape(&shape)
		}
	}
}

func (p *Painter) shape(s *scene.Shape) {
	switch s.Kind {
	case scene.Box:
		p.box(s)
		if s.Text != "" {
			p.text(s, s.Rect.Centre().X-p.fonts.Width(s.Text, s.Font)/2)
		}
	case scene.Text:
		p.text(s, s.Rect.X)
	case scene.Line:
		shaft, head := s.Parts()
		p.stroke(shaft, s)
		if head != nil {
			p.polygon(head, s.Stroke)
		}
	case scene.Polygon:
		p.polygon(s.Points, s.Fill)
	}
}

// alpha is a colour's opacity in the shape being painted, from 0 to 256.
func (p *Painter) alpha(c color.NRGBA) uint32 {
	return uint32(float64(c.A) / 0xff * (1 - p.fade) * 256)
}

// span colours the pixels of row y from x0 up to x1, which must lie within the clip.
func (p *Painter) span(x0, x1, y int, c color.NRGBA) {
	alpha := p.alpha(c)
	if x0 >= x1 || alpha == 0 {
		return
	}
	row := p.target.Pix[p.target.PixOffset(x0, y):p.target.PixOffset(x1, y)]
	if alpha < 256 {
		for i := 0; i < len(row); i += 4 {
			blend(row[i:], c, alpha)
		}
		return
	}
	for done := copy(row, []uint8{c.R, c.G, c.B, 0xff}); done < len(row); {
		done += copy(row[done:], row[:done])
	}
}

// stencil colours the target through a mask that is moved by offset.
func (p *Painter) stencil(mask *image.Alpha, offset image.Point, c color.NRGBA) {
	area, alpha := mask.Rect.Add(offset).Intersect(p.clip), p.alpha(c)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.target.Pix[p.target.PixOffset(area.Min.X, y):]
		for i, coverage := range mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:area.Dx()] {
			if coverage != 0 {
				blend(row[4*i:], c, alpha*uint32(coverage)/0xff)
			}
		}
	}
}

// blend lays a colour over an opaque pixel. alpha goes from 0 to 256.
func blend(pixel []uint8, c color.NRGBA, alpha uint32) {
	pixel = pixel[:3]
	pixel[0] = uint8((uint32(c.R)*alpha + uint32(pixel[0])*(256-alpha)) >> 8)
	pixel[1] = uint8((uint32(c.G)*alpha + uint32(pixel[1])*(256-alpha)) >> 8)
	pixel[2] = uint8((uint32(c.B)*alpha + uint32(pixel[2])*(256-alpha)) >> 8)
}

// pixels rounds a rectangle to whole pixels, which keeps straight edges sharp.
func pixels(r scene.Rect) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v)) }
	return image.Rect(round(r.X), round(r.Y), round(r.Right()), round(r.Bottom()))
}

// coverage is how much of a pixel lies within an edge, given how far inside its centre is.
func coverage(inside float64) float64 { return max(0, min(1, inside+0.5)) }
