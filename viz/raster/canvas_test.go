package raster

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/viz/scene"
)

func TestRepaintingWhatChangedEqualsPaintingAll(t *testing.T) {
	style, random := scene.DefaultStyle(), rand.New(rand.NewPCG(1, 2))
	point := func() scene.Point { return scene.Pt(random.Float64()*320-10, random.Float64()*220-10) }
	s := &scene.Scene{Size: scene.Pt(300, 200), Background: style.Colors.Desk}
	canvas := NewCanvas(style.Fonts)
	for frame := range 200 {
		p, tone := scene.NewPen(s, style).Faded(random.Float64()/2), style.Colors.Loader(frame)
		if frame%3 == 0 {
			p = p.Clipped(scene.Around(point(), 150, 90))
		}
		switch at := point(); random.IntN(5) {
		case 0:
			p.Add("box", scene.Shape{Rect: scene.Around(at, 70, 30), Radius: 8, Fill: tone.Wash, Stroke: tone.Ink, Width: 2, Dashed: frame%2 == 0})
		case 1:
			p.Text("text", at.X, at.Y, "jag 购物车", scene.Bold(24, tone.Ink))
		case 2:
			p.Add("line", scene.Shape{Kind: scene.Line, Points: []scene.Point{at, point()}, Stroke: tone.Ink, Width: 2})
		case 3:
			slices.Reverse(s.Shapes)
		default:
			s.Shapes = s.Shapes[min(2, len(s.Shapes)):]
		}
		want := NewPainter(style.Fonts).Image(s, 1.5)
		require.True(t, bytes.Equal(want.Pix, canvas.Show(s, image.Pt(450, 300)).Pix), "frame %d", frame)
	}
}
