package screen

import (
	"image/color"

	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
)

const (
	labelSize  = 14.0
	paneHeader = 34.0
	paneFooter = 6.0
	paneRadius = 10.0
)

// look is how much a button stands out.
type look uint8

const (
	plain look = iota
	primary
	bare
	current // a bare one that is selected
)

type button struct {
	label    string
	icon     icon
	look     look
	command  Command
	disabled bool
}

// icon draws a symbol around the origin.
type icon func(p scene.Pen, ink color.NRGBA)

func (c *composer) button(p scene.Pen, name string, r scene.Rect, b button) {
	if b.disabled {
		p = p.Faded(0.6)
	}
	hovered := !b.disabled && c.hotspot(p, name, r, b.command)
	var fill color.NRGBA
	label := scene.Sans(labelSize, p.Colors.Text)
	switch b.look {
	case plain:
		fill = p.Colors.Neutral.Wash
	case primary:
		fill, label = p.Colors.Accent.Ink, scene.Bold(labelSize, p.Colors.Paper)
	case bare:
		label.Ink = p.Colors.Muted
	case current:
		label = scene.Bold(labelSize, p.Colors.Accent.Ink)
	}
	if hovered && b.look != current {
		fill = palette.Mix(fill, p.Colors.Text, 0.09)
	}
	p.Add(name, scene.Shape{Rect: r, Radius: 8, Fill: fill, Text: b.label, Font: label.Font, Ink: label.Ink})
	if b.icon != nil {
		b.icon(p.In(name).At(r.Centre(), 1).Moving(scene.Motion{Snap: true}), label.Ink)
		if hovered {
			c.hint = describe(p.Words, b.command)
		}
	}
}

// hotspot makes an area clickable, and reports whether the pointer is on it.
func (c *composer) hotspot(p scene.Pen, name string, r scene.Rect, command Command) bool {
	if visible := p.Visible(r); !visible.Empty() {
		c.Buttons = append(c.Buttons, Button{p.ID(name), visible, command})
	}
	return c.hover == p.ID(name)
}

// sheet draws a blank card.
func sheet(p scene.Pen, r scene.Rect) {
	p.Add("sheet", scene.Shape{Rect: r, Radius: paneRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 1})
}

// pane draws a card with a title and a note, and returns the room beneath them.
func pane(p scene.Pen, r scene.Rect, title, note string) scene.Rect {
	sheet(p.Moving(scene.Motion{Backdrop: true}), r)
	heading, small, y := scene.Bold(13.5, p.Colors.Text), scene.Sans(12.5, p.Colors.Muted), r.Y+paneHeader/2+1
	p = p.Moving(scene.Motion{Snap: true})
	end := p.Text("title", r.X+14, y, p.Fit(title, heading, r.W-28), heading)
	if room := r.Right() - end - 28; room > 30 {
		p.TextRight("note", r.Right()-14, y, p.Fit(note, small, room), small)
	}
	return scene.R(r.X, r.Y+paneHeader, r.W, r.H-paneHeader-paneFooter)
}

// triangle points right, or left if its width is negative.
func triangle(p scene.Pen, name string, x, width, height float64, ink color.NRGBA) {
	p.Add(name, scene.Shape{Kind: scene.Polygon, Fill: ink, Points: []scene.Point{
		{X: x - width/2, Y: -height / 2}, {X: x + width/2}, {X: x - width/2, Y: height / 2},
	}})
}

func playIcon(p scene.Pen, ink color.NRGBA) { triangle(p, "play", 1.5, 14, 16, ink) }

func pauseIcon(p scene.Pen, ink color.NRGBA) {
	p.Fill("left", scene.R(-6, -7, 4, 14), 1, ink)
	p.Fill("right", scene.R(2, -7, 4, 14), 1, ink)
}

// stepIcon and skipIcon face right for a direction of 1, and left for -1.
func stepIcon(direction float64) icon {
	return func(p scene.Pen, ink color.NRGBA) {
		triangle(p, "arrow", -2*direction, 10*direction, 13, ink)
		p.Fill("bar", scene.Around(scene.Pt(6*direction, 0), 2, 13), 0, ink)
	}
}

func skipIcon(direction float64) icon {
	return func(p scene.Pen, ink color.NRGBA) {
		triangle(p, "first", -4*direction, 9*direction, 13, ink)
		triangle(p, "second", 5*direction, 9*direction, 13, ink)
	}
}

func signIcon(plus bool) icon {
	return func(p scene.Pen, ink color.NRGBA) {
		p.Fill("across", scene.R(-5, -1, 10, 2), 0, ink)
		if plus {
			p.Fill("upright", scene.R(-1, -5, 2, 10), 0, ink)
		}
	}
}
