package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"jvmscope/app/javac"
	"jvmscope/app/program"
	"jvmscope/app/window/screen"
	"jvmscope/lessons"
	"jvmscope/loader/jdk"
	"jvmscope/viz/scene"
	"jvmscope/vm/replay"
)

// Open opens a class file, jar, Java source, folder or lesson in place of what is open.
func (s *Session) Open(path string) {
	s.open(filepath.Base(path), func(o opening) error {
		if !lessons.IsLesson(path) {
			return s.serveProgram(o, path)
		}
		lesson, err := lessons.Open(path)
		if err != nil {
			return err
		}
		return s.serveLesson(o, lesson)
	})
}

func (s *Session) openBundled(lesson *lessons.Lesson) {
	s.open(lesson.Narration(language).Title, func(o opening) error {
		return s.serveLesson(o, lesson)
	})
}

// opening is the worker's view of one attempt to open something.
type opening struct {
	ctx       context.Context
	mainClass string
	post      func(func())
	readers   *sync.WaitGroup
}

// hold hands what was opened to the window, and returns once nobody uses it any more.
func (o opening) hold(show func()) {
	o.post(show)
	<-o.ctx.Done()
	o.readers.Wait()
}

// open runs serve on a worker, which owns whatever it opens.
func (s *Session) open(title string, serve func(opening) error) {
	var reopen func(mainClass string)
	reopen = func(mainClass string) {
		s.reset()
		s.reopen = func(chosen string) { reopen(cmp.Or(chosen, mainClass)) }
		s.State.Title, s.State.Busy = title, s.style.Words.Say("busy.opening", "name", title)
		s.readers = new(sync.WaitGroup)
		o := opening{ctx: s.ctx, mainClass: mainClass, readers: s.readers}
		s.work(s.ctx, "problem.open", func(post func(func())) error {
			o.post = post
			return serve(o)
		})
		s.window.Update(screen.Change{Direction: scene.Dissolve, Duration: pageMotion, Fresh: true})
	}
	reopen("")
}

func (s *Session) serveProgram(o opening, path string) error {
	opened, err := program.Open(o.ctx, path, program.Choice{JDK: s.jdkHome, Main: o.mainClass})
	if several, ok := errors.AsType[*program.SeveralMainsError](err); ok {
		o.post(func() {
			s.fail("problem.mains", s.style.Words.Say("problem.choose"))
			s.State.Problem.Choices = several.Candidates
			s.window.Update(pageChange())
		})
		return nil
	}
	if errors.As(err, new(*javac.Error)) {
		return fmt.Errorf("%w\n\n%s", err, s.style.Words.Say("problem.compile"))
	}
	if err != nil {
		return err
	}
	config, files, err := opened.Config(program.Streams{})
	if err != nil {
		return err
	}
	defer files.Close()
	recording, err := replay.Record(config)
	if err != nil {
		return err
	}
	defer recording.Close()
	o.hold(func() {
		s.watch(subject{recording: recording, sources: opened.Sources, jdk: opened.JDK, program: opened}, 1)
	})
	return nil
}

func (s *Session) serveLesson(o opening, lesson *lessons.Lesson) error {
	found, err := jdk.Find(s.jdkHome)
	if err != nil {
		return err
	}
	player, err := lessons.NewPlayer(o.ctx, lesson, found, javac.New(found))
	if err != nil {
		return err
	}
	defer player.Close()
	sources := program.LessonSources(lesson, found)
	o.hold(func() { s.begin(lesson, player, subject{sources: sources, jdk: found}) })
	return nil
}
