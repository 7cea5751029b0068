package session

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"jvmscope/app/window/screen"
)

// holdings is what must stay open for as long as any worker uses the document.
type holdings struct {
	readers sync.WaitGroup
	closers []io.Closer
}

// poster hands a function to the window's goroutine, which drops it if it is no longer wanted.
type poster func(func())

func (s *Session) poster(ctx context.Context) poster {
	return func(result func()) {
		if ctx.Err() != nil {
			return
		}
		s.window.Post(func() {
			if ctx.Err() == nil {
				result()
			}
		})
	}
}

// read is work on what is open.
func (s *Session) read(ctx context.Context, job func(post poster) error) {
	readers := &s.holdings.readers
	readers.Add(1)
	s.work(ctx, "problem.run", func(post poster) error {
		defer readers.Done()
		return job(post)
	})
}

// work runs a job on a goroutine of its own. Its results are wanted until ctx ends. An error is
// shown under heading.
func (s *Session) work(ctx context.Context, heading string, job func(post poster) error) {
	post := s.poster(ctx)
	s.workers.Go(func() {
		debug.SetPanicOnFault(true) // the VM's memory is mapped, so a defect there is a fault
		defer func() {
			if defect := recover(); defect != nil {
				post(func() {
					s.fail(heading, screen.Problem{Detail: fmt.Sprint(defect), Advice: screen.Phrased("problem.defect")})
				})
			}
		}()
		if err := job(post); err != nil {
			post(func() { s.fail(heading, screen.Problem{Detail: err.Error()}) })
		}
	})
}

// fail replaces the picture by a problem. heading is a key of the catalogue.
func (s *Session) fail(heading string, problem screen.Problem) {
	s.cancel()
	problem.Heading = screen.Phrased(heading, "name", s.State.Title)
	s.State.Busy, s.State.Run, s.State.Problem, s.playback, s.course = false, nil, &problem, nil, nil
	s.State.Popup, s.State.Typing = screen.NoPopup, screen.NoField
	s.update(pageChange())
}
