package pdf

import (
	"bytes"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// largestPage is the 200 inches beyond which Acrobat shows nothing. A larger scene is shrunk to it.
const largestPage = 14400

// page is a PDF in the making. Its unit is the point.
type page struct {
	*fpdf.Fpdf
	fonts    *typeset.Fonts
	embedded map[typeset.Face]bool
	fade     float64
	opacity  float64
}

// Encode writes a scene with scale points to a unit. The same scene gives the same bytes.
func Encode(s *scene.Scene, fonts *typeset.Fonts, title string, scale float64) ([]byte, error) {
	scale = min(scale, largestPage/max(s.Size.X, s.Size.Y))
	size := s.Size.Mul(scale)
	p := &page{
		Fpdf:  fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}}),
		fonts: fonts, embedded: map[typeset.Face]bool{}, opacity: 1,
	}
	p.SetCatalogSort(true)
	p.SetCreationDate(time.Unix(0, 0).UTC())
	p.SetModificationDate(time.Unix(0, 0).UTC())
	p.SetProducer("jvmscope", false)
	p.SetTitle(p.drawable(typeset.Visible(title)), true)
	p.AddPage()
	p.SetLineCapStyle("round")
	p.SetLineJoinStyle("round")
	p.box(&scene.Shape{Rect: scene.Rect{W: size.X, H: size.Y}, Fill: s.Background})
	for _, shape := range s.Shapes {
		dash := shape.Dash() * scale
		shaft, head := parts(shape, scale)
		shape.Transform(scale, scene.Point{})
		p.fade = shape.Fade
		p.clipped(shape.Clip.Mul(scale), func() {
			if shape.Dashed {
				p.SetDashPattern([]float64{dash}, 0)
				defer p.SetDashPattern(nil, 0)
			}
			p.shape(&shape, shaft, head)
		})
	}
	var out bytes.Buffer
	if err := p.Output(&out); err != nil {
		return nil, fmt.Errorf("cannot make the PDF: %w", err)
	}
	return out.Bytes(), nil
}

// parts splits a line before it is scaled, since an arrowhead's size does not follow from its width alone.
func parts(s scene.Shape, scale float64) (shaft, head []fpdf.PointType) {
	scaled := func(points []scene.Point) (list []fpdf.PointType) {
		for _, point := range points {
			list = append(list, fpdf.PointType{X: point.X * scale, Y: point.Y * scale})
		}
		return list
	}
	line, corners := s.Parts()
	return scaled(line), scaled(corners)
}

func (p *page) clipped(clip scene.Rect, draw func()) {
	if clip.Empty() {
		draw()
		return
	}
	// The end of a clip restores the graphics state, which the library does not notice.
	p.setOpacity(1)
	p.ClipRect(clip.X, clip.Y, clip.W, clip.H, false)
	draw()
	p.setOpacity(1)
	p.ClipEnd()
}

func (p *page) shape(s *scene.Shape, points, head []fpdf.PointType) {
	switch s.Kind {
	case scene.Box:
		p.box(s)
		p.text(s, s.Rect.Centre().X-p.fonts.Width(s.Text, s.Font)/2)
	case scene.Text:
		p.text(s, s.Rect.X)
	case scene.Line:
		if len(points) > 1 && p.stroking(s) {
			p.MoveTo(points[0].X, points[0].Y)
			for _, point := range points[1:] {
				p.LineTo(point.X, point.Y)
			}
			p.DrawPath("D")
		}
		if p.filling(s.Stroke) {
			p.Polygon(head, "F")
		}
	case scene.Polygon:
		if p.filling(s.Fill) {
			p.Polygon(points, "F")
		}
	}
}

func (p *page) box(s *scene.Shape) {
	r := s.Rect.Inset(s.Width/2, s.Width/2)
	if p.filling(s.Fill) {
		p.outline(r, s.Radius)
		p.DrawPath("F")
	}
	if p.stroking(s) {
		p.outline(r, s.Radius)
		p.DrawPath("D")
	}
}

// outline makes the path of a rounded rectangle.
func (p *page) outline(r scene.Rect, radius float64) {
	const circle = 0.4477 // how near to a corner the control points of a quarter circle lie
	radius = max(min(radius, r.W/2, r.H/2), 0)
	corners := []scene.Point{r.At(1, 0), r.At(1, 1), r.At(0, 1), r.At(0, 0)}
	sides := []scene.Point{{X: radius}, {Y: radius}, {X: -radius}, {Y: -radius}}
	p.MoveTo(r.X+radius, r.Y)
	for i, corner := range corners {
		in, out := sides[i], sides[(i+1)%4]
		from, a, b, to := corner.Sub(in), corner.Sub(in.Mul(circle)), corner.Add(out.Mul(circle)), corner.Add(out)
		if p.LineTo(from.X, from.Y); radius > 0 {
			p.CurveBezierCubicTo(a.X, a.Y, b.X, b.Y, to.X, to.Y)
		}
	}
	p.ClosePath()
}

// text writes a shape's text from x on, in runs of one face each.
func (p *page) text(s *scene.Shape, x float64) {
	if s.Text == "" || !p.filling(s.Ink) {
		return
	}
	p.SetTextColor(int(s.Ink.R), int(s.Ink.G), int(s.Ink.B))
	text := p.drawable(s.Text)
	for line := p.fonts.Place(nil, text, s.Font); len(line) > 0; {
		face, count := line[0].Glyph.Face(), 0
		unkerned := 0.0
		for ; count < len(line) && line[count].Glyph.Face() == face; count++ {
			unkerned += line[count].End - line[count].X
		}
		run, end := line[:count], len(text)
		if line = line[count:]; len(line) > 0 {
			end = line[0].Offset
		}
		p.useFont(face, s.Font.Size)
		// The library does not kern, so even spacing brings the run to its measured width.
		p.RawWriteStr(fmt.Sprintf("%.3f Tc", (run[count-1].End-run[0].X-unkerned)/float64(count)))
		p.Text(x+run[0].X, s.Rect.Centre().Y+s.Font.Baseline(), text[run[0].Offset:end])
	}
}

// drawable puts a question mark for each character that no font has.
func (p *page) drawable(text string) string {
	return strings.Map(func(r rune) rune {
		if r > '~' && (utf16.RuneLen(r) != 1 || !p.fonts.Covers(r)) {
			return '?'
		}
		return r
	}, text)
}

func (p *page) useFont(face typeset.Face, size float64) {
	name := "jvmscope" + strconv.Itoa(int(face))
	if !p.embedded[face] {
		p.AddUTF8FontFromBytes(name, "", []byte(face.File()))
		p.embedded[face] = true
	}
	p.SetFont(name, "", size)
}

// filling gets ready to fill with a colour, and reports whether it can be seen.
func (p *page) filling(c color.NRGBA) bool {
	if c.A != 0 {
		p.SetFillColor(int(c.R), int(c.G), int(c.B))
		p.setOpacity(float64(c.A) / 0xff * (1 - p.fade))
	}
	return c.A != 0
}

func (p *page) stroking(s *scene.Shape) bool {
	if s.Width == 0 || s.Stroke.A == 0 {
		return false
	}
	p.SetDrawColor(int(s.Stroke.R), int(s.Stroke.G), int(s.Stroke.B))
	p.SetLineWidth(s.Width)
	p.setOpacity(float64(s.Stroke.A) / 0xff * (1 - p.fade))
	return true
}

// setOpacity leaves an opaque figure free of transparency, which some publishers refuse.
func (p *page) setOpacity(opacity float64) {
	if opacity != p.opacity {
		p.SetAlpha(opacity, "Normal")
		p.opacity = opacity
	}
}
