package draw

import (
	"strconv"

	"jvmscope/viz/scene"
)

const (
	rowHeight   = 23.0
	textLeading = 18.0
)

// column gathers rows of any height, and then draws those that are in sight.
type column struct {
	scene.Style
	width  float64 // of a row
	height float64
	focus  scene.Rect
	rows   []columnRow
}

type columnRow struct {
	name string
	box  scene.Rect
	draw func(p scene.Pen, r scene.Rect)
}

func newColumn(style scene.Style, r scene.Rect) *column {
	return &column{Style: style, width: r.W - 2*pad}
}

func (c *column) add(name string, height float64, draw func(p scene.Pen, r scene.Rect)) {
	c.rows = append(c.rows, columnRow{name, scene.R(pad, c.height, c.width, height), draw})
	c.height += height
}

// mind keeps the latest row in sight, with some of its neighbours.
func (c *column) mind() { c.focus = c.rows[len(c.rows)-1].box.Inset(0, -rowHeight) }

func (c *column) space(height float64) { c.height += height }

func (c *column) heading(name, title, note string) {
	if c.height > 0 {
		c.space(9)
	}
	c.add(name, rowHeight, func(p scene.Pen, r scene.Rect) {
		spread(p, r, title, scene.Bold(12.5, p.Colors.Text), note, scene.Sans(12, p.Colors.Muted))
		p.Fill("rule", scene.R(r.X, r.Bottom()-1, r.W, 1), 0, p.Colors.Rule)
	})
	c.space(3)
}

// pair is a label with its value.
func (c *column) pair(name, label, value string) {
	c.add(name, rowHeight-2, func(p scene.Pen, r scene.Rect) {
		spread(p, r, label, scene.Sans(13, p.Colors.Muted), value, scene.Mono(13, p.Colors.Text))
	})
}

func (c *column) paragraph(name, text string, t scene.Type) {
	lines := c.Wrap(text, t, c.width)
	c.add(name, textLeading*float64(len(lines))+4, func(p scene.Pen, r scene.Rect) {
		p.Lines("line", scene.Pt(r.X, r.Y+2), lines, textLeading)
	})
}

func (c *column) remark(name, text string) { c.paragraph(name, text, scene.Sans(12.5, c.Colors.Muted)) }

func (c *column) draw(p scene.Pen, name string, r scene.Rect) {
	p = p.Scroll(name, r, c.height+4, c.focus)
	for _, row := range c.rows {
		if p.Near(row.box) {
			row.draw(p.In(row.name), row.box)
		}
	}
}

// spread writes one text from the left of a row and another up to its right. If they do not both
// fit, each is sure of half the room.
func spread(p scene.Pen, r scene.Rect, left string, leftType scene.Type, right string, rightType scene.Type) {
	const between = 10
	y, room := r.Centre().Y, max(r.W/2, r.W-p.Width(right, rightType)-between)
	end := p.Text("left", r.X, y, p.Fit(left, leftType, room), leftType)
	p.TextRight("right", r.Right(), y, fitNumbered(p.Style, right, rightType, r.Right()-end-between+0.5), rightType)
}

// lit shades a row that the current step has touched.
func lit(p scene.Pen, r scene.Rect) {
	p.Add("lit", scene.Shape{Rect: r.Inset(-6, 0.5), Radius: 5, Fill: p.Colors.Now.Wash, Stroke: p.Colors.Now.Ink, Width: 1})
}

func numbered(name string, n int) string { return name + strconv.Itoa(n) }
