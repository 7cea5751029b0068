package session

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"jvmscope/app/window/screen"
	"jvmscope/lessons"
	"jvmscope/lessons/bundled"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
)

// How long the picture takes to change.
const (
	stepMotion = 450 * time.Millisecond
	pageMotion = 220 * time.Millisecond
)

func pageChange() screen.Change {
	return screen.Change{Direction: scene.Dissolve, Duration: pageMotion}
}

// Window is what a session needs of the window.
type Window interface {
	// Post runs a function on the window's goroutine. It alone may be called from any goroutine.
	Post(func())
	// Update says that the state has changed.
	Update(screen.Change)
	// Browse lets the user pick a file or a folder, and passes it to Session.Open.
	Browse(folder bool)
}

// Session is one window's state, with what is open in it.
type Session struct {
	State screen.State

	window  Window
	style   scene.Style
	jdkHome string
	bundled []*lessons.Lesson
	layouts graph.Engine
	workers sync.WaitGroup

	// ctx ends when what is open is closed. Its workers then stop, and their results are dropped.
	ctx    context.Context
	cancel context.CancelFunc
	reopen func(mainClass string)
	// readers counts the workers that use what is open, which must outlive them.
	readers *sync.WaitGroup

	playback *playback // nil unless a run is open
	course   *course   // nil unless a lesson is open
}

// New starts on the start page. jdkHome may be empty.
func New(window Window, style scene.Style, jdkHome string) (*Session, error) {
	all, err := bundled.All()
	if err != nil {
		return nil, err
	}
	s := &Session{window: window, style: style, jdkHome: jdkHome, bundled: all}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	for _, lesson := range all {
		text := lesson.Narration(language)
		card := screen.LessonCard{Title: text.Title, Steps: len(lesson.Steps)}
		if len(text.Intro) > 0 {
			card.Summary = text.Intro[0].Line.String()
		}
		s.State.Lessons = append(s.State.Lessons, card)
	}
	return s, nil
}

// Close stops the workers, and waits until they have removed their scratch files.
func (s *Session) Close() {
	s.cancel()
	s.workers.Wait()
}

// Do carries out a command.
func (s *Session) Do(command screen.Command) {
	state := &s.State
	switch action := command.Action; {
	case action == screen.Theme:
		state.Dark = !state.Dark
	case action == screen.Help:
		state.Help = !state.Help
	case state.Help:
		state.Help = false
	case action == screen.Open || action == screen.OpenFolder:
		s.window.Browse(action == screen.OpenFolder)
	case action == screen.Close:
		s.reset()
	case action == screen.Retry && s.reopen != nil:
		s.reopen("")
	case state.Problem != nil:
		s.doOnProblem(command)
	case state.Busy != "":
		if action == screen.Dismiss {
			s.reset()
		}
	case state.Run != nil:
		s.doOnRun(command)
		return
	case action == screen.Choose && command.Number < int64(len(s.bundled)):
		s.openBundled(s.bundled[command.Number])
	}
	s.window.Update(pageChange())
}

func (s *Session) doOnProblem(command screen.Command) {
	switch choices := s.State.Problem.Choices; {
	case command.Action == screen.Choose && command.Number < int64(len(choices)):
		s.reopen(choices[command.Number])
	case command.Action == screen.Dismiss && s.State.Run != nil:
		s.State.Problem = nil
	case command.Action == screen.Dismiss:
		s.reset()
	}
}

func (s *Session) doOnRun(command screen.Command) {
	lessonKeys := command.Action == screen.Next || command.Action == screen.Back || command.Action == screen.Choose
	switch {
	case s.playback.Run != s.State.Run: // another of a lesson's runs is about to appear
	case s.course != nil && lessonKeys:
		s.course.do(command)
	default:
		s.playback.do(command)
	}
}

// reset closes what is open.
func (s *Session) reset() {
	s.cancel()
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.State = screen.State{Lessons: s.State.Lessons, Dark: s.State.Dark}
	s.playback, s.course, s.reopen = nil, nil, nil
}

// fail replaces the picture by a problem. heading is a key of the catalogue.
func (s *Session) fail(heading, detail string) {
	name := s.State.Title
	s.cancel()
	s.State.Busy, s.State.Run, s.playback, s.course = "", nil, nil, nil
	s.State.Problem = &screen.Problem{Heading: s.style.Words.Say(heading, "name", name), Detail: detail}
	s.window.Update(pageChange())
}

// read is work on what is open.
func (s *Session) read(ctx context.Context, job func(post func(func())) error) {
	readers := s.readers
	readers.Add(1)
	s.work(ctx, "problem.run", func(post func(func())) error {
		defer readers.Done()
		return job(post)
	})
}

// work runs a job on a goroutine of its own. The job hands results to the window's goroutine through
// post, which drops them once ctx has ended. An error is shown under heading.
func (s *Session) work(ctx context.Context, heading string, job func(post func(func())) error) {
	post := func(result func()) {
		if ctx.Err() != nil {
			return
		}
		s.window.Post(func() {
			if ctx.Err() == nil {
				result()
			}
		})
	}
	s.workers.Go(func() {
		debug.SetPanicOnFault(true) // the VM's memory is mapped, so a defect there is a fault
		defer func() {
			if defect := recover(); defect != nil {
				post(func() { s.fail(heading, fmt.Sprintf("%s\n%v", s.style.Words.Say("problem.defect"), defect)) })
			}
		}()
		if err := job(post); err != nil {
			post(func() { s.fail(heading, err.Error()) })
		}
	})
}
