package lessons

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"jvmscope/loader/jdk"
	"jvmscope/vm/replay"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

// Player finds the moments of a lesson's steps in recordings of its runs. It records a run when it
// is first needed. It is safe for concurrent use.
type Player struct {
	lesson *Lesson
	jdk    jdk.JDK

	mutex   sync.Mutex
	takes   map[*Run]*take
	reached []reached // for the first steps, as far as they have been looked for
	closed  bool
}

// reached is where a step is, or why it is nowhere.
type reached struct {
	moment Moment
	err    error
}

// Moment is a step of one of the player's recordings.
type Moment struct {
	Recording *replay.Recording
	Step      int64
	take      *take
}

// NewPlayer builds the lesson if need be.
func NewPlayer(ctx context.Context, l *Lesson, j jdk.JDK, compiler Compiler) (*Player, error) {
	built, err := l.Build(ctx, compiler)
	if err != nil {
		return nil, err
	}
	return &Player{lesson: built, jdk: j, takes: map[*Run]*take{}}, nil
}

// Close ends the recordings and removes their scratch folders.
func (p *Player) Close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var err error
	for _, t := range p.takes {
		err = errors.Join(err, t.close())
	}
	p.takes, p.reached, p.closed = nil, nil, true
	return err
}

// Moment finds a step, given its index. If the program never gets there, the error is an [*Error],
// and the later steps can still be found.
func (p *Player) Moment(ctx context.Context, step int) (Moment, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if step < 0 || step >= len(p.lesson.Steps) {
		return Moment{}, fmt.Errorf("the lesson has no step %d; its steps are 1 to %d", step+1, len(p.lesson.Steps))
	}
	for len(p.reached) <= step {
		next := p.lesson.Steps[len(p.reached)]
		t, err := p.take(ctx, next.Run)
		if err != nil {
			return Moment{}, err
		}
		moment, err := t.find(ctx, next.At, t.latest)
		switch {
		case errors.Is(err, when.ErrNever):
			err = p.unreachable(next, t, err)
		case err != nil:
			return Moment{}, err
		default:
			t.latest = moment.Step
		}
		p.reached = append(p.reached, reached{moment, err})
	}
	return p.reached[step].moment, p.reached[step].err
}

func (p *Player) unreachable(step *Step, t *take, never error) error {
	if t.latest == 0 {
		return p.lesson.problem(manifestFile, step.atLine, "%v", never)
	}
	return p.lesson.problem(manifestFile, step.atLine, "after the step before it, %v", never)
}

// Find looks for any condition, from the start of a run.
func (p *Player) Find(ctx context.Context, run *Run, c *when.Condition) (Moment, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t, err := p.take(ctx, run)
	if err != nil {
		return Moment{}, err
	}
	return t.find(ctx, c, 0)
}

// Look returns the VM's state at one of the player's moments.
func (p *Player) Look(ctx context.Context, m Moment) (*snapshot.Snapshot, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return nil, errClosed
	}
	return m.take.timeline.Cursor.Seek(ctx, m.Step)
}

// Judge says whether a test holds at one of the player's moments.
func (p *Player) Judge(ctx context.Context, m Moment, test *when.Test) (when.Verdict, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return when.Verdict{}, errClosed
	}
	return m.take.timeline.Judge(ctx, test, m.Step)
}

// Done says whether the player's program meets a task's goal, and if not, what it does instead.
func (p *Player) Done(ctx context.Context, task *Task) (when.Verdict, error) {
	moment, err := p.Find(ctx, task.Run, task.At)
	if errors.Is(err, when.ErrNever) {
		return when.Verdict{Found: err.Error()}, nil
	} else if err != nil {
		return when.Verdict{}, err
	}
	for _, goal := range task.Goal {
		if verdict, err := p.Judge(ctx, moment, goal.Test); err != nil || !verdict.Holds {
			return when.Verdict{Found: fmt.Sprintf("%s does not hold: %s", goal.Test, verdict.Found)}, err
		}
	}
	return when.Verdict{Holds: true}, nil
}

var errClosed = errors.New("the lesson has been closed")
