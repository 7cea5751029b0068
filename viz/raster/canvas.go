package raster

import (
	"hash/maphash"
	"image"
	"image/color"
	"slices"

	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// cellSize is the side, in pixels, of the squares in which a Canvas looks for change.
const cellSize = 64

// Canvas is an image that shows one scene after another. From one frame of a motion to the next
// most of the picture stays as it is, so it paints only the cells whose shapes have changed.
type Canvas struct {
	painter *Painter
	pixels  *image.RGBA
	seed    maphash.Seed
	digests []uint64 // by cell, of all that is painted in it
}

// NewCanvas paints text in the fonts that it was measured in.
func NewCanvas(fonts *typeset.Fonts) *Canvas {
	return &Canvas{painter: NewPainter(fonts), pixels: &image.RGBA{}, seed: maphash.MakeSeed()}
}

// Show fills an image of a size with a scene. The image is valid until the next call.
func (c *Canvas) Show(s *scene.Scene, size image.Point) *image.RGBA {
	if c.pixels.Rect.Size() != size {
		c.pixels, c.digests = image.NewRGBA(image.Rectangle{Max: size}), nil
	}
	scale, columns := float64(size.X)/s.Size.X, (size.X+cellSize-1)/cellSize
	ground := maphash.Comparable(c.seed, struct {
		color.NRGBA
		scale float64
	}{s.Background, scale})
	digests := slices.Repeat([]uint64{ground}, columns*((size.Y+cellSize-1)/cellSize))
	areas := areasOf(s, scale, c.pixels.Rect)
	for i, area := range areas {
		if area.Empty() {
			continue
		}
		digest := c.digest(&s.Shapes[i])
		for y := area.Min.Y / cellSize; y*cellSize < area.Max.Y; y++ {
			for x := area.Min.X / cellSize; x*cellSize < area.Max.X; x++ {
				const prime = 0x100000001b3 // multiplying makes the order of the shapes count
				digests[y*columns+x] = digests[y*columns+x]*prime + digest
			}
		}
	}
	for _, region := range changedRegions(c.digests, digests, columns) {
		c.painter.paint(c.pixels, region.Intersect(c.pixels.Rect), s, areas, scale)
	}
	c.digests = digests
	return c.pixels
}

// digest sums up how a shape looks.
func (c *Canvas) digest(s *scene.Shape) uint64 {
	type look struct {
		kind                scene.Kind
		arrow, dashed       bool
		fill, stroke, ink   color.NRGBA
		rect, clip          scene.Rect
		radius, width, fade float64
		font                typeset.Font
		text                string
	}
	digest := maphash.Comparable(c.seed, look{s.Kind, s.Arrow, s.Dashed, s.Fill, s.Stroke, s.Ink, s.Rect, s.Clip, s.Radius, s.Width, s.Fade, s.Font, s.Text})
	for _, point := range s.Points {
		digest = 31*digest + maphash.Comparable(c.seed, point)
	}
	return digest
}

// changedRegions joins the cells that differ into rectangles.
func changedRegions(before, after []uint64, columns int) (regions []image.Rectangle) {
	differs := func(i int) bool { return before == nil || before[i] != after[i] }
	for i := 0; i < len(after); i++ {
		if !differs(i) {
			continue
		}
		first := i
		for (i+1)%columns != 0 && differs(i+1) {
			i++
		}
		run := image.Rect(first%columns*cellSize, i/columns*cellSize, (i%columns+1)*cellSize, (i/columns+1)*cellSize)
		above := slices.IndexFunc(regions, func(r image.Rectangle) bool {
			return r.Min.X == run.Min.X && r.Max.X == run.Max.X && r.Max.Y == run.Min.Y
		})
		if above < 0 {
			regions = append(regions, run)
		} else {
			regions[above].Max.Y = run.Max.Y
		}
	}
	return regions
}
