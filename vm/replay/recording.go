package replay

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"jvmscope/vm"
	"jvmscope/vm/event"
	"jvmscope/vm/host"
	"jvmscope/vm/snapshot"
)

// MaxLandmarks limits the rare events that a recording keeps. The recording ends there.
const MaxLandmarks = 500_000

// Recording is one run of a program. It is safe for concurrent use.
type Recording struct {
	config    vm.Config
	log       *host.Log
	stop      context.CancelFunc
	done      chan struct{}
	closeOnce sync.Once

	mutex       sync.Mutex
	progress    Progress
	changed     chan struct{} // nil until someone asks
	checkpoints []checkpoint
	users       int // the recorder and the cursors; the last closes the library
}

// Progress is how far the recorder has come.
type Progress struct {
	Steps int64
	// Landmarks holds every event of a kind in event.Landmarks. It must not be changed.
	Landmarks []event.Event
	// Ending is nil while the program runs.
	Ending *snapshot.Ending
}

// Record starts the program, which runs on in the background.
func Record(config vm.Config) (*Recording, error) { return record(config, defaultSpacing) }

func record(config vm.Config, spacing uint64) (*Recording, error) {
	library, err := vm.OpenLibrary(config)
	if err != nil {
		return nil, err
	}
	logging := host.NewRecorder(config.Host, 0)
	config.Library, config.Host = library, logging
	machine, err := vm.New(config)
	if err != nil {
		library.Close()
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &Recording{config: config, log: logging.Log(), stop: stop, done: make(chan struct{}), users: 1}
	go (&recorder{Recording: r, machine: machine, logging: logging, schedule: schedule{spacing: spacing}}).run(ctx)
	return r, nil
}

// recorder is the part of a Recording that only its own goroutine touches.
type recorder struct {
	*Recording
	machine   *vm.Machine
	logging   *host.Recorder
	landmarks []event.Event
	schedule  schedule
}

func (r *recorder) run(ctx context.Context) {
	defer close(r.done)
	defer r.machine.Close()
	r.machine.Observe(ctx, vm.Observer{
		Kinds: event.Landmarks(),
		OnStep: func(e *event.Event) bool {
			r.landmarks = append(r.landmarks, e.Clone())
			return true
		},
		BetweenSlices: r.betweenSlices,
	})
	if ending := r.machine.Ending(); ending != nil && !r.log.Full() {
		r.publish(ending)
	} else {
		r.cutShort(ctx)
	}
}

// betweenSlices is the only place where progress is shown, as the log is then sure to hold all
// that a replay of those steps will ask.
func (r *recorder) betweenSlices() bool {
	if r.log.Full() {
		return false
	}
	if r.machine.HasBegun() && r.schedule.isDue(r.machine) {
		checkpoints := r.schedule.add(r.checkpoints, r.machine, r.logging.Index())
		r.mutex.Lock()
		r.checkpoints = checkpoints
		r.mutex.Unlock()
	}
	if r.machine.StepCount() != r.progress.Steps {
		r.publish(nil)
	}
	return len(r.landmarks) < MaxLandmarks
}

func (r *recorder) publish(ending *snapshot.Ending) {
	r.update(Progress{Steps: r.machine.StepCount(), Landmarks: slices.Clip(r.landmarks), Ending: ending})
}

// cutShort ends a recording, at what has been published, though the program has not ended.
func (r *recorder) cutShort(ctx context.Context) {
	progress := r.progress
	progress.Ending = &snapshot.Ending{Status: 1}
	switch {
	case ctx.Err() != nil:
		progress.Ending.Failure = "The program was stopped."
	case r.log.Full():
		progress.Ending.Failure = fmt.Sprintf("The recording is full: the program has read more than %d MB. Give it less input.", host.DefaultLogLimit>>20)
	default:
		progress.Ending.Failure = fmt.Sprintf("The recording is full: it holds %d outputs, exceptions and other landmarks. Let the program do less.", MaxLandmarks)
	}
	r.update(progress)
}

func (r *Recording) update(progress Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.progress = progress
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// Progress says how far the recorder has come.
func (r *Recording) Progress() Progress {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.progress
}

// Changed returns a channel that is closed when Progress next changes. Ask for it before reading
// Progress, so as to miss nothing.
func (r *Recording) Changed() <-chan struct{} {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.changed == nil {
		r.changed = make(chan struct{})
	}
	return r.changed
}

// Wait waits for the end of the program.
func (r *Recording) Wait(ctx context.Context) (Progress, error) {
	select {
	case <-r.done:
		return r.Progress(), nil
	case <-ctx.Done():
		return r.Progress(), ctx.Err()
	}
}

// Stop stops the program if it still runs. What has been recorded can still be replayed.
func (r *Recording) Stop() {
	r.stop()
	<-r.done
}

// Close stops the program. Cursors that are still open go on working.
func (r *Recording) Close() {
	r.Stop()
	r.closeOnce.Do(r.release)
}

func (r *Recording) release() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.users--; r.users == 0 {
		r.config.Library.Close()
	}
}
