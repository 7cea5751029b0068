package screen

import (
	"path/filepath"
	"strconv"

	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
)

const (
	pageWidth      = 1040.0
	lessonCardStep = 128.0
	shownRecent    = 5
)

// startPage has the lessons beside the user's own programs or, if it is narrow, above them.
func (c *composer) startPage(p scene.Pen, r scene.Rect) {
	width := min(pageWidth, r.W-48)
	page := func(c *composer, p scene.Pen) float64 {
		y := c.hero(p, width)
		if width < 860 {
			y = c.lessonCards(p, scene.R(0, y, width, 0))
			return c.ownPrograms(p, scene.R(0, y+14, width, 0)) + 20
		}
		lessons, own := scene.R(0, y, width, 0).CutLeft(width*0.54, 32)
		return max(c.lessonCards(p, lessons), c.ownPrograms(p, own)) + 20
	}
	height := page(c.scratch(), scene.NewPen(&scene.Scene{}, p.Style))
	page(c, p.Scroll("page", r, height, scene.Rect{}).At(scene.Pt((r.W-width)/2, max(0, r.H-height)*0.4), 1))
}

func (c *composer) hero(p scene.Pen, width float64) float64 {
	logo, headline, pitch := 96.0, scene.Bold(34, p.Colors.Text), scene.Sans(17, p.Colors.Muted)
	if width < 860 {
		logo, headline.Size, pitch.Size = 64, 25, 14.5
	}
	drawLogo(p.In("logo"), scene.R(0, 24, logo, logo))
	x := logo + 26
	p.Text("headline", x, 24+logo/4, p.Words.Say("start.headline"), headline)
	bottom := p.Lines("pitch", scene.Pt(x, 28+logo/2), p.Wrap(p.Words.Say("start.pitch"), pitch, min(760, width-x)), pitch.Size+8)
	return max(bottom, 24+logo) + logo/4
}

// heading returns where what it stands above may start.
func heading(p scene.Pen, x, y float64, key string) float64 {
	p.Text(key, x, y+12, p.Words.Say(key), scene.Bold(17, p.Colors.Text))
	return y + 34
}

func (c *composer) lessonCards(p scene.Pen, r scene.Rect) float64 {
	y := heading(p, r.X, r.Y, "start.lessons")
	for i, lesson := range c.state.Lessons {
		if card := scene.R(r.X, y, r.W, lessonCardStep-gap); p.Near(card) {
			c.lessonCard(p.Nth("lesson", i), card, i, lesson)
		}
		y += lessonCardStep
	}
	return y
}

func (c *composer) lessonCard(p scene.Pen, r scene.Rect, index int, lesson LessonCard) {
	card := scene.Shape{Rect: r, Radius: paneRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 1}
	if c.hotspot(p, "card", r, Do(Choose, index)) {
		card.Stroke, card.Width = p.Colors.Accent.Ink, 2
	}
	p.Add("card", card)
	tone, badge, progress := p.Colors.Accent, scene.R(r.X+18, r.Y+18, 38, 38), p.Words.Count("start.steps", lesson.Steps)
	number := scene.Shape{Rect: badge, Radius: 19, Fill: tone.Wash, Text: strconv.Itoa(index + 1), Font: scene.Bold(17, tone.Ink).Font, Ink: tone.Ink}
	switch {
	case lesson.Reached > lesson.Steps:
		tone, progress = p.Colors.Good, p.Words.Say("start.done")
		p.Fill("number", badge, 19, tone.Ink)
		draw.Tick(p, "tick", badge.Centre(), 16, p.Colors.Paper)
	case lesson.Reached > 0:
		progress = p.Words.Say("lesson.step", "step", strconv.Itoa(lesson.Reached), "steps", strconv.Itoa(lesson.Steps))
		p.Add("number", number)
		p.Stroke("progress", tone.Ink, 3, scene.Arc(badge.Centre(), 19, float64(lesson.Reached)/float64(lesson.Steps+1))...)
	default:
		p.Add("number", number)
	}

	title, small := scene.Bold(19, p.Colors.Text), scene.Sans(14.5, p.Colors.Muted)
	x, width := r.X+72, r.W-92
	end := p.TextRight("steps", r.Right()-20, r.Y+32, progress, scene.Bold(13.5, tone.Ink))
	p.Text("title", x, r.Y+31, p.Fit(lesson.Title, title, end-x-12), title)
	lines := p.Wrap(lesson.Summary, small, width)
	p.Lines("summary", scene.Pt(x, r.Y+49), lines[:min(len(lines), 3)], 20)
}

func (c *composer) ownPrograms(p scene.Pen, r scene.Rect) float64 {
	zone := scene.R(r.X, heading(p, r.X, r.Y, "start.own"), r.W, 200)
	p.Add("dropZone", scene.Shape{Rect: zone, Radius: paneRadius, Fill: p.Colors.Paper, Stroke: p.Colors.Muted, Width: 1.25, Dashed: true})
	top := zone.At(0.5, 0)
	for i, kind := range []string{".java", ".class", ".jar"} {
		tone := p.Colors.Loader(i + 2)
		p.Add(kind, scene.Shape{
			Rect: scene.Around(top.Add(scene.Pt(float64(i-1)*76, 38)), 68, 36), Radius: 8,
			Fill: tone.Wash, Stroke: tone.Ink, Width: 1.25, Text: kind, Font: scene.MonoBold(13, tone.Ink).Font, Ink: tone.Ink,
		})
	}
	p.TextCentred("drop", top.Add(scene.Pt(0, 78)), p.Words.Say("start.drop"), scene.Sans(15, p.Colors.Text))
	open, folder := scene.R(zone.X+20, zone.Y+102, zone.W-40, 36).CutLeft(zone.W/2-24, 8)
	c.button(p, "open", open, button{label: p.Words.Say("bar.open"), look: primary, command: just(Open)})
	c.button(p, "folder", folder, button{label: p.Words.Say("start.folder"), command: just(OpenFolder)})
	c.field(p, scene.R(zone.X+20, zone.Y+146, zone.W-40, 34), PathField, p.Words.Say("start.path"))

	recent := c.state.Settings.Recent
	if len(recent) == 0 {
		return zone.Bottom()
	}
	y := heading(p, r.X, zone.Bottom()+18, "start.recent") - 4
	name, small := scene.Bold(14.5, p.Colors.Accent.Ink), scene.Sans(13, p.Colors.Muted)
	for i, file := range recent[:min(len(recent), shownRecent)] {
		pen, row := p.Nth("recent", i), scene.R(r.X-8, y, r.W+16, 32)
		if c.hotspot(pen, "row", row, Do(OpenRecent, i)) {
			pen.Fill("row", row, 7, p.Colors.Accent.Wash)
		}
		end := pen.Text("name", r.X, row.Centre().Y, p.Fit(filepath.Base(file.Path), name, r.W*0.6), name)
		pen.TextRight("folder", r.Right(), row.Centre().Y, p.FitEnd(filepath.Dir(file.Path), small, r.Right()-end-16), small)
		y = row.Bottom()
	}
	return y
}
