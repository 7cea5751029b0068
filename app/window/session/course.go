package session

import (
	"context"
	"sort"
	"time"

	"jvmscope/app/window/screen"
	"jvmscope/lessons"
	"jvmscope/vm/event"
)

const (
	// On its way to the next page a lesson shows this many steps at most, each for a travelBeat.
	maxTravel  = 14
	travelBeat = 520 * time.Millisecond
)

// course is a learner's way through a lesson. Its pages are numbered as in screen.Lesson.
type course struct {
	session *Session
	lesson  *lessons.Lesson
	text    *lessons.Narration
	player  *lessons.Player
	subject subject

	page   int
	chosen map[int]int // by step
	tasks  []screen.Task
	// finish ends the way to the next page at once. It is nil when there is no such way.
	finish func()
	cancel context.CancelFunc // drops the look-up of a page that is no longer wanted
}

func (s *Session) begin(lesson *lessons.Lesson, player *lessons.Player, what subject) {
	s.course = &course{
		session: s, lesson: lesson, player: player, subject: what,
		chosen: map[int]int{}, tasks: make([]screen.Task, len(lesson.Tasks)), cancel: func() {},
	}
	s.course.retell()
	s.course.turn(0, false)
}

// retell puts the lesson into the window's language.
func (c *course) retell() {
	s := c.session
	c.text = c.lesson.Narration(s.State.Words.Language())
	s.State.Title = c.text.Title
	for i := range c.tasks {
		c.tasks[i].TaskText = &c.text.Tasks[i]
	}
	for p := s.playback; p != nil; p = p.parent {
		if p.Lesson != nil && p.Lesson.Page == c.page {
			p.Lesson = c.panel(p.Lesson.At)
		}
	}
}

// do carries out a command if it is the lesson's, and reports whether it is.
func (c *course) do(command screen.Command) bool {
	shown := c.session.State.Run.Lesson
	switch {
	case command.Action == screen.Choose:
		if q := shown.Question; c.session.State.Run.Predicting() && command.Number < int64(len(q.Choices)) {
			c.chosen[shown.Page-1], q.Chosen = int(command.Number), int(command.Number)
			c.session.update(screen.Change{Duration: pageMotion / 2, Minor: true})
		}
	case command.Action == screen.Back:
		c.turn(max(c.page-1, 0), false)
	case command.Action != screen.Next:
		return c.doOnTask(command)
	case c.finish != nil:
		c.finish()
	case c.page != shown.Page: // it is still being looked for
	case c.page > shown.Steps+shown.Tasks:
		c.session.Do(screen.Command{Action: screen.Close})
	default:
		c.turn(c.page+1, true)
	}
	return true
}

// stepOf is the index of the step whose run a page shows.
func (c *course) stepOf(page int) int { return max(0, min(page-1, len(c.lesson.Steps)-1)) }

// turn has a worker find a page's moment, and then goes there.
func (c *course) turn(page int, travel bool) {
	s := c.session
	c.cancel()
	ctx, cancel := context.WithCancel(s.ctx)
	c.page, c.finish, c.cancel = page, nil, cancel
	if s.playback != nil {
		s.playback.interrupt()
	}
	if reached := &s.State.Settings.Pages; s.file.Path == "" && page > (*reached)[c.lesson.Name] {
		if *reached == nil {
			*reached = map[string]int{}
		}
		(*reached)[c.lesson.Name] = page
		s.save()
	}
	lessonCtx, step := s.ctx, c.stepOf(page) // the player's search outlives a change of mind
	s.read(ctx, func(post poster) error {
		moment, err := c.player.Moment(lessonCtx, step)
		if err != nil {
			return err
		}
		if page == 0 {
			moment.Step = 1
		}
		post(func() { c.goTo(moment, travel) })
		return nil
	})
}

func (c *course) goTo(moment lessons.Moment, travel bool) {
	p, panel := c.session.playback, c.panel(moment.Step)
	if p == nil || p.recording != moment.Recording {
		what := c.subject
		what.recording = moment.Recording
		p = c.session.watch(what, nil)
		p.Lesson = panel
		p.seek(moment.Step, 0, nil)
		return
	}
	p.progress(moment.Recording.Progress())
	p.Lesson.Leaving = true

	// The page turns on arrival, so that the learner sees the answer happen before reading it.
	var way []int64
	if travel {
		way = route(p.latest.Landmarks, p.Cursor, moment.Step, panel.View)
	}
	c.finish = func() {
		p.interrupt()
		p.seek(moment.Step, stepMotion, func() { c.finish, p.Lesson, p.Pinned = nil, panel, false })
	}
	var proceed func()
	proceed = func() {
		if len(way) == 0 {
			c.finish()
			return
		}
		step := way[0]
		way, p.Playing = way[1:], true
		p.seek(step, travelBeat*4/5, func() { p.after(travelBeat, proceed) })
	}
	proceed()
}

// route picks the steps to show between two moments. For the loading view they are the story of one
// class: the target's, or else the one with the most hops. Otherwise they are the last few.
func route(landmarks []event.Event, from, to int64, view screen.View) []int64 {
	var way []int64
	if view != screen.Loading {
		for step := max(from+1, to-3); step < to; step++ {
			way = append(way, step)
		}
		return way
	}
	told := event.SetOf(event.LoaderAsk, event.LoaderCached, event.LoaderSearch, event.LoaderMiss, event.LoaderDefine,
		event.ClassLoad, event.ClassVerify, event.ClassPrepare, event.ClassInit, event.ClassReady, event.ClassError)
	stories := map[string][]int64{}
	first := sort.Search(len(landmarks), func(i int) bool { return landmarks[i].Step > from })
	for i := first; i < len(landmarks) && landmarks[i].Step <= to; i++ {
		switch e := &landmarks[i]; {
		case e.Step == to && event.Loading.Has(e.Kind):
			way = stories[e.Class]
		case told.Has(e.Kind):
			if stories[e.Class] = append(stories[e.Class], e.Step); len(stories[e.Class]) > len(way) {
				way = stories[e.Class]
			}
		}
	}
	return way[max(0, len(way)-maxTravel):]
}

// panel is the current page, whose moment is at a step of its run.
func (c *course) panel(at int64) *screen.Lesson {
	panel := &screen.Lesson{Page: c.page, Steps: len(c.lesson.Steps), Tasks: len(c.tasks), At: at}
	i := c.stepOf(c.page)
	step := c.lesson.Steps[i]
	panel.View, _ = screen.ViewNamed(string(step.View))
	switch _, task := c.task(); {
	case task != nil:
		panel.Heading, panel.Body, panel.Task = task.Title.String(), task.Body, task
	case c.page == 0:
		panel.Heading, panel.Body = c.text.Title, c.text.Intro
	case c.page > panel.Steps:
		panel.Heading, panel.Body = c.session.State.Words.Say("lesson.summary"), c.text.Summary
	default:
		panel.Heading, panel.Body, panel.Pointers = c.text.Steps[i].Title.String(), c.text.Steps[i].Body, step.Pointers
		panel.Question, panel.Verdict = c.prediction(i), c.prediction(i-1)
	}
	return panel
}

func (c *course) prediction(step int) *screen.Prediction {
	if step < 0 || c.lesson.Steps[step].Prediction == nil {
		return nil
	}
	chosen, ok := c.chosen[step]
	if !ok {
		chosen = -1
	}
	return &screen.Prediction{StepText: &c.text.Steps[step], Answer: c.lesson.Steps[step].Prediction.Answer, Chosen: chosen}
}
