package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"jvmscope/viz"
	"jvmscope/vm/event"
	"jvmscope/vm/options"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

type exporting struct {
	watching
	diagram, path string
	at            *when.Condition
	lesson        string
	step          int64
}

func (x *exporting) flags() []options.Flag {
	return append([]options.Flag{
		options.StringFlag(&x.path, "-o", "FILE", "where to write; the extension chooses the format"),
		newFlag("--at", "WHEN", "the moment, as in 'class.init class=Main' (default: end)", func(value string) (err error) {
			x.at, err = when.Parse(value)
			return err
		}),
		options.StringFlag(&x.lesson, "--lesson", "NAME", "draw the program of a lesson, in place of PROGRAM"),
		countFlag(&x.step, "--step", "with --lesson: the moment of the lesson's Nth step"),
	}, x.watching.flags()...)
}

func (a *App) export(args []string) error {
	x := &exporting{}
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		x.diagram, args = args[0], args[1:]
	}
	o, err := options.Parse(args, x.flags()...)
	if err != nil {
		return usageError{err}
	}
	if o.Help {
		return a.help("export", programHelp+"\n"+diagramsHelp()+"\n"+options.Help(x.flags()...))
	}
	if err := x.check(o); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	return writeWhole(x.path, func(out io.Writer) error {
		look := x.programMoment
		if x.lesson != "" {
			look = x.lessonMoment
		}
		state, err := look(ctx, a, o)
		if err != nil {
			return err
		}
		figure, err := viz.Render(x.diagram, x.path, state)
		if err == nil {
			_, err = out.Write(figure)
		}
		return err
	})
}

// check refuses what cannot work before the program runs, and settles the default moment.
func (x *exporting) check(o options.Options) error {
	switch {
	case x.diagram == "":
		return usagef("name a diagram first, as in \"jvmscope export loaders -o tree.svg Main\"\n%s", strings.TrimSpace(diagramsHelp()))
	case x.path == "":
		return usagef(`name the file to write before the program, as in "jvmscope export %s -o %[1]s.svg Main"`, x.diagram)
	case x.step != 0 && (x.lesson == "" || x.at != nil):
		return usagef("--step goes with --lesson, in place of --at; for a step of a program, write --at %d", x.step)
	case x.lesson != "" && (o.Mode != options.NoProgram || o.HasSeed || len(o.VMArguments) > 0 || x.maxSteps != 0 || x.globs != nil):
		return usagef("a lesson brings its own program, options and seed; leave those out, or leave out --lesson")
	case x.at == nil:
		x.at, _ = when.Parse("end") // it is well-formed
	}
	if err := viz.Check(x.diagram, x.path); err != nil {
		return usageError{err}
	}
	return nil
}

func (x *exporting) programMoment(ctx context.Context, a *App, o options.Options) (*snapshot.Snapshot, error) {
	run, err := x.start(ctx, o, a.streams(false))
	if err != nil {
		return nil, err
	}
	defer run.release()
	search := x.at.Search(0, run.program.Sources.Markers())
	var state *snapshot.Snapshot
	err = run.follow(ctx, search.Kinds(), func(e *event.Event) bool {
		if search.Step(e, run.machine.Snapshot) {
			state = run.machine.Snapshot()
		}
		return state == nil
	}, func() { state = run.machine.Snapshot() })
	if err != nil {
		return nil, err
	}
	if state == nil {
		if err := run.startFailure(true); err != nil {
			return nil, err
		}
	}
	switch {
	case x.at.IsEnd() && state == nil:
		state = run.machine.Snapshot()
	case x.at.IsEnd():
	case run.cut:
		return nil, fmt.Errorf("--at %s does not happen in the first %d steps; raise --max-steps", x.at, x.maxSteps)
	case state == nil:
		return nil, fmt.Errorf("--at %w", search.Never())
	}
	run.warn(a, "diagram")
	return state, nil
}

func (x *exporting) lessonMoment(ctx context.Context, _ *App, o options.Options) (*snapshot.Snapshot, error) {
	l, player, err := openPlayer(ctx, x.lesson, o.JDK)
	if err != nil {
		return nil, err
	}
	defer player.Close()
	moment, err := player.Find(ctx, l.Runs[0], x.at)
	if x.step != 0 {
		moment, err = player.Moment(ctx, int(x.step)-1)
	}
	if err != nil {
		return nil, err
	}
	return player.Look(ctx, moment)
}

func diagramsHelp() string {
	text := "Diagrams:\n"
	for _, d := range viz.Diagrams() {
		text += fmt.Sprintf("  %-12s%s (%s)\n", d.Name, d.Summary, strings.Join(d.Formats, " "))
	}
	return text
}
