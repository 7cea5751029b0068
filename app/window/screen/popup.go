package screen

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// Veil is the name of the button that covers the page beneath a pop-up.
const Veil = "popup/veil"

// popup draws on top of everything, which can then be neither clicked nor scrolled.
func (c *composer) popup(p scene.Pen, whole scene.Rect) {
	kind := c.state.Popup
	if kind == NoPopup {
		return
	}
	c.Buttons, c.Scrollers, c.Diagrams, c.Unread = nil, nil, nil, nil
	c.hotspot(p, "veil", whole, just(Dismiss))
	if StrideMenu <= kind && kind <= WholeMenu {
		c.menu(p.Nth("menu", int(kind)), whole, kind)
		return
	}
	p.Fill("veil", whole, 0, color.NRGBA{R: 0x0f, G: 0x13, B: 0x1b, A: 0x90})
	switch room := whole.Inset(12, 10); kind {
	case SearchForm:
		c.searchForm(p.In("search"), room)
	case WhatIfForm:
		c.whatIfForm(p.In("whatIf"), room)
	case ExportForm:
		c.exportForm(p.In("export"), room)
	case RunForm:
		c.runForm(p.In("run"), room)
	default:
		c.keys(p.In("keys"), room)
	}
}

// item is a row of a menu. Its label and key are its command's, unless it has its own.
type item struct {
	command           Command
	label, key        string
	checked, disabled bool
	ruled             bool // a line goes above it
}

func (c *composer) items(p scene.Pen, kind Popup) []item {
	state, run := c.state, c.running()
	switch {
	case kind == DisplayMenu:
		percent := fmt.Sprintf("%.0f", 100*state.Settings.Magnification())
		return []item{
			{command: just(Present), checked: state.Presenting, ruled: true},
			{command: just(Theme), checked: state.Settings.Dark},
			{command: just(Motion), checked: state.Settings.ReducedMotion},
			{command: Do(Magnify, 1), ruled: true},
			{command: Do(Magnify, -1)},
			{command: Do(Magnify, 0), label: p.Words.Say("menu.normal", "percent", percent)},
			{command: just(ResetLayout), disabled: len(state.Settings.Splits) == 0},
		}
	case kind == WholeMenu:
		return slices.Concat([]item{
			{command: just(Close)}, {command: just(Open)}, {command: just(Language)}, {command: Do(Pop, KeysPopup)},
		}, c.items(p, DisplayMenu), c.items(p, RunMenu))
	case run == nil:
		return nil
	case kind == RunMenu:
		own := state.Adjustable && !run.Copy
		return []item{
			{command: Do(Pop, SearchForm), ruled: true},
			{command: Do(Pop, ExportForm)},
			{command: just(StepInto), disabled: run.Copy || run.Predicting()},
			{command: Do(WhatIf, -1), disabled: run.Predicting()},
			{command: just(ClearBreakpoints), disabled: len(run.Breakpoints) == 0},
			{command: just(SkipSleeps), checked: run.SkippingSleeps, disabled: !own, ruled: true},
			{command: just(Stop), disabled: !run.Recording},
			{command: just(GoLive), disabled: !own},
			{command: just(Retry)},
			{command: Do(Pop, RunForm), disabled: !state.Adjustable, ruled: true},
		}
	}
	var strides []item
	for stride := range strideCount {
		strides = append(strides, item{
			command: Do(SetStride, stride), label: p.Words.Say("stride." + stride.name() + ".long"),
			key: bindingOf(Do(Forward, stride)).label, checked: stride == run.Stride,
		})
	}
	return strides
}

// menu hangs from its button in the top bar, or stands on the one in the transport.
func (c *composer) menu(p scene.Pen, whole scene.Rect, kind Popup) {
	const rowHeight, inset = 32.0, 6.0
	items, width := c.items(p, kind), 0.0
	text, small := scene.Sans(labelSize, p.Colors.Text), scene.Sans(12.5, p.Colors.Muted)
	for i := range items {
		if it := &items[i]; it.command.Action != SetStride {
			if it.key = bindingOf(it.command).label; it.label == "" {
				it.label = bindingOf(it.command).say(p.Words)
			}
		}
		width = max(width, p.Width(items[i].label, text)+p.Width(items[i].key, small)+84)
	}
	height := rowHeight * float64(len(items))
	anchor := c.menuButtons[kind]
	card := scene.R(0, anchor.Bottom()+4, width, min(height+2*inset, whole.H-anchor.Bottom()-12))
	if kind == StrideMenu {
		card.H = min(height+2*inset, anchor.Y-12)
		card.Y = anchor.Y - 4 - card.H
	}
	card.X = max(8, min(anchor.X, whole.W-width-8))
	p.Fill("shadow", card.Inset(-2, -2).Add(scene.Pt(0, 3)), paneRadius+2, color.NRGBA{A: 0x22})
	sheet(p, card)

	list := p.Scroll("list", card.Inset(0, inset), height, scene.Rect{})
	for i, it := range items {
		pen, row := list.Nth("item", i), scene.R(inset, rowHeight*float64(i), width-2*inset-4, rowHeight)
		if it.ruled && i > 0 {
			pen.Fill("rule", scene.R(row.X, row.Y, row.W, 1), 0, p.Colors.Rule)
		}
		if it.disabled {
			pen = pen.Faded(0.6)
		} else if c.hotspot(pen, "row", row, it.command) {
			pen.Fill("row", row.Inset(0, 2), 6, p.Colors.Accent.Wash)
		}
		if it.checked {
			draw.Tick(pen, "tick", scene.Pt(row.X+15, row.Centre().Y), 11, p.Colors.Accent.Ink)
		}
		pen.Text("label", row.X+30, row.Centre().Y, it.label, text)
		pen.TextRight("key", row.Right()-10, row.Centre().Y, it.key, small)
	}
}

// keys lists the keys, in as many columns as there is room for.
func (c *composer) keys(p scene.Pen, room scene.Rect) {
	const rowHeight, columnWidth, keyWidth, inset = 28.0, 376.0, 96.0, 26.0
	all := chapters()
	columns := max(1, min(len(all), int((room.W-2*inset)/columnWidth)))
	width := max(columnWidth*float64(columns), 520)
	tips := p.Wrap(p.Words.Say("keys.tips"), scene.Sans(13.5, p.Colors.Muted), width)
	top := 19*float64(len(tips)) + 6
	bottoms, places := slices.Repeat([]float64{top}, columns), make([]scene.Point, len(all))
	for i, chapter := range all {
		column := i % columns
		places[i] = scene.Pt(inset+columnWidth*float64(column), bottoms[column])
		bottoms[column] += rowHeight*float64(len(chapter.bindings)+1) + 6
	}
	height := slices.Max(bottoms)
	body := c.card(p, room, width+2*inset, height, "bar.keys")
	p = p.Scroll("list", body, height, scene.Rect{})
	p.Lines("tips", scene.Pt(inset, 0), tips, 19)
	for i, chapter := range all {
		x, y := places[i].X, places[i].Y+rowHeight/2
		p.Text(chapter.name, x, y, p.Words.Say("keys."+chapter.name), scene.Bold(13.5, p.Colors.Accent.Ink))
		for k, b := range chapter.bindings {
			pen, y := p.In(chapter.name+strconv.Itoa(k)), y+rowHeight*float64(k+1)
			pen.Add("key", scene.Shape{
				Rect: scene.R(x, y-11, keyWidth, 22), Radius: 6, Fill: p.Colors.Well, Stroke: p.Colors.Rule, Width: 1,
				Text: b.label, Font: typeset.Font{Face: typeset.SansBold, Size: 12.5}, Ink: p.Colors.Text,
			})
			pen.Text("action", x+keyWidth+12, y, b.say(p.Words), scene.Sans(14, p.Colors.Text))
		}
	}
}

// card draws a sheet with a heading in the middle of room, and returns the part of it that is for
// content of some height. That part is lower if room is.
func (c *composer) card(p scene.Pen, room scene.Rect, width, height float64, heading string) scene.Rect {
	head, foot := 60.0, 18.0
	if c.low() {
		head, foot = 44, 10
	}
	card := scene.Around(room.Centre(), min(width, room.W), min(height+head+foot, room.H))
	sheet(p, card)
	c.hotspot(p, "sheet", card, Command{}) // a click on it does not reach the veil
	y := card.Y + head/2 + 2
	p.Text("heading", card.X+26, y, p.Words.Say(heading), scene.Bold(19, p.Colors.Text))
	c.button(p, "close", scene.Around(scene.Pt(card.Right()-28, y), 30, 30), button{icon: crossIcon, look: bare, command: just(Dismiss)})
	return scene.R(card.X, card.Y+head, card.W, card.H-head-foot)
}
