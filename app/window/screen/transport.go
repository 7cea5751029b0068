package screen

import (
	"cmp"
	"image/color"
	"math"
	"sort"
	"strconv"

	"jvmscope/viz/caption"
	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
)

func (c *composer) transport(p scene.Pen, r scene.Rect) {
	run := c.state.Run
	p.Fill("paper", r, 0, p.Colors.Paper)
	p.Fill("rule", scene.R(r.X, r.Y, r.W, 1), 0, p.Colors.Rule)
	line, controls := r.Inset(18, 0).CutTop(50, 0)

	x, y := controls.X, controls.Y+19
	place := func(name string, width float64, b button) {
		c.button(p, name, scene.R(x, y-19, width, 38), b)
		x += width + 5
	}
	atStart, atEnd := run.Cursor <= 1, run.Cursor >= run.Reach()
	play := button{icon: playIcon, look: primary, command: Command{Action: Play}, disabled: atEnd && run.Predicting()}
	if run.Playing {
		play.icon = pauseIcon
	}
	place("previous", 40, button{icon: skipIcon(-1), command: Command{Action: PreviousLandmark}, disabled: atStart})
	place("back", 40, button{icon: stepIcon(-1), command: Command{Action: StepBack}, disabled: atStart})
	place("play", 52, play)
	place("forward", 40, button{icon: stepIcon(1), command: Command{Action: StepForward}, disabled: atEnd})
	place("next", 40, button{icon: skipIcon(1), command: Command{Action: NextLandmark}, disabled: atEnd})
	x += 6
	place("slower", 28, button{icon: signIcon(false), look: bare, command: Command{Action: Slower}})
	still := p.Moving(scene.Motion{Snap: true})
	still.TextCentred("speed", scene.Pt(x+17, y), strconv.FormatFloat(run.Speed, 'f', -1, 64)+"×", scene.Bold(13.5, p.Colors.Text))
	x += 39
	place("faster", 28, button{icon: signIcon(true), look: bare, command: Command{Action: Faster}})

	key, counter := "transport.step", scene.Sans(13, p.Colors.Muted)
	if run.Recording {
		key = "transport.recording"
	}
	say := func(step int64) string {
		return p.Words.Say(key, "step", p.Words.Number(step), "steps", p.Words.Number(run.Steps))
	}
	still.TextRight("counter", controls.Right(), y, say(run.Cursor), counter)
	room := math.Ceil((p.Width(say(run.Steps), counter)+34)/40) * 40 // so that the timeline seldom changes its length
	c.timeline(p.In("timeline"), scene.R(x+16, y-19, controls.Right()-room-x-16, 38), run)
	c.caption(still.In("caption"), line, run)
}

// caption sets the sentence as large as fits on one line, or else on two. A button's hint takes the
// place of the section, since a tooltip would cover the sentence just when it is being read.
func (c *composer) caption(p scene.Pen, r scene.Rect, run *Run) {
	said := caption.Step(p.Words, run.Snapshot)
	y := r.Centre().Y + 1
	p.TextRight("section", r.Right(), y, cmp.Or(c.hint, said.Section), scene.Sans(13, p.Colors.Muted))
	width := r.W - 150
	style := scene.Sans(18, p.Colors.Text)
	if p.Width(said.Sentence, style) > width {
		style.Size = 15.5
	}
	lines := p.Wrap(said.Sentence, style, width)
	if len(lines) > 2 {
		lines = lines[:2]
		lines[1][0].Text = p.Fit(lines[1][0].Text+" …", style, width)
	}
	const leading = 20
	p.Lines("line", scene.Pt(r.X, y-leading*float64(len(lines))/2), lines, leading)
}

// StepAt is the step under a point of the timeline.
func (s *Screen) StepAt(x float64) int64 {
	share := max(0, min(1, (x-s.Timeline.X)/s.Timeline.W))
	return 1 + int64(math.Round(share*float64(s.steps-1)))
}

func (c *composer) timeline(p scene.Pen, r scene.Rect, run *Run) {
	c.Timeline, c.steps = r, run.Steps
	c.hotspot(p, "track", r.Inset(-10, 0), Command{Action: Seek})
	xOf := func(step int64) float64 { return r.X + r.W*float64(step-1)/float64(max(run.Steps-1, 1)) }
	y, now := r.Y+26, xOf(run.Cursor)
	p.Fill("rail", scene.R(r.X-3, y-3, r.W+6, 6), 3, p.Colors.Rule)
	p.Fill("played", scene.R(r.X-3, y-3, now-r.X+6, 6), 3, p.Colors.Accent.Ink)

	// However many marks there are, only those that have room are visited.
	const spacing = 4
	for marks := run.Marks; len(marks) > 0; {
		mark, x := marks[0], xOf(marks[0].Step)
		if mark.Step > run.Reach() {
			break // a mark's colour would tell which loader wins
		}
		ink, height := markLook(p.Colors, mark)
		p.Moving(scene.Motion{Snap: true}).Fill("mark"+strconv.FormatInt(mark.Step, 10), scene.R(x-1.5, y-10-height, 3, height), 1.5, ink)
		marks = marks[sort.Search(len(marks), func(i int) bool { return xOf(marks[i].Step) >= x+spacing }):]
	}
	p.Add("knob", scene.Shape{
		Rect: scene.Around(scene.Pt(now, y), 18, 18), Radius: 9, Fill: p.Colors.Paper, Stroke: p.Colors.Accent.Ink, Width: 3,
	})
}

// markLook gives class events their loader's colour. Trouble is red and tallest; the rest are dots.
func markLook(colors *palette.Palette, mark Mark) (ink color.NRGBA, height float64) {
	switch mark.Kind {
	case event.ClassError, event.Throw, event.Catch:
		return colors.Bad.Ink, 15
	case event.ClassLoad, event.ClassUnload, event.LoaderCreate:
		return colors.Loader(mark.Loader).Ink, 11
	case event.ClassInit, event.LoaderAsk:
		return colors.Loader(mark.Loader).Ink, 7
	default:
		return colors.Text, 3
	}
}
