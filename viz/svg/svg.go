package svg

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"
	"strings"

	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// The fallbacks are no wider than the fonts that the text was measured in.
const (
	sansFamily = "Inter, Helvetica, Arial, 'Liberation Sans', 'WenQuanYi Micro Hei', sans-serif"
	monoFamily = "'JetBrains Mono NL', 'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', 'WenQuanYi Micro Hei', monospace"
)

// Encode writes a scene. If width is not 0, the picture is that many millimetres wide.
func Encode(s *scene.Scene, title string, width float64) []byte {
	var out bytes.Buffer
	w, h := number(s.Size.X), number(s.Size.Y)
	size := fmt.Sprintf(`width="%s" height="%s"`, w, h)
	if width != 0 {
		size = fmt.Sprintf(`width="%smm" height="%smm"`, number(width), number(width*s.Size.Y/s.Size.X))
	}
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" %s viewBox="0 0 %s %s"`+
		` font-family="%s" stroke-linecap="round" stroke-linejoin="round">`+"\n", size, w, h, sansFamily)
	if title != "" {
		fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(typeset.Visible(title)))
	}
	fmt.Fprintf(&out, `<rect width="%s" height="%s"%s/>`+"\n", w, h, paint("fill", s.Background, 0))
	for i := range s.Shapes {
		clip := s.Shapes[i].Clip
		if clip.Empty() {
			shape(&out, &s.Shapes[i])
			continue
		}
		fmt.Fprintf(&out, `<clipPath id="c%d"><rect x="%s" y="%s" width="%s" height="%s"/></clipPath><g clip-path="url(#c%[1]d)">`+"\n",
			i, number(clip.X), number(clip.Y), number(clip.W), number(clip.H))
		shape(&out, &s.Shapes[i])
		out.WriteString("</g>\n")
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

func shape(out *bytes.Buffer, s *scene.Shape) {
	switch s.Kind {
	case scene.Box:
		r := s.Rect.Inset(s.Width/2, s.Width/2)
		fmt.Fprintf(out, `<rect x="%s" y="%s" width="%s" height="%s" rx="%s"%s%s/>`+"\n",
			number(r.X), number(r.Y), number(r.W), number(r.H), number(min(s.Radius, r.W/2, r.H/2)),
			paint("fill", s.Fill, s.Fade), stroke(s))
		text(out, s, s.Rect.Centre(), ` text-anchor="middle"`)
	case scene.Text:
		text(out, s, s.Rect.At(0, 0.5), "")
	case scene.Line:
		shaft, head := s.Parts()
		fmt.Fprintf(out, `<polyline points="%s" fill="none"%s/>`+"\n", points(shaft), stroke(s))
		if head != nil {
			polygon(out, head, s.Stroke, s.Fade)
		}
	case scene.Polygon:
		polygon(out, s.Points, s.Fill, s.Fade)
	}
}

func polygon(out *bytes.Buffer, corners []scene.Point, fill color.NRGBA, fade float64) {
	fmt.Fprintf(out, `<polygon points="%s"%s/>`+"\n", points(corners), paint("fill", fill, fade))
}

func text(out *bytes.Buffer, s *scene.Shape, at scene.Point, attributes string) {
	if s.Text == "" {
		return
	}
	if s.Font.Face.IsMono() {
		attributes += ` font-family="` + monoFamily + `" style="font-variant-ligatures:none"`
	}
	if s.Font.Face.IsBold() {
		attributes += ` font-weight="600"`
	}
	fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s"%s%s xml:space="preserve">%s</text>`+"\n",
		number(at.X), number(at.Y+s.Font.Baseline()), number(s.Font.Size),
		paint("fill", s.Ink, s.Fade), attributes, html.EscapeString(s.Text))
}

func stroke(s *scene.Shape) string {
	if s.Width == 0 {
		return ""
	}
	attributes := paint("stroke", s.Stroke, s.Fade) + ` stroke-width="` + number(s.Width) + `"`
	if s.Dashed {
		attributes += ` stroke-dasharray="` + number(s.Dash()) + `"`
	}
	return attributes
}

func paint(property string, c color.NRGBA, fade float64) string {
	switch opacity := float64(c.A) / 0xff * (1 - fade); opacity {
	case 0:
		return fmt.Sprintf(` %s="none"`, property)
	case 1:
		return fmt.Sprintf(` %s="%s"`, property, palette.Hex(c))
	default:
		return fmt.Sprintf(` %s="%s" %[1]s-opacity="%[3]s"`, property, palette.Hex(c), number(opacity))
	}
}

func points(list []scene.Point) string {
	pairs := make([]string, len(list))
	for i, p := range list {
		pairs[i] = number(p.X) + "," + number(p.Y)
	}
	return strings.Join(pairs, " ")
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }
