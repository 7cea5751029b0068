package screen

import (
	"jvmscope/lessons/prose"
	"jvmscope/viz/scene"
)

// task draws what a task's page has beneath its text.
func (g lessonPage) task(p scene.Pen, y float64) float64 {
	t := g.lesson.Task
	edit, check := scene.R(0, y+2, g.width, 34).CutLeft(g.width*0.58, 6)
	g.button(p, "edit", edit, button{label: p.Words.Say("task.edit"), look: tinted, command: just(EditTask)})
	g.button(p, "check", check, button{label: p.Words.Say("task.check"), look: tinted, command: just(CheckTask), disabled: t.Folder == ""})
	y = edit.Bottom() + 10

	if t.Result.Key != "" {
		tone := p.Colors.Neutral
		if t.Done {
			tone = p.Colors.Good
		}
		y = g.boxed(p.In("result"), y, tone.Wash, func(g lessonPage, p scene.Pen) float64 {
			y := p.Lines("says", scene.Pt(0, 8), p.Wrap(t.Result.In(p.Words), scene.Bold(g.size-1, p.Colors.Text), g.width), g.leading())
			return p.Lines("detail", scene.Pt(0, y+2), p.Wrap(t.Detail, scene.Mono(12, p.Colors.Text), g.width), 17) + 2
		}) + 10
	}
	for _, part := range []struct {
		name   string
		shown  bool
		text   prose.Text
		action Action
	}{{"task.hint", t.Hinted, t.Hint, Hint}, {"task.solution", t.Solved, t.Solution, Solve}} {
		switch {
		case len(part.text) == 0:
		case part.shown:
			p.Text(part.name, 0, y+10, p.Words.Say(part.name), scene.Bold(12.5, p.Colors.Accent.Ink))
			y = g.text(p.In(part.name), y+22, part.text)
		default:
			ask := button{label: p.Words.Say(part.name + ".show"), command: just(part.action)}
			g.button(p, part.name+".show", scene.R(0, y, g.width, 30), ask)
			y += 36
		}
	}
	return y
}
