package screen

import (
	"image/color"
	"math"
	"strconv"

	"jvmscope/lessons/prose"
	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

const lessonInset = 16.0

func (c *composer) lessonPanel(p scene.Pen, r scene.Rect, l *Lesson) {
	sheet(p, r)
	where, onward := "lesson.step", "lesson.next"
	switch {
	case l.Page == 0:
		where, onward = "lesson.intro", "lesson.start"
	case l.Task != nil:
		where = "lesson.task"
	case l.Page > l.Steps:
		where, onward = "lesson.finished", "lesson.done"
	case l.Question != nil:
		onward = "lesson.run"
	}
	if l.Page == l.Steps+l.Tasks {
		onward = "lesson.finish"
	}
	inner, still := r.Inset(lessonInset, 0), p.Moving(scene.Motion{Snap: true})
	where = p.Words.Say(where, "step", strconv.Itoa(l.Page), "steps", strconv.Itoa(l.Steps))
	still.Text("where", inner.X, r.Y+20, where, scene.Sans(12.5, p.Colors.Muted))
	rail := scene.R(inner.X, r.Y+34, inner.W, 4)
	p.Fill("rail", rail, 2, p.Colors.Rule)
	rail.W *= float64(min(l.Page, l.Steps)) / float64(l.Steps)
	p.Fill("progress", rail, 2, p.Colors.Accent.Ink)

	foot := 58.0
	if c.low() {
		foot = 40
	}
	if c.narration(p, scene.R(r.X, r.Y+48, r.W, r.H-48-foot), l); c.Unread != nil {
		onward = "lesson.more"
	}
	back, next := scene.R(inner.X, r.Bottom()-foot+6, inner.W, min(38, foot-12)).CutLeft(inner.W*0.33, gap)
	c.button(p, "back", back, button{label: p.Words.Say("lesson.back"), command: Command{Action: Back}, disabled: l.Page == 0})
	c.button(p, "next", next, button{label: p.Words.Say(onward), look: primary, command: Command{Action: Next}})
}

// narration takes the largest type in which the page fits. If none does, it scrolls.
func (c *composer) narration(p scene.Pen, view scene.Rect, l *Lesson) {
	page := lessonPage{composer: c, lesson: l, width: view.W - 2*lessonInset}
	var height float64
	for _, page.size = range []float64{17, 16, 15, 14} {
		if height = page.measure(p, lessonPage.draw); height <= view.H {
			break
		}
	}
	page.draw(p.Scroll("page"+strconv.Itoa(l.Page), view, height, scene.Rect{}).At(scene.Pt(lessonInset, 0), 1))
	if height > view.H+1 {
		if scroller := c.Scrollers[len(c.Scrollers)-1]; scroller.Limit-scroller.Offset > 10 && l.Task == nil {
			c.Unread = &scroller
		}
	}
}

// lessonPage sets a page at one size of type. Its methods draw downward and return where they end.
type lessonPage struct {
	*composer
	lesson      *Lesson
	width, size float64
}

// measure draws on a scene that is thrown away.
func (g lessonPage) measure(p scene.Pen, part func(lessonPage, scene.Pen) float64) float64 {
	g.composer = g.scratch()
	return part(g, scene.NewPen(&scene.Scene{}, p.Style))
}

func (g lessonPage) draw(p scene.Pen) float64 {
	l, y := g.lesson, 2.0
	if l.Verdict != nil {
		tone := p.Colors.Neutral
		if l.Verdict.Chosen == l.Verdict.Answer {
			tone = p.Colors.Good
		}
		y = g.boxed(p.In("verdict"), y, tone.Wash, lessonPage.verdict) + 12
	}
	y = p.Lines("heading", scene.Pt(0, y), p.Wrap(l.Heading, scene.Bold(g.size+4, p.Colors.Text), g.width), g.size+10) + 6
	y = g.text(p.In("body"), y, l.Body)
	if l.Task != nil {
		y = g.task(p.In("task"), y)
	}
	if l.Question != nil {
		y = g.boxed(p.In("question"), y+2, p.Colors.Accent.Wash, lessonPage.question) + 2
	}
	return y
}

// boxed draws a part on a tinted card.
func (g lessonPage) boxed(p scene.Pen, y float64, tint color.NRGBA, part func(lessonPage, scene.Pen) float64) float64 {
	const overhang, inset = 6, 5
	card := scene.R(-overhang, y, g.width+2*overhang, 0)
	g.width -= 2 * inset
	card.H = g.measure(p, part) + 4
	p.Fill("card", card, 9, tint)
	part(g, p.At(scene.Pt(inset, y), 1))
	return card.Bottom()
}

func (g lessonPage) question(p scene.Pen) float64 {
	q := g.lesson.Question
	p.Text("label", 0, 18, p.Words.Say("lesson.predict"), scene.Bold(12.5, p.Colors.Accent.Ink))
	y := g.text(p.In("setup"), 30, q.Setup)
	y = p.Lines("line", scene.Pt(0, y), p.Fonts.Wrap(g.spans(p.Style, q.Question, true), g.width), g.leading()) + 6
	for i := range q.Choices {
		y = g.choice(p.Nth("choice", i), y, q, i) + 6
	}
	return y
}

func (g lessonPage) choice(p scene.Pen, y float64, q *Prediction, i int) float64 {
	lines := p.Fonts.Wrap(g.spans(p.Style, q.Choices[i].Label, false), g.width-42)
	r := scene.R(0, y, g.width, g.leading()*float64(len(lines))+10)
	box := scene.Shape{Rect: r, Radius: 7, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 1}
	badge := scene.Shape{
		Rect: scene.Around(scene.Pt(18, r.Centre().Y), 20, 20), Radius: 10, Fill: p.Colors.Neutral.Wash,
		Text: strconv.Itoa(i + 1), Font: typeset.Font{Face: typeset.SansBold, Size: 12}, Ink: p.Colors.Muted,
	}
	if g.hotspot(p, "box", r, Command{Action: Choose, Number: int64(i)}) {
		box.Stroke = p.Colors.Accent.Ink
	}
	if i == q.Chosen {
		box.Stroke, box.Width, badge.Fill, badge.Ink = p.Colors.Accent.Ink, 2, p.Colors.Accent.Ink, p.Colors.Paper
	}
	p.Add("box", box)
	p.Add("badge", badge)
	p.Lines("text", scene.Pt(36, y+5), lines, g.leading())
	return r.Bottom()
}

// verdict gives the answer to the previous page's question, and explains the learner's own choice.
func (g lessonPage) verdict(p scene.Pen) float64 {
	q := g.lesson.Verdict
	y, explained := 9.0, q.Answer
	line := func(name, key string, choice int, ink color.NRGBA) scene.Point {
		spans := append([]typeset.Span{scene.Bold(g.size, ink).Span(p.Words.Say(key) + " ")}, g.spans(p.Style, q.Choices[choice].Label, false)...)
		badge := scene.Pt(9, y+g.leading()/2)
		p.In(name).Fill("badge", scene.Around(badge, 18, 18), 9, ink)
		y = p.In(name).Lines("line", scene.Pt(25, y), p.Fonts.Wrap(spans, g.width-25), g.leading()) + 3
		return badge
	}
	key := "lesson.answer"
	if q.Chosen == q.Answer {
		key = "lesson.right"
	}
	draw.Tick(p, "tick", line("answer", key, q.Answer, p.Colors.Good.Ink), 9, p.Colors.Paper)
	if q.Chosen >= 0 && q.Chosen != q.Answer {
		draw.Cross(p, "cross", line("chosen", "lesson.wrong", q.Chosen, p.Colors.Bad.Ink), 9, p.Colors.Paper)
		explained = q.Chosen
	}
	g.size--
	return max(y+2, g.text(p.In("explanation"), y, q.Choices[explained].Explanation)-3)
}

func (g lessonPage) leading() float64 { return math.Round(g.size * 1.38) }

func (g lessonPage) text(p scene.Pen, y float64, text prose.Text) float64 {
	for i, block := range text {
		pen, indent := p.Nth("block", i), float64(min(block.Depth, 3))*(g.size+5)
		pen.Text("marker", max(0, indent-g.size-5), y+g.leading()/2, block.Marker, scene.Bold(g.size, p.Colors.Accent.Ink))
		lines := p.Fonts.Wrap(g.spans(p.Style, block.Line, false), g.width-indent)
		if block.Kind == prose.Code {
			lines = p.Wrap(block.Line.String(), scene.Mono(g.size-3, p.Colors.Text), g.width-indent)
			pen.Fill("well", scene.R(indent-5, y-2, g.width-indent+10, g.leading()*float64(len(lines))+4), 6, p.Colors.Well)
		}
		y = pen.Lines("line", scene.Pt(indent, y), lines, g.leading()) + math.Round(g.size/2)
	}
	return y
}

func (g lessonPage) spans(style scene.Style, line prose.Line, bold bool) []typeset.Span {
	spans := make([]typeset.Span, len(line))
	for i, span := range line {
		t := scene.Sans(g.size, style.Colors.Text)
		switch {
		case span.Code:
			t = scene.Mono(g.size-1, style.Colors.Accent.Ink)
		case bold || span.Bold || span.Italic:
			t = scene.Bold(g.size, style.Colors.Text)
		}
		spans[i] = t.Span(span.Text)
	}
	return spans
}
