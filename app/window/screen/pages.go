package screen

import (
	"image/color"
	"strconv"
	"strings"

	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

const (
	pageWidth      = 1040.0
	lessonCardStep = 128.0
)

func (c *composer) startPage(p scene.Pen, r scene.Rect) {
	page := scene.Around(r.Centre(), pageWidth, min(r.H-56, max(496, 196+lessonCardStep*float64(len(c.state.Lessons)))))
	hero, rest := page.CutTop(150, 14)
	drawLogo(p.In("logo"), scene.R(hero.X, hero.Y+10, 96, 96))
	p.Text("headline", hero.X+122, hero.Y+34, p.Words.Say("start.headline"), scene.Bold(34, p.Colors.Text))
	p.Lines("pitch", scene.Pt(hero.X+122, hero.Y+62), p.Wrap(p.Words.Say("start.pitch"), scene.Sans(17, p.Colors.Muted), 760), 25)

	lessons, own := rest.CutLeft(rest.W*0.56, 28)
	heading := scene.Bold(17, p.Colors.Text)
	p.Text("lessonsHeading", lessons.X, lessons.Y+8, p.Words.Say("start.lessons"), heading)
	p.Text("ownHeading", own.X, own.Y+8, p.Words.Say("start.own"), heading)
	_, lessons = lessons.CutTop(32, 0)
	_, own = own.CutTop(32, 0)

	list := p.Scroll("lessons", lessons, lessonCardStep*float64(len(c.state.Lessons)), scene.Rect{})
	for i, lesson := range c.state.Lessons {
		c.lessonCard(list.Nth("lesson", i), scene.R(0, lessonCardStep*float64(i), lessons.W-10, lessonCardStep-gap), i, lesson)
	}

	own.H = 300
	p.Add("dropZone", scene.Shape{Rect: own, Radius: paneRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Muted, Width: 1.25, Dashed: true})
	centre := own.Centre()
	for i, kind := range []string{".java", ".class", ".jar"} {
		tone, style := p.Colors.Loader(i+2), scene.MonoBold(13, p.Colors.Text)
		p.Add(kind, scene.Shape{
			Rect: scene.Around(centre.Add(scene.Pt(float64(i-1)*80, -72)), 68, 76), Radius: 8,
			Fill: tone.Wash, Stroke: tone.Ink, Width: 1.25, Text: kind, Font: style.Font, Ink: tone.Ink,
		})
	}
	p.TextCentred("drop", centre.Add(scene.Pt(0, 2)), p.Words.Say("start.drop"), scene.Bold(17, p.Colors.Text))
	p.TextCentred("kinds", centre.Add(scene.Pt(0, 28)), p.Words.Say("start.kinds"), scene.Sans(14, p.Colors.Muted))
	c.button(p, "open", scene.Around(centre.Add(scene.Pt(-80, 82)), 150, 40), button{
		label: p.Words.Say("bar.open"), look: primary, command: Command{Action: Open},
	})
	c.button(p, "folder", scene.Around(centre.Add(scene.Pt(80, 82)), 150, 40), button{
		label: p.Words.Say("start.folder"), command: Command{Action: OpenFolder},
	})
}

func (c *composer) lessonCard(p scene.Pen, r scene.Rect, index int, lesson LessonCard) {
	card := scene.Shape{Rect: r, Radius: paneRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 1}
	if c.hotspot(p, "card", r, Command{Action: Choose, Number: int64(index)}) {
		card.Stroke, card.Width = p.Colors.Accent.Ink, 2
	}
	p.Add("card", card)
	number, title, small := scene.Bold(17, p.Colors.Accent.Ink), scene.Bold(19, p.Colors.Text), scene.Sans(14.5, p.Colors.Muted)
	p.Add("number", scene.Shape{
		Rect: scene.R(r.X+18, r.Y+18, 38, 38), Radius: 19, Fill: p.Colors.Accent.Wash,
		Text: strconv.Itoa(index + 1), Font: number.Font, Ink: number.Ink,
	})
	x, width := r.X+72, r.W-92
	end := p.TextRight("steps", r.Right()-20, r.Y+32, p.Words.Count("start.steps", lesson.Steps), scene.Bold(13.5, number.Ink))
	p.Text("title", x, r.Y+31, p.Fit(lesson.Title, title, end-x-12), title)
	lines := p.Wrap(lesson.Summary, small, width)
	p.Lines("summary", scene.Pt(x, r.Y+49), lines[:min(len(lines), 3)], 20)
}

func (c *composer) busyPage(p scene.Pen, r scene.Rect) {
	centre, style := r.Centre(), scene.Sans(17, p.Colors.Text)
	drawLogo(p.In("logo"), scene.Around(centre.Add(scene.Pt(0, -80)), 72, 72))
	p.TextCentred("message", centre.Add(scene.Pt(0, -10)), p.Fit(c.state.Busy, style, r.W-80), style)
	c.button(p, "cancel", scene.Around(centre.Add(scene.Pt(0, 44)), 110, 38), button{
		label: p.Words.Say("busy.cancel"), command: Command{Action: Close},
	})
}

func (c *composer) problemPage(p scene.Pen, r scene.Rect) {
	const width, inset, leading, chrome, choiceStep = 900.0, 32.0, 23.0, 176.0, 46.0
	// Messages are in the code font, because a compiler's point at a column.
	detail := strings.ReplaceAll(strings.TrimSpace(c.state.Problem.Detail), "\t", " ")
	lines := p.Wrap(strings.ReplaceAll(detail, "\r", ""), scene.Mono(14.5, p.Colors.Text), width-2*inset-32)
	choicesTop := leading*float64(len(lines)) + 24
	height := choicesTop + choiceStep*float64(len(c.state.Problem.Choices))
	card := scene.Around(r.Centre(), width, min(height+chrome, r.H-48))
	sheet(p, card)

	inner, heading := card.Inset(inset, 26), scene.Bold(21, p.Colors.Text)
	sign := scene.Bold(19, p.Colors.Paper)
	p.Add("sign", scene.Shape{Rect: scene.R(inner.X, inner.Y, 32, 32), Radius: 16, Fill: p.Colors.Bad.Ink, Text: "!", Font: sign.Font, Ink: sign.Ink})
	p.Text("heading", inner.X+46, inner.Y+16, p.Fit(c.state.Problem.Heading, heading, inner.W-46), heading)
	well := scene.R(inner.X, inner.Y+56, inner.W, card.H-chrome)
	p.Fill("well", well, 8, p.Colors.Well)
	detailPen := p.Scroll("detail", well, height, scene.Rect{})
	detailPen.Lines("line", scene.Pt(16, 12), lines, leading)
	for i, choice := range c.state.Problem.Choices {
		label := p.FitEnd(strconv.Itoa(i+1)+"   "+choice, scene.Sans(labelSize, p.Colors.Text), well.W-64)
		c.button(detailPen.Nth("choice", i), "button", scene.R(16, choicesTop+choiceStep*float64(i)-4, well.W-32, 38),
			button{label: label, command: Command{Action: Choose, Number: int64(i)}})
	}

	at := scene.R(inner.X, inner.Bottom()-40, 130, 40)
	c.button(p, "retry", at, button{label: p.Words.Say("problem.retry"), look: primary, command: Command{Action: Retry}})
	c.button(p, "open", at.Add(scene.Pt(140, 0)), button{label: p.Words.Say("bar.open"), command: Command{Action: Open}})
	c.button(p, "close", at.Add(scene.Pt(280, 0)), button{label: p.Words.Say("bar.lessons"), command: Command{Action: Close}})
	if run := c.state.Run; run != nil && run.Snapshot != nil {
		c.button(p, "watch", at.Add(scene.Pt(inner.W-at.W, 0)), button{label: p.Words.Say("problem.watch"), command: Command{Action: Dismiss}})
	}
}

// help lists the keys on top of everything. A click anywhere closes it.
func (c *composer) help(p scene.Pen, whole scene.Rect) {
	const rowHeight, columnWidth, keyWidth = 36.0, 400.0, 112.0
	c.hotspot(p, "veil", whole, Command{Action: Dismiss})
	p.Fill("veil", whole, 0, color.NRGBA{R: 0x0f, G: 0x13, B: 0x1b, A: 0x90})
	list := bindings()
	rows := (len(list) + 1) / 2
	card := scene.Around(whole.Centre(), 2*columnWidth+48, rowHeight*float64(rows)+92)
	sheet(p, card)
	p.Text("heading", card.X+32, card.Y+38, p.Words.Say("bar.keys"), scene.Bold(21, p.Colors.Text))
	for i, b := range list {
		x, y := card.X+32+columnWidth*float64(i/rows), card.Y+86+rowHeight*float64(i%rows)
		p.In(b.name).Add("key", scene.Shape{
			Rect: scene.R(x, y-13, keyWidth, 26), Radius: 6, Fill: p.Colors.Well, Stroke: p.Colors.Rule, Width: 1,
			Text: b.label, Font: typeset.Font{Face: typeset.SansBold, Size: 13}, Ink: p.Colors.Text,
		})
		p.In(b.name).Text("action", x+keyWidth+14, y, p.Words.Say("action."+b.name), scene.Sans(14.5, p.Colors.Text))
	}
}
