package raster

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"jvmscope/viz/scene"
)

// box paints a rounded rectangle. Only pixels near its edge need their distance from it worked out.
func (p *Painter) box(s *scene.Shape) {
	outer := pixels(s.Rect)
	r := scene.R(float64(outer.Min.X), float64(outer.Min.Y), float64(outer.Dx()), float64(outer.Dy()))
	radius, border := min(s.Radius, r.W/2, r.H/2), s.Width
	if s.Dashed {
		defer p.stroke(outline(r.Inset(border/2, border/2), max(radius-border/2, 0)), s)
		border = 0
	}
	fill, stroke := float64(p.alpha(s.Fill)), float64(p.alpha(s.Stroke))
	centre, area := r.Centre(), outer.Intersect(p.clip)
	edge := func(x0, x1, y int) {
		for x := x0; x < x1; x++ {
			dx := math.Abs(float64(x)+0.5-centre.X) - r.W/2 + radius
			dy := math.Abs(float64(y)+0.5-centre.Y) - r.H/2 + radius
			inside := radius - max(dx, dy)
			if dx > 0 && dy > 0 {
				inside = radius - math.Sqrt(dx*dx+dy*dy)
			}
			pixel := p.target.Pix[p.target.PixOffset(x, y):]
			blend(pixel, s.Fill, uint32(fill*coverage(inside-border/2)))
			blend(pixel, s.Stroke, uint32(stroke*(coverage(inside)-coverage(inside-border))))
		}
	}
	rim, corner := int(math.Ceil(border)), int(math.Ceil(max(radius, border)))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		margin := rim
		switch fromEdge := min(y-outer.Min.Y, outer.Max.Y-1-y); {
		case fromEdge < rim:
			margin = outer.Dx()
		case fromEdge < corner:
			margin = corner
		}
		left := max(area.Min.X, min(outer.Min.X+margin, area.Max.X))
		right := min(area.Max.X, max(outer.Max.X-margin, left))
		edge(area.Min.X, left, y)
		p.span(left, right, y, s.Fill)
		edge(right, area.Max.X, y)
	}
}

// outline is the closed line around a rounded rectangle.
func outline(r scene.Rect, radius float64) []scene.Point {
	var points []scene.Point
	centres := r.Inset(radius, radius)
	circle := scene.Arc(scene.Point{}, radius, 1)
	quarter := len(circle) / 4
	for i, centre := range []scene.Point{centres.At(1, 0), centres.At(1, 1), centres.At(0, 1), centres.At(0, 0)} {
		for _, offset := range circle[i*quarter : (i+1)*quarter+1] {
			points = append(points, centre.Add(offset))
		}
	}
	return append(points, points[0])
}

// stroke paints a line with round ends and joints.
func (p *Painter) stroke(points []scene.Point, s *scene.Shape) {
	mask := p.blankMask(scene.Bounds(points).Inset(-s.Width, -s.Width))
	for len(points) > 1 {
		dash := points
		if points = nil; s.Dashed {
			dash, points = scene.Cut(dash, s.Dash())
			_, points = scene.Cut(points, s.Dash())
		}
		for i := 1; i < len(dash); i++ {
			capsule(mask, dash[i-1], dash[i], s.Width/2)
		}
	}
	p.stencil(mask, image.Point{}, s.Stroke)
}

// capsule adds to a mask all that lies within radius of the segment from a to b.
func capsule(mask *image.Alpha, a, b scene.Point, radius float64) {
	area := pixels(scene.Bounds([]scene.Point{a, b}).Inset(-radius-1, -radius-1)).Intersect(mask.Rect)
	axis := b.Sub(a)
	square := max(axis.X*axis.X+axis.Y*axis.Y, 1e-9)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			to := scene.Pt(float64(x)+0.5, float64(y)+0.5).Sub(a)
			along := max(0, min(1, (to.X*axis.X+to.Y*axis.Y)/square))
			pixel := &mask.Pix[mask.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(0xff*coverage(radius-to.Sub(axis.Mul(along)).Length())))
		}
	}
}

func (p *Painter) polygon(corners []scene.Point, fill color.NRGBA) {
	mask := p.blankMask(scene.Bounds(corners))
	if mask.Rect.Empty() {
		return
	}
	filler := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for i, corner := range corners {
		x, y := float32(corner.X)-float32(mask.Rect.Min.X), float32(corner.Y)-float32(mask.Rect.Min.Y)
		if i == 0 {
			filler.MoveTo(x, y)
		} else {
			filler.LineTo(x, y)
		}
	}
	filler.ClosePath()
	filler.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	p.stencil(mask, image.Point{}, fill)
}

// blankMask covers the part of bounds that the clip leaves. It is valid until the next call.
func (p *Painter) blankMask(bounds scene.Rect) *image.Alpha {
	area := pixels(bounds.Inset(-1, -1)).Intersect(p.clip)
	size := area.Dx() * area.Dy()
	p.mask = image.Alpha{Pix: slices.Grow(p.mask.Pix[:0], size)[:size], Stride: area.Dx(), Rect: area}
	clear(p.mask.Pix)
	return &p.mask
}
