package scene

import "math"

// Point is a position or an offset. Y grows downward.
type Point struct{ X, Y float64 }

// Pt makes a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Add moves p by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub is the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul scales p.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length is p's distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Toward is the point a share t of the way from p to q.
func (p Point) Toward(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float64 }

// R makes a Rect.
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Around is the rectangle of a size whose centre is c.
func Around(c Point, w, h float64) Rect { return Rect{c.X - w/2, c.Y - h/2, w, h} }

// Right is the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// At is the point at shares u and v of the width and height.
func (r Rect) At(u, v float64) Point { return Point{r.X + r.W*u, r.Y + r.H*v} }

// Centre is the middle of r.
func (r Rect) Centre() Point { return r.At(0.5, 0.5) }

// Add moves r.
func (r Rect) Add(by Point) Rect { return Rect{r.X + by.X, r.Y + by.Y, r.W, r.H} }

// Mul scales r about the origin.
func (r Rect) Mul(k float64) Rect { return Rect{r.X * k, r.Y * k, r.W * k, r.H * k} }

// Inset shrinks r by dx on the left and right, and by dy on the top and bottom.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return r.X <= p.X && p.X <= r.Right() && r.Y <= p.Y && p.Y <= r.Bottom()
}

// Intersect is what r and s share, which may be Empty.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
}

// Overlaps reports whether r and s share some area.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Union is the least rectangle around r and s.
func (r Rect) Union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// CutLeft splits r into a left part of width w and, after a gap, the rest.
func (r Rect) CutLeft(w, gap float64) (left, rest Rect) {
	return Rect{r.X, r.Y, w, r.H}, Rect{r.X + w + gap, r.Y, r.W - w - gap, r.H}
}

// CutRight splits r into a right part of width w and, before a gap, the rest.
func (r Rect) CutRight(w, gap float64) (right, rest Rect) {
	rest, right = r.CutLeft(r.W-w-gap, gap)
	return right, rest
}

// CutTop splits r into a top part of height h and, after a gap, the rest.
func (r Rect) CutTop(h, gap float64) (top, rest Rect) {
	return Rect{r.X, r.Y, r.W, h}, Rect{r.X, r.Y + h + gap, r.W, r.H - h - gap}
}

// CutBottom splits r into a bottom part of height h and, before a gap, the rest.
func (r Rect) CutBottom(h, gap float64) (bottom, rest Rect) {
	rest, bottom = r.CutTop(r.H-h-gap, gap)
	return bottom, rest
}

// Curve is the cubic Bézier curve from a to d as points.
func Curve(a, b, c, d Point) []Point {
	const segments = 24
	points := make([]Point, segments+1)
	for i := range points {
		t := float64(i) / segments
		middle := b.Toward(c, t)
		points[i] = a.Toward(b, t).Toward(middle, t).Toward(middle.Toward(c.Toward(d, t), t), t)
	}
	return points
}

// Arc runs clockwise from the top of a circle for a share of a full turn.
func Arc(centre Point, radius, share float64) []Point {
	const segments = 32
	points := make([]Point, segments+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * share * float64(i) / segments)
		points[i] = centre.Add(Point{sin, -cos}.Mul(radius))
	}
	return points
}

// Length is the length of the line through points.
func Length(points []Point) float64 {
	var length float64
	for i := 1; i < len(points); i++ {
		length += points[i].Sub(points[i-1]).Length()
	}
	return length
}

// Cut splits the line through points at a distance along it. Both parts hold the point of the cut.
func Cut(points []Point, distance float64) (before, after []Point) {
	for i := 1; i < len(points); i++ {
		step := points[i].Sub(points[i-1]).Length()
		if distance < step {
			cut := points[i-1].Toward(points[i], max(distance, 0)/step)
			return append(points[:i:i], cut), append([]Point{cut}, points[i:]...)
		}
		distance -= step
	}
	return points, points[len(points)-1:]
}

// Along is the point at a share t of the line's length.
func Along(points []Point, t float64) Point {
	_, after := Cut(points, Length(points)*t)
	return after[0]
}

// Bounds is the least rectangle around points.
func Bounds(points []Point) Rect {
	bounds := Rect{X: points[0].X, Y: points[0].Y}
	for _, p := range points[1:] {
		bounds = bounds.Union(Rect{X: p.X, Y: p.Y})
	}
	return bounds
}
