package replay

import (
	"context"
	"errors"

	"jvmscope/vm"
	"jvmscope/vm/event"
	"jvmscope/vm/host"
)

// Rewatch records the same run again, with other classes watched besides the program's own. Its
// steps have other numbers but the same positions. If the program still runs, this recording is
// stopped, and the new one takes over its world.
func (r *Recording) Rewatch(globs []string) (*Recording, error) {
	stopped := r.Progress().Stopped
	r.Stop()
	config := r.config
	config.Watch = globs
	config.Host = host.Handover{Player: host.NewPlayer(r.log, 0), Until: r.log.Len(), Then: r.world}
	again := r.branch(config, r.world)
	if stopped || r.log.Full() {
		again.lastTick = r.Progress().Tick
	}
	return again.begin()
}

// Fork records a run that repeats this one up to a step, and from there on lives in another world.
// So it reads files as they are now, however far this recording had run ahead.
func (c *Cursor) Fork(ctx context.Context, step int64, world host.Host) (*Recording, error) {
	if err := c.moveTo(ctx, step); err != nil {
		return nil, err
	}
	r := c.recording
	config, resumed := r.config, host.NewResumed(world, c.situation.Clone())
	config.Host = host.Handover{Player: host.NewPlayer(r.log, 0), Until: c.player.Index(), Then: resumed}
	return r.branch(config, resumed).begin()
}

// WhatIf records how a loader would answer a request for a class, in a copy of the run at a step.
// A request that is under way there is finished first. The copy reads the world but leaves it as it
// is, and has let go of it on return.
func (c *Cursor) WhatIf(ctx context.Context, step int64, world host.Host, question vm.Inquiry) (*Recording, error) {
	if progress := c.recording.Progress(); progress.Ending != nil && !progress.Stopped {
		step = min(step, progress.Steps-1) // after its last step there is no VM left to ask
	}
	if err := c.moveTo(ctx, step); err != nil {
		return nil, err
	}
	resumed := host.NewResumed(host.Untouched{Inner: world}, c.situation.Clone())
	defer resumed.Close()
	start, err := c.inquire(ctx, resumed, question)
	if err != nil {
		return nil, err
	}
	config := c.recording.config
	config.Host = resumed
	copied := c.recording.branch(config, nil)
	copied.origin, copied.first = &start, start.Steps+1
	recording, err := copied.begin()
	if err != nil {
		return nil, err
	}
	if _, err := recording.Wait(ctx); err != nil {
		recording.Close()
		return nil, err
	}
	return recording, nil
}

// inquire takes the cursor's VM off the recording, and so uses it up.
func (c *Cursor) inquire(ctx context.Context, world host.Host, question vm.Inquiry) (checkpoint, error) {
	c.inner = world
	defer func() {
		c.dropMachine()
		c.inner, c.nearby = c.player, nil
	}()
	c.machine.Report(event.All, 0)
	for ctx.Err() == nil {
		c.machine.EndSliceBy(c.machine.Tick() + 1) // the nearest place at which a thread can stop
		e, isRunning := c.resume()
		if !isRunning {
			return checkpoint{}, errors.New("the program ends before a loader can be asked")
		}
		if e == nil && !c.machine.IsLoading() {
			if err := c.machine.Inquire(question); err != nil {
				return checkpoint{}, err
			}
			return checkpoint{Checkpoint: c.machine.Checkpoint(nil), testimony: c.clone()}, nil
		}
	}
	return checkpoint{}, ctx.Err()
}
