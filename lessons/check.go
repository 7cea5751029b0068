package lessons

import (
	"context"
	"errors"
	"slices"

	"jvmscope/loader/jdk"
	"jvmscope/vm/when"
)

// Check plays a lesson and holds all that it says against the VM: how its runs end, its steps,
// claims, pointers and answers, and its tasks' solutions. Contradictions come as an [*Error].
func Check(ctx context.Context, l *Lesson, j jdk.JDK, compiler Compiler) error {
	player, err := NewPlayer(ctx, l, j, compiler)
	if err != nil {
		return err
	}
	defer player.Close()
	c := &checker{player: player, compiler: compiler, report: report{origin: l.origin}}
	for _, run := range l.Runs {
		if err := c.run(ctx, run); err != nil {
			return err // with no recording, each step would only say the same
		}
	}
	for i := range l.Steps {
		if err := c.absorb(c.step(ctx, i), ""); err != nil {
			return err
		}
	}
	for _, task := range l.Tasks {
		if err := c.absorb(c.task(ctx, task), "with the solution of "+task.ID+": "); err != nil {
			return err
		}
	}
	return c.err()
}

type checker struct {
	report
	player   *Player
	compiler Compiler
}

// absorb keeps an error that is a mistake in the lesson, and returns any other.
func (c *checker) absorb(err error, context string) error {
	mistakes, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	for _, p := range mistakes.Problems {
		p.Message = context + p.Message
		c.problems = append(c.problems, p)
	}
	return nil
}

func (c *checker) run(ctx context.Context, run *Run) error {
	start, err := c.player.Find(ctx, run, nil)
	if err != nil {
		return err
	}
	if actual := start.take.outcome(); actual != run.Ends {
		c.add(manifestFile, run.line, `the run %q ends with %s, not %s; mend the program, or give the run "ends: %[2]s"`, run.ID, actual, run.Ends)
	}
	return nil
}

func (c *checker) step(ctx context.Context, i int) error {
	step := c.player.lesson.Steps[i]
	moment, err := c.player.Moment(ctx, i)
	if err != nil {
		return err
	}
	for _, claim := range step.Claims {
		if err := c.expect(ctx, moment, claim, "the claim %s is false here: %s; correct it, or move the step"); err != nil {
			return err
		}
	}
	for _, pointer := range step.Pointers {
		if err := c.expect(ctx, moment, Claim{pointer.Exists(), step.pointerLine}, "a pointer needs that %s, but here %s"); err != nil {
			return err
		}
	}
	if i == 0 || c.player.lesson.Steps[i-1].Prediction == nil {
		return nil
	}
	return c.prediction(ctx, moment, c.player.lesson.Steps[i-1].Prediction)
}

// expect reports a false claim in a message that takes the test and what was found.
func (c *checker) expect(ctx context.Context, m Moment, claim Claim, message string) error {
	verdict, err := c.player.Judge(ctx, m, claim.Test)
	if err == nil && !verdict.Holds {
		c.add(manifestFile, claim.line, message, claim.Test, verdict.Found)
	}
	return err
}

func (c *checker) prediction(ctx context.Context, revealed Moment, p *Prediction) error {
	var right []int
	var verdict when.Verdict
	for i, choice := range p.Choices {
		var err error
		if verdict, err = c.player.Judge(ctx, revealed, p.Ask.Equals(choice)); err != nil {
			return err
		}
		if verdict.Holds {
			right = append(right, i)
		}
	}
	switch {
	case !slices.Contains(right, p.Answer):
		c.add(manifestFile, p.line, "the answer %s is wrong: at the next step, %s; correct the answer", p.Choices[p.Answer], verdict.Found)
	case len(right) > 1:
		c.add(manifestFile, p.line, "the choices %s and %s are both right; remove one", p.Choices[right[0]], p.Choices[right[1]])
	}
	return nil
}

func (c *checker) task(ctx context.Context, task *Task) error {
	before, err := c.player.Done(ctx, task)
	if err != nil {
		return err
	}
	if before.Holds {
		c.add(manifestFile, task.line, "the goal of %q holds before anything is changed; make it say what must differ", task.ID)
	}
	solved, err := c.player.lesson.Solved(task)
	if err != nil {
		return err
	}
	player, err := NewPlayer(ctx, solved, c.player.jdk, c.compiler)
	if err != nil {
		return err
	}
	defer player.Close()
	after, err := player.Done(ctx, task)
	if err == nil && !after.Holds {
		c.add(manifestFile, task.line, "the solution of %q misses its goal: %s; correct one of the two", task.ID, after.Found)
	}
	return err
}
