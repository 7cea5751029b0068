package screen

import (
	"cmp"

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
	tinted
	raised // for a coloured ground
	bare
	current // a bare one that is selected
)

type button struct {
	label    string
	icon     icon
	look     look
	tone     palette.Tone // the accent's unless it is set
	opens    bool         // a menu, as a mark after its label shows
	command  Command
	disabled bool
}

const menuMarkWidth = 13

// width is what the button's label needs.
func (b button) width(style scene.Style) float64 {
	width := style.Width(b.label, scene.Bold(labelSize, style.Colors.Text)) + 24
	if b.opens {
		width += menuMarkWidth
	}
	return width
}

func (c *composer) button(p scene.Pen, name string, r scene.Rect, b button) {
	if b.disabled {
		p = p.Faded(0.6)
	}
	hovered := !b.disabled && c.hotspot(p, name, r, b.command)
	box, label, tone := scene.Shape{Rect: r, Radius: 8}, scene.Sans(labelSize, p.Colors.Text), cmp.Or(b.tone, p.Colors.Accent)
	switch b.look {
	case plain:
		box.Fill = p.Colors.Neutral.Wash
	case primary:
		box.Fill, label = tone.Ink, scene.Bold(labelSize, p.Colors.Paper)
	case tinted:
		box.Fill, label.Ink = tone.Wash, tone.Ink
	case raised:
		box.Fill, box.Stroke, box.Width = p.Colors.Paper, p.Colors.Rule, 1
	case bare:
		label.Ink = p.Colors.Muted
	case current:
		label = scene.Bold(labelSize, tone.Ink)
	}
	if hovered && b.look != current {
		box.Fill = palette.Mix(box.Fill, p.Colors.Text, 0.09)
	}
	if !b.opens {
		box.Text, box.Font, box.Ink = b.label, label.Font, label.Ink
	}
	p.Add(name, box)
	if p = p.In(name).Moving(scene.Motion{Snap: true}); b.opens {
		end := p.Text("label", r.Centre().X-(p.Width(b.label, label)+menuMarkWidth)/2, r.Centre().Y, b.label, label)
		menuMark(p.At(scene.Pt(end+9, r.Centre().Y+1), 1), label.Ink)
	}
	if b.icon != nil {
		b.icon(p.At(r.Centre(), 1), label.Ink)
		if hovered {
			c.hint = describe(p.Words, b.command)
		}
	}
}

// hotspot makes an area clickable, and reports whether the pointer or the keyboard's focus is on it.
func (c *composer) hotspot(p scene.Pen, name string, r scene.Rect, command Command) bool {
	id := p.ID(name)
	if visible := p.Visible(r); !visible.Empty() {
		c.Buttons = append(c.Buttons, Button{id, visible, command})
	}
	return c.view.Hover == id || c.view.Focus == id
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
