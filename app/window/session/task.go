package session

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jvmscope/app/javac"
	"jvmscope/app/program"
	"jvmscope/app/window/screen"
	"jvmscope/lessons"
)

// task is the one on the page that is shown, or nil.
func (c *course) task() (*lessons.Task, *screen.Task) {
	if i := c.page - len(c.lesson.Steps) - 1; 0 <= i && i < len(c.lesson.Tasks) {
		return c.lesson.Tasks[i], &c.tasks[i]
	}
	return nil, nil
}

// doOnTask carries out a command if it is about the task on show, and reports whether it is.
func (c *course) doOnTask(command screen.Command) bool {
	task, work := c.task()
	if task == nil {
		return false
	}
	switch command.Action {
	case screen.Hint:
		work.Hinted = true
	case screen.Solve:
		work.Solved = true
		c.attempt("task.solved", func() (*lessons.Lesson, error) { return c.lesson.Solved(task) })
	case screen.EditTask:
		c.handOut(task, work)
	case screen.CheckTask:
		c.check()
	default:
		return false
	}
	c.session.update(pageChange())
	return true
}

// handOut gives the learner the lesson's sources to edit. What they have done before stays as it is.
func (c *course) handOut(task *lessons.Task, work *screen.Task) {
	s := c.session
	folder := filepath.Join(s.config.Folder, "tasks", filepath.Base(c.lesson.Name)+"-"+filepath.Base(task.ID))
	err := errors.New("there is no folder for the user's settings")
	if s.config.Folder != "" {
		err = c.writeMissing(folder)
	}
	if err != nil {
		work.Result, work.Detail = screen.Phrased("task.unwritten"), err.Error()
		return
	}
	work.Folder, work.Result, work.Detail, work.Done = folder, screen.Phrased("task.handedOut"), folder, false
	for _, name := range c.lesson.SourceNames() {
		s.watcher.Add(filepath.Join(folder, name))
	}
	s.window.Reveal(folder)
}

func (c *course) writeMissing(folder string) error {
	missing := lessons.Files{}
	for _, name := range c.lesson.SourceNames() {
		if _, err := os.Lstat(filepath.Join(folder, name)); errors.Is(err, fs.ErrNotExist) {
			missing[name] = []byte(c.lesson.Source(name))
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return missing.WriteTo(folder)
}

// owns reports whether a file is among those handed out for some task.
func (c *course) owns(path string) bool {
	for _, work := range c.tasks {
		if folder, err := filepath.EvalSymlinks(work.Folder); work.Folder != "" && err == nil && strings.HasPrefix(path, folder) {
			return true
		}
	}
	return false
}

// check runs the learner's sources.
func (c *course) check() {
	_, work := c.task()
	if work == nil || work.Folder == "" {
		return
	}
	folder := work.Folder
	c.attempt("task.done", func() (*lessons.Lesson, error) {
		sources := map[string]string{}
		for _, name := range c.lesson.SourceNames() {
			data, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			if sources[name], err = lessons.Text(data); err != nil {
				return nil, err
			}
		}
		return c.lesson.Edited(sources)
	})
}

// attempt runs a changed lesson, judges it by the task's goal, and shows the run. success is what to say if it holds.
func (c *course) attempt(success string, change func() (*lessons.Lesson, error)) {
	s := c.session
	task, work := c.task()
	c.cancel()
	ctx, cancel := context.WithCancel(s.ctx)
	c.cancel = cancel
	work.Result, work.Detail, work.Done = screen.Phrased("task.checking"), "", false
	s.update(screen.Change{Minor: true, Duration: pageMotion})

	s.read(ctx, func(post poster) error {
		fail := func(err error) {
			post(func() {
				work.Result, work.Detail = screen.Phrased("task.broken"), err.Error()
				s.update(pageChange())
			})
		}
		edited, err := change()
		var player *lessons.Player
		if err == nil {
			player, err = lessons.NewPlayer(ctx, edited, c.subject.jdk, javac.New(c.subject.jdk))
		}
		if err != nil {
			fail(err)
			return nil
		}
		defer player.Close()
		verdict, err := player.Done(ctx, task)
		var start lessons.Moment
		if err == nil {
			start, err = player.Find(ctx, task.Run, nil)
		}
		if err != nil {
			fail(err)
			return nil
		}
		showing := make(chan *playback, 1)
		post(func() {
			found, _, _ := strings.Cut(verdict.Found, ": output is ") // the console shows that better
			if work.Result, work.Detail, work.Done = screen.Phrased("task.notYet"), found, verdict.Holds; work.Done {
				work.Result = screen.Phrased(success)
			}
			end := start.Recording.Progress().Steps
			p := s.watch(subject{recording: start.Recording, sources: program.LessonSources(edited, c.subject.jdk), jdk: c.subject.jdk}, nil)
			p.Lesson = c.panel(end)
			p.seek(end, 0, nil)
			showing <- p
		})
		// The player stays open for as long as its run is on show.
		if <-ctx.Done(); len(showing) > 0 {
			<-(<-showing).ctx.Done()
		}
		return nil
	})
}
