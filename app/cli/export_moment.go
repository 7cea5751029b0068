package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"jvmscope/app/jcmd"
	"jvmscope/lessons"
	"jvmscope/viz"
	"jvmscope/vm/event"
	"jvmscope/vm/options"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

const (
	// maxRangeSteps limits how many steps of a range are drawn, alike or not.
	maxRangeSteps = 20_000
	// maxThrowsSeen limits the snapshots that are taken in case an exception turns out to end the program.
	maxThrowsSeen = 2000
	// maxListingSize limits --from. A listing of 100,000 classes has 10 MB.
	maxListingSize = 256 << 20
)

// shoot fills the film from whatever the command names.
func (x *exporting) shoot(ctx context.Context, a *App, o options.Options) error {
	switch {
	case x.from != "":
		return x.shootListing()
	case x.diagram.Has(viz.OfSyntax):
		return x.shootSyntax(ctx, a, o)
	}
	t := &take{exporting: x, keep: x.add}
	return t.run(ctx, a, o)
}

func (x *exporting) shootListing() error {
	file, err := os.Open(x.from)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxListingSize+1))
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	} else if len(data) > maxListingSize {
		return fmt.Errorf("%s is larger than %d MB, the limit for a listing", x.from, maxListingSize>>20)
	}
	text, err := lessons.Text(data)
	var loaders []snapshot.Loader
	if err == nil {
		loaders, err = jcmd.Loaders(text)
	}
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", x.from, err)
	}
	return x.add(viz.Subject{Snapshot: &snapshot.Snapshot{Loaders: loaders}})
}

// take follows a run to the moment, or through the range, and keeps what is to be drawn.
type take struct {
	*exporting
	keep func(viz.Subject) error
	origin

	start, stop *when.Search // stop is set once a range has begun
	looks, kept int
	lack        error // why the latest step of a range had nothing to draw
	done        bool
	failure     error

	// request is the best so far for delegation to draw, and worth says how good it is.
	request *snapshot.Request
	worth   int
	// thrown is the state at the latest of so many throws.
	thrown *snapshot.Snapshot
	throws int
}

func (t *take) run(ctx context.Context, a *App, o options.Options) error {
	if t.at == nil && t.to != nil {
		t.at, _ = when.Parse("1") // both are well-formed
	} else if t.at == nil {
		t.at, _ = when.Parse("end")
	}
	follow := t.followProgram
	if t.lesson != "" {
		follow = t.followLesson
	}
	if err := cmp.Or(follow(ctx, a, o), t.failure); err != nil || t.kept > 0 {
		return err
	}
	return t.lack
}

// begin returns the kinds of step that visit must see.
func (t *take) begin(o origin) event.Set {
	t.origin, t.start = o, t.at.Search(0, o.sources.Markers())
	kinds := t.start.Kinds()
	switch {
	case t.to != nil:
		kinds |= t.to.Search(0, o.sources.Markers()).Kinds() | t.diagram.Changes
	case t.diagram.Has(viz.OfRequest):
		kinds |= answers()
	case t.wantsThrow():
		kinds |= event.SetOf(event.Throw)
	}
	return kinds
}

// wantsThrow reports whether the diagram needs frames at the program's end, when there are none.
// If an exception has ended it, the moment of that is drawn.
func (t *take) wantsThrow() bool {
	return t.to == nil && t.at.IsEnd() && t.diagram.Has(viz.OfFrames)
}

func answers() event.Set {
	return event.SetOf(event.LoaderDefine, event.LoaderCached, event.LoaderMiss)
}

// visit takes one step, and reports whether more are wanted.
func (t *take) visit(e *event.Event, look func() *snapshot.Snapshot) bool {
	if t.to == nil && t.diagram.Has(viz.OfRequest) && answers().Has(e.Kind) {
		t.remember(e, look)
	}
	if e.Kind == event.Throw && t.wantsThrow() {
		if t.thrown, t.throws = nil, t.throws+1; t.throws <= maxThrowsSeen {
			t.thrown = look()
		}
	}
	begins := t.stop == nil && t.start.Step(e, look)
	if begins && t.to != nil {
		t.stop = t.to.Search(e.Step, t.sources.Markers())
	}
	t.done = begins && t.to == nil || t.stop != nil && t.stop.Step(e, look)
	if begins || t.done || t.stop != nil && t.diagram.Changes.Has(e.Kind) {
		t.shot(look())
	}
	return !t.done && t.failure == nil
}

// remember keeps a request for a moment at which none is under way. One that defined a class tells
// more than a later one that found it in a cache, and the program's class more than the JDK's.
func (t *take) remember(e *event.Event, look func() *snapshot.Snapshot) {
	const platform = 1
	worth := 0
	if e.Kind == event.LoaderDefine && e.Loader.ID > platform {
		worth = 2
	} else if e.Kind == event.LoaderDefine {
		worth = 1
	}
	if worth < t.worth || !t.Chooses(e.Class) {
		return
	}
	if request := viz.RequestFor(look(), e.Class); request != nil {
		t.request, t.worth = request, worth
	}
}

func (t *take) shot(s *snapshot.Snapshot) {
	if t.looks++; t.looks > maxRangeSteps {
		t.failure = fmt.Errorf("the range has more than %d steps that could change the diagram; choose a shorter one", maxRangeSteps)
		return
	}
	subject := viz.Subject{Snapshot: s, Request: cmp.Or(viz.RequestFor(s, t.Class), t.request)}
	switch err := t.keep(subject); {
	case err == nil:
		t.kept++
	case t.to != nil && !errors.Is(err, viz.ErrTooManyFrames):
		t.lack = err
	default:
		t.failure = err
	}
}

// finish deals with a run that has ended before the take has.
func (t *take) finish(last func() *snapshot.Snapshot) error {
	switch {
	case t.done || t.failure != nil:
	case t.stop == nil && !t.at.IsEnd():
		return fmt.Errorf("--at %w", t.start.Never())
	case t.stop != nil && !t.to.IsEnd():
		return fmt.Errorf("after --at, --to %w", t.stop.Never())
	case t.stop == nil:
		s := last()
		if t.thrown != nil && s.Ending != nil && s.Ending.Uncaught == t.thrown.Event.Exception {
			s = t.thrown
		}
		t.shot(s)
	default:
		if s := last(); s.Current() != nil || !t.diagram.Has(viz.OfFrames) { // an empty heap is no last frame
			t.shot(s)
		}
	}
	return nil
}

func (t *take) followProgram(ctx context.Context, a *App, o options.Options) error {
	run, err := t.watching.start(ctx, o, a.streams(false))
	if err != nil {
		return err
	}
	defer run.release()
	look := run.machine.Snapshot
	var last *snapshot.Snapshot
	kinds := t.begin(origin{run.program.Sources, run.program.JDK})
	if err := run.follow(ctx, kinds, func(e *event.Event) bool { return t.visit(e, look) }, func() { last = look() }); err != nil {
		return err
	}
	if !t.done && last == nil {
		if err := run.startFailure(true); err != nil {
			return err
		}
	}
	if run.cut && t.stop == nil && !t.at.IsEnd() {
		return fmt.Errorf("--at %s does not happen in the first %d steps; raise --max-steps", t.at, t.maxSteps)
	} else if run.cut && t.stop != nil && !t.to.IsEnd() {
		return fmt.Errorf("--to %s does not happen in the first %d steps; raise --max-steps", t.to, t.maxSteps)
	}
	err = t.finish(func() *snapshot.Snapshot {
		if last == nil {
			return look()
		}
		return last
	})
	if err == nil {
		run.warn(a, "diagram")
	}
	return err
}

func (t *take) followLesson(ctx context.Context, _ *App, o options.Options) error {
	l, player, err := openPlayer(ctx, t.lesson, o.JDK)
	if err != nil {
		return err
	}
	defer player.Close()
	var moment lessons.Moment
	if t.step != 0 {
		moment, err = player.Moment(ctx, int(t.step)-1)
	} else {
		moment, err = player.Find(ctx, l.Runs[0], t.at)
	}
	if err != nil {
		return err
	}
	from, err := lessonOrigin(l, o)
	if err != nil {
		return err
	}
	cursor, err := moment.Recording.NewCursor()
	if err != nil {
		return err
	}
	defer cursor.Close()
	t.at, _ = when.Parse(strconv.FormatInt(moment.Step, 10)) // a number is well-formed
	kinds := t.begin(from)
	if t.to == nil && !t.diagram.Has(viz.OfRequest) {
		s, err := cursor.Seek(ctx, moment.Step)
		if err == nil {
			t.shot(s)
		}
		return err
	}
	end, _ := when.Parse("end")
	if t.to != nil && moment.Recording.Progress().Ending == nil {
		for _, run := range l.Runs { // a recording is scanned only as far as it has come
			if _, err := player.Find(ctx, run, end); err != nil {
				return err
			}
		}
	}
	last := moment.Recording.Progress().Steps
	if err := cursor.Scan(ctx, 1, last, kinds, t.visit); err != nil || t.done || t.failure != nil {
		return err
	}
	s, err := cursor.Seek(ctx, last)
	if err != nil {
		return err
	}
	return t.finish(func() *snapshot.Snapshot { return s })
}
