package hierarchy

import (
	"math"
	"slices"

	"jvmscope/viz/figure"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
)

// Graphviz would centre boxes of unequal height and join them by slanted lines. A figure for print
// wants them in flush rows with square connectors, and for a tree that is a short calculation.

// placement is where the lines go, once the boxes have their places.
type placement struct {
	links  []link
	arrows []route
}

// link is a piece of the lines from children to their parent. What they share is drawn once.
type link struct {
	points          []scene.Point
	arrow, indirect bool
}

// join leads a node's children to it. Each has a stub, which ends on a bus; the trunk starts there.
func (p *placement) join(n *node, stub func(child *node) []scene.Point, trunk ...scene.Point) {
	indirect := !slices.ContainsFunc(n.children, func(child *node) bool { return !child.indirect })
	if len(n.children) == 1 {
		p.links = append(p.links, link{slices.Compact(append(stub(n.children[0]), trunk...)), true, indirect})
		return
	}
	ends := trunk[:1:1]
	for _, child := range n.children {
		line := stub(child)
		p.links, ends = append(p.links, link{line, false, child.indirect}), append(ends, line[1])
	}
	if bus := scene.Bounds(ends); len(n.children) > 0 {
		p.links = append(p.links, link{[]scene.Point{bus.At(0, 0), bus.At(1, 1)}, false, indirect}, link{trunk, true, indirect})
	}
}

// route is an arrow's line, with the place of its number.
type route struct {
	arrow
	points []scene.Point
	badge  scene.Point
}

// place sizes and places the boxes.
func (t *tree) place(direction figure.Direction) placement {
	widest := 300.0
	if t.options.Detail == figure.Full {
		widest = 420
	}
	if t.runOn = direction == figure.Outline; t.runOn {
		return t.placeOutline()
	}
	for _, n := range t.nodes {
		size := t.measure(n.card, widest)
		n.box = scene.Rect{W: size.X, H: size.Y}
	}
	if direction == figure.Down {
		return t.placeRanks()
	}
	// A tree that grows to the right is one that grows down, mirrored in the diagonal.
	t.mirrorBoxes()
	p := t.placeRanks()
	t.mirrorBoxes()
	for _, l := range p.links {
		mirror(l.points)
	}
	for i := range p.arrows {
		r := &p.arrows[i]
		mirror(r.points)
		r.badge = scene.Pt(r.badge.Y, r.badge.X)
	}
	return p
}

func (t *tree) mirrorBoxes() {
	for _, n := range t.nodes {
		n.box = scene.R(n.box.Y, n.box.X, n.box.H, n.box.W)
	}
}

func mirror(line []scene.Point) {
	for i, p := range line {
		line[i] = scene.Pt(p.Y, p.X)
	}
}

// reach is how far a folded box sticks out to the right and below.
func (n *node) reach() float64 {
	if len(n.members) > 1 {
		return 2 * stackOffset
	}
	return 0
}

// ranks is a tree in rows. Lines run in the channels between the rows, and so cross no box.
type ranks struct {
	// channels holds the middle of the channel above each row, and of the one below the last.
	channels []float64
	bounds   scene.Rect
	gutters  int // how many lines go round the rows so far
}

func (t *tree) placeRanks() placement {
	arrows, gap := t.arrows(), 34.0
	if len(arrows) > 0 {
		gap = 46
		if slices.ContainsFunc(arrows, func(a arrow) bool { return !a.straight() }) {
			gap = 70
		}
	}
	var heights []float64
	for _, n := range t.nodes {
		if n.depth == len(heights) {
			heights = append(heights, 0)
		}
		heights[n.depth] = max(heights[n.depth], n.box.H+n.reach())
	}
	r := ranks{channels: []float64{-gap / 2}}
	for i, height := range heights {
		r.channels = append(r.channels, r.channels[i]+height+gap)
	}
	spread(t.roots)
	for _, n := range t.nodes { // parents first
		if n.box.Y = r.channels[n.depth] + gap/2; n.parent != nil {
			n.box.X += n.parent.box.Centre().X
		}
		n.box.X -= n.box.W / 2
		r.bounds = r.bounds.Union(n.box)
	}
	var p placement
	for _, n := range t.nodes {
		y := r.channels[n.depth+1]
		stub := func(child *node) []scene.Point { return []scene.Point{child.head(0), scene.Pt(child.head(0).X, y)} }
		p.join(n, stub, scene.Pt(n.foot(0).X, y), n.foot(0))
	}
	for _, a := range arrows {
		p.arrows = append(p.arrows, r.route(a))
	}
	return p
}

// straight reports whether an arrow joins a parent and its only child.
func (a arrow) straight() bool {
	return a.from.parent == a.to && len(a.to.children) == 1 || a.to.parent == a.from && len(a.from.children) == 1
}

// extent is how far a row reaches to the left and right.
type extent struct{ left, right float64 }

// spread sets each sibling's box.X to its centre's distance from their parent's, as close together
// as their descendants allow. It returns the extent of each row of them.
func spread(siblings []*node) (rows []extent) {
	const between = 16
	for _, n := range siblings {
		own := append([]extent{{-n.box.W / 2, n.box.W/2 + n.reach()}}, spread(n.children)...)
		for i := range min(len(rows), len(own)) {
			n.box.X = max(n.box.X, rows[i].right+between-own[i].left)
		}
		for i, row := range own {
			if i == len(rows) {
				rows = append(rows, extent{left: row.left + n.box.X})
			}
			rows[i].right = row.right + n.box.X
		}
	}
	if len(siblings) == 0 {
		return nil
	}
	middle := siblings[len(siblings)-1].box.X / 2
	if near := siblings[len(siblings)/2].box.X; math.Abs(near-middle) < 40 {
		middle = near // a straight line is better than a slight step
	}
	for _, n := range siblings {
		n.box.X -= middle
	}
	for i := range rows {
		rows[i] = extent{rows[i].left - middle, rows[i].right - middle}
	}
	return rows
}

// head and foot are points on the top and bottom of a box, at some distance from its middle.
func (n *node) head(dx float64) scene.Point { return n.box.At(0.5, 0).Add(scene.Pt(dx, 0)) }
func (n *node) foot(dx float64) scene.Point { return n.box.At(0.5, 1).Add(scene.Pt(dx, n.reach())) }

// elbow leads from a to b with a level stretch at y.
func elbow(a, b scene.Point, y float64) []scene.Point {
	if math.Abs(a.X-b.X) < 0.5 {
		return []scene.Point{a, b}
	}
	return []scene.Point{a, scene.Pt(a.X, y), scene.Pt(b.X, y), b}
}

// route runs a question to the left of the lines to parents, and an answer to the right.
func (r *ranks) route(a arrow) route {
	side, asker, asked := 1.0, a.to, a.from
	if a.kind == event.LoaderAsk {
		side, asker, asked = -1, a.from, a.to
	}
	dx := side * min(30, asker.box.W/4, asked.box.W/4)
	if asker.parent != asked {
		dx *= 1.75
	}
	start, leaves := asker.head(dx), asker.depth
	end, enters := asked.head(dx), asked.depth
	if asked.depth < asker.depth {
		end, enters = asked.foot(dx), enters+1
	} else if asked.depth > asker.depth {
		start, leaves = asker.foot(dx), leaves+1
	}
	lane := 10 * side // on the side of the parents' line where it need not cross that
	if end.X < start.X {
		lane = -lane
	}
	var points []scene.Point
	switch {
	case leaves != enters:
		x := r.bounds.At((side+1)/2, 0).X + side*(22+10*float64(r.gutters/2))
		from, to := r.channels[leaves]+10, r.channels[enters]-10
		points = []scene.Point{start, scene.Pt(start.X, from), scene.Pt(x, from), scene.Pt(x, to), scene.Pt(end.X, to), end}
		r.gutters++
	case asked.depth == asker.depth:
		points = elbow(start, end, r.channels[leaves]+lane-math.Copysign(4, lane))
	default:
		points = elbow(start, end, r.channels[leaves]+lane)
	}
	if side > 0 {
		slices.Reverse(points)
	}
	return route{a, points, badgePlace(points)}
}

// badgePlace is the middle of a line's middle stretch, not counting its arrowhead.
func badgePlace(points []scene.Point) scene.Point {
	a, b := points[len(points)/2-1], points[len(points)/2]
	if len(points) == 2 {
		return a.Toward(b, 0.5-4/b.Sub(a).Length())
	}
	return a.Toward(b, 0.5)
}

// placeOutline sets the boxes one beneath another with their right edges flush, where the request runs.
func (t *tree) placeOutline() placement {
	const indent, gap = 18.0, 12.0
	left := func(n *node) float64 { return indent * float64(n.depth) }
	right := 380.0
	if t.options.Width != 0 { // as wide as makes the text about 7.5 points
		right = min(t.options.Zoom(1)/0.9-12-25*float64(min(len(t.arrows()), 2)), 560)
	}
	for _, n := range t.nodes {
		right = max(right, left(n)+190)
	}
	y := 0.0
	for _, n := range t.nodes {
		width := right - left(n) - n.reach()
		n.box = scene.R(left(n), y, width, t.measure(n.card, width).Y)
		y = n.box.Bottom() + n.reach() + gap
	}
	var p placement
	for _, n := range t.nodes {
		tip := scene.Pt(n.box.X+indent/2, n.box.Bottom()+n.reach())
		p.join(n, func(child *node) []scene.Point {
			start := child.box.At(0, 0).Add(scene.Pt(0, 14))
			return []scene.Point{start, scene.Pt(tip.X, start.Y)}
		}, tip.Add(scene.Pt(0, gap)), tip)
	}
	var lanes [][]extent // the stretches of each that are taken
	for _, a := range t.arrows() {
		// A box's upper half faces the boxes above it. Answers run outside questions.
		at := func(n, other *node) scene.Point {
			share := 0.14
			if a.kind != event.LoaderAsk {
				share = 0.36
			}
			if other.index > n.index {
				share = 1 - share
			}
			return n.box.At(1, share)
		}
		start, end := at(a.from, a.to), at(a.to, a.from)
		own := extent{min(start.Y, end.Y), max(start.Y, end.Y)}
		lane := slices.IndexFunc(lanes, func(taken []extent) bool {
			return !slices.ContainsFunc(taken, func(e extent) bool { return e.left < own.right+4 && own.left < e.right+4 })
		})
		if lane < 0 {
			lane, lanes = len(lanes), append(lanes, nil)
		}
		lanes[lane] = append(lanes[lane], own)
		x := right + 19 + 20*float64(lane)
		points := []scene.Point{start, scene.Pt(x, start.Y), scene.Pt(x, end.Y), end}
		p.arrows = append(p.arrows, route{a, points, badgePlace(points)})
	}
	return p
}

// rounded softens a line's corners.
func rounded(line []scene.Point) []scene.Point {
	const most, segments = 5.0, 4
	points := line[:1:1]
	for i := 1; i < len(line)-1; i++ {
		corner := line[i]
		before, after := corner.Sub(line[i-1]).Length(), line[i+1].Sub(corner).Length()
		if r := min(most, before/2, after/2); r > 0 {
			from, to := corner.Toward(line[i-1], r/before), corner.Toward(line[i+1], r/after)
			for k := range segments + 1 {
				share := float64(k) / segments
				points = append(points, from.Toward(corner, share).Toward(corner.Toward(to, share), share))
			}
		}
	}
	return append(points, line[len(line)-1])
}
