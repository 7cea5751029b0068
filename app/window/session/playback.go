package session

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strconv"
	"time"

	"jvmscope/app/window/screen"
	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/replay"
)

const (
	// beat is how long a step stays at normal speed: time enough to see it move and read its caption.
	beat = 1100 * time.Millisecond
	// shortestBeat bounds the pictures a second. Higher speeds skip steps.
	shortestBeat = 40 * time.Millisecond
	// progressInterval is how often the timeline grows while the program runs.
	progressInterval = 150 * time.Millisecond
	// Above this speed the view stops following, since it would flicker.
	fastestFollowed = 4
)

func speeds() []float64 { return []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64, 256, 4096} }

// playback moves through one recording.
type playback struct {
	*screen.Run
	subject
	session *Session
	ctx     context.Context
	cancel  context.CancelFunc

	wanted    chan int64 // holds the latest step that the seeker has yet to take
	shown     int64      // the step of the Moment; 0 before the first
	motion    time.Duration
	landmarks []event.Event
	// arrived, if set, is called once when the Moment has caught up with the Cursor.
	arrived func()
	// timer is the pending beat. Whatever the user does cancels it.
	timer *time.Timer
}

// watch replaces the playback by one of another recording, which appears once its step is ready.
func (s *Session) watch(what subject, step int64) *playback {
	p := &playback{subject: what, session: s, wanted: make(chan int64, 1)}
	p.Run = &screen.Run{JDK: "JDK " + strconv.Itoa(what.jdk.Feature), Speed: 1, Cursor: step, Recording: true}
	p.Opened, p.Tabs = map[string]bool{}, map[string]int{}
	if old := s.playback; old != nil {
		old.cancel()
		p.Speed = old.Speed
	}
	s.playback = p
	p.ctx, p.cancel = context.WithCancel(s.ctx)

	worker := &seeker{subject: what, style: s.style, layouts: &s.layouts, files: map[sourceKey]*draw.Source{}}
	s.read(p.ctx, func(post func(func())) error {
		return worker.serve(p.ctx, p.wanted, func(step int64, moment screen.Moment) {
			post(func() { p.show(step, moment) })
		})
	})
	s.read(p.ctx, func(post func(func())) error {
		for {
			changed, progress := what.recording.Changed(), what.recording.Progress()
			if post(func() { p.progress(progress) }); progress.Ending != nil {
				return nil
			}
			select {
			case <-p.ctx.Done():
				return nil
			case <-changed:
				time.Sleep(progressInterval)
			}
		}
	})
	return p
}

// progress takes in what the recorder has added.
func (p *playback) progress(now replay.Progress) {
	if now.Steps < p.Steps {
		return // a lesson has fetched later news meanwhile
	}
	started := p.Steps == 0 && now.Steps > 0
	p.Steps, p.Recording = now.Steps, p.Recording && now.Ending == nil
	for i := len(p.landmarks); i < len(now.Landmarks); i++ {
		e := &now.Landmarks[i]
		p.landmarks = now.Landmarks[:i+1]
		if e.Kind == event.Output {
			p.Output = append(p.Output, *e)
		}
		if worthAMark(e) {
			p.Marks = append(p.Marks, screen.Mark{Step: e.Step, Kind: e.Kind, Loader: e.Loader.ID})
		}
	}
	if started {
		p.ask()
	}

	s := p.session
	if end := now.Ending; end != nil {
		failure := end.Failure
		if p.program != nil {
			failure = p.program.Explain(*end)
		}
		switch {
		case now.Steps == 0:
			s.fail("problem.start", cmp.Or(failure, s.style.Words.Say("problem.noSteps")))
			return
		case failure != "" && p.program != nil: // a lesson's failures are meant
			p.pause()
			s.State.Problem = &screen.Problem{Heading: s.style.Words.Say("problem.start", "name", s.State.Title), Detail: failure}
		}
	}
	s.window.Update(screen.Change{Minor: true})
}

// worthAMark leaves out the events that only continue what another began.
func worthAMark(e *event.Event) bool {
	switch e.Kind {
	case event.LoaderAsk:
		return e.From == "" && !screen.Routine(e)
	case event.ClassLoad, event.ClassInit, event.ClassUnload, event.ClassError, event.LoaderCreate,
		event.Throw, event.Catch, event.Output, event.ThreadStart, event.ThreadEnd, event.GC:
		return true
	default:
		return false
	}
}

func (p *playback) do(command screen.Command) {
	next := sort.Search(len(p.Marks), func(i int) bool { return p.Marks[i].Step > p.Cursor })
	previous := sort.Search(len(p.Marks), func(i int) bool { return p.Marks[i].Step >= p.Cursor }) - 1
	mark := func(i int, otherwise int64) int64 {
		if i < 0 || i >= len(p.Marks) {
			return otherwise
		}
		return p.Marks[i].Step
	}
	switch command.Action {
	case screen.StepForward:
		p.jump(p.Cursor+1, stepMotion)
	case screen.StepBack:
		p.jump(p.Cursor-1, stepMotion)
	case screen.NextLandmark, screen.Next:
		p.jump(mark(next, p.Steps), stepMotion)
	case screen.PreviousLandmark, screen.Back:
		p.jump(mark(previous, 1), stepMotion)
	case screen.First:
		p.jump(1, stepMotion)
	case screen.Last:
		p.jump(p.Steps, stepMotion)
	case screen.Seek:
		p.jump(command.Number, 0)
		p.session.window.Update(screen.Change{}) // the knob does not wait for the VM
	default:
		p.adjust(command)
		p.session.window.Update(pageChange())
	}
}

// adjust carries out the commands that name no step.
func (p *playback) adjust(command screen.Command) {
	all := speeds()
	speed := slices.Index(all, p.Speed)
	switch command.Action {
	case screen.Play:
		p.togglePlay()
	case screen.Faster:
		p.Speed = all[min(speed+1, len(all)-1)]
	case screen.Slower:
		p.Speed = all[max(speed-1, 0)]
	case screen.Show:
		p.View, p.Pinned = screen.View(command.Number), true
	case screen.Select:
		if p.Selected == command.Text {
			command.Text = ""
		}
		p.Selected = command.Text
	case screen.Unfold:
		p.Opened[command.Text] = !p.Opened[command.Text]
	case screen.Tab:
		p.Tabs[command.Text] = int(command.Number)
	case screen.Follow:
		p.Pinned = !p.Pinned
		p.follow()
	default:
	}
}

func (p *playback) togglePlay() {
	wasPlaying := p.Playing
	if p.pause(); wasPlaying {
		return
	}
	p.Playing = true
	if p.Cursor >= p.Steps && !p.Recording && !p.Predicting() {
		p.seek(1, stepMotion, func() { p.after(beat, p.advance) })
	} else {
		p.advance()
	}
}

// advance plays one beat.
func (p *playback) advance() {
	length := time.Duration(float64(beat) / p.Speed)
	stride := max(1, int64(shortestBeat/length))
	length = max(length, shortestBeat)
	switch {
	case p.Cursor < p.Reach():
		p.seek(p.Cursor+stride, min(length*7/10, 2*stepMotion), func() { p.after(length, p.advance) })
	case p.Recording && !p.Predicting():
		p.after(progressInterval, p.advance)
	default:
		p.pause()
		p.follow()
		p.session.window.Update(screen.Change{Minor: true})
	}
}

// after calls then on the window's goroutine, unless the user acts first.
func (p *playback) after(delay time.Duration, then func()) {
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		if p.ctx.Err() != nil {
			return
		}
		p.session.window.Post(func() {
			if p.timer == timer && p.ctx.Err() == nil {
				then()
			}
		})
	})
	p.timer = timer
}

func (p *playback) pause() { p.Playing, p.timer, p.arrived = false, nil, nil }

// jump is a move by the user, which ends any playing.
func (p *playback) jump(step int64, motion time.Duration) {
	p.pause()
	p.seek(step, motion, nil)
}

func (p *playback) seek(step int64, motion time.Duration, arrived func()) {
	p.Cursor, p.motion, p.arrived, p.timer = max(1, min(step, p.Reach())), motion, arrived, nil
	p.ask()
}

// ask sends the seeker the cursor, in place of any step that it has not started on.
func (p *playback) ask() {
	select {
	case <-p.wanted:
	default:
	}
	p.wanted <- p.Cursor
}

// show puts up a moment that the seeker has got ready.
func (p *playback) show(step int64, moment screen.Moment) {
	change := screen.Change{Duration: p.motion}
	switch step - p.shown {
	case 1:
		change.Direction = scene.Forward
	case -1:
		change.Direction = scene.Backward
	}
	if p.shown == 0 {
		change = screen.Change{Duration: pageMotion, Fresh: true}
	}
	p.shown, p.Moment = step, moment
	p.session.State.Run, p.session.State.Busy = p.Run, ""
	if arrived := p.arrived; arrived != nil && step == p.Cursor {
		p.arrived = nil
		arrived()
	}
	view := p.View
	if change.Direction == scene.Jump || !screen.Routine(&p.Snapshot.Event) || p.Lesson != nil && p.Lesson.At == step {
		p.follow()
	}
	if p.View != view || change.Fresh {
		change.Direction = scene.Dissolve
	}
	p.session.window.Update(change)
}

// follow turns to the view in which the step shows, unless the user has picked one.
func (p *playback) follow() {
	switch {
	case p.Pinned || p.Playing && p.Speed > fastestFollowed:
	case p.Lesson != nil && p.Lesson.At == p.shown:
		p.View = p.Lesson.View
	default:
		p.View = screen.ViewOf(p.Snapshot)
	}
}
