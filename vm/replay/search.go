package replay

import (
	"context"
	"slices"

	"jvmscope/classfile"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/event"
	"jvmscope/vm/when"
)

// Sieve picks steps by a glimpse, which is many times faster than by their events.
type Sieve struct {
	Kinds event.Set
	Holds func(event.Kind, vm.Glimpse) bool // nil picks every step of those kinds
}

// Next finds the first step in a range that a sieve picks, or 0.
func (c *Cursor) Next(ctx context.Context, from, to int64, sieve Sieve) (found int64, err error) {
	err = c.sift(ctx, from, to, sieve, func(step int64) bool {
		found = step
		return false
	})
	return found, err
}

// Previous finds the last step in a range that a sieve picks, or 0.
func (c *Cursor) Previous(ctx context.Context, first, last int64, sieve Sieve) (found int64, err error) {
	for from, to := range when.Stretches(max(first, c.recording.first), last) {
		err = c.sift(ctx, from, to, sieve, func(step int64) bool {
			found = step
			return true
		})
		if found != 0 || err != nil {
			break
		}
	}
	return found, err
}

// sift tells goOn of the steps that a sieve picks. Only the last one is made into an event.
func (c *Cursor) sift(ctx context.Context, from, to int64, sieve Sieve, goOn func(step int64) bool) error {
	c.wants = func(kind event.Kind) bool {
		step := c.machine.StepCount()
		return step > to || (sieve.Holds == nil || sieve.Holds(kind, c.machine.Glimpse())) && !goOn(step)
	}
	defer func() { c.wants = nil }()
	return c.run(ctx, from, to, sieve.Kinds, func(*event.Event) bool { return false })
}

// Stride is a way of stepping. All keep to one thread, and work in both directions.
type Stride uint8

// The strides.
const (
	Line Stride = iota // to the start of a line, wherever that is
	Over               // to the start of a line, but not in a method that this one calls
	Out                // to the method's return or, going back, its call
	Call               // to any call or return
)

// Stride takes one stride from a step. It returns 0 if there is nowhere to go.
func (c *Cursor) Stride(ctx context.Context, step int64, stride Stride, backward bool) (int64, error) {
	if err := c.moveTo(ctx, step); err != nil {
		return 0, err
	}
	here, leaves := c.machine.Glimpse(), event.FramePop
	if backward {
		leaves = event.FramePush
	}
	kinds := [...]event.Set{
		Line: arrivals, Over: arrivals | event.SetOf(leaves),
		Out: event.SetOf(leaves), Call: event.SetOf(event.FramePush, event.FramePop),
	}[stride]
	lines := lineStarts{}
	sieve := Sieve{kinds | event.SetOf(event.ThreadEnd), func(kind event.Kind, g vm.Glimpse) bool {
		switch {
		case here.Method != nil && g.Thread != here.Thread:
			return false
		case kind == event.ThreadEnd:
			return here.Method != nil
		case (stride == Over || stride == Out) && g.Height > here.Height:
			return false
		}
		return !arrivals.Has(kind) || lines.at(kind, g) != 0
	}}
	if backward {
		return c.Previous(ctx, 1, step-1, sieve)
	}
	return c.Next(ctx, step+1, Onward, sieve)
}

// lineStarts holds for each method, by pc, the line that starts there (JVMS §4.7.12).
type lineStarts map[*loader.Method][]int

// noLine stands for the line of each instruction in a method that has no table of lines.
const noLine = -1

// arrivals are the kinds of step with which an instruction can begin.
const arrivals = vm.Preludes | 1<<event.Insn

// at is the line that starts with a step, or 0.
func (l lineStarts) at(kind event.Kind, g vm.Glimpse) int {
	if g.Method == nil || g.Method.Code == nil || g.Resumed || kind != event.Insn && reportsFirst(classfile.Opcode(g.Method.Code.Bytecode[g.PC])) {
		return 0
	}
	starts, known := l[g.Method]
	if !known {
		table := g.Method.Code.Lines()
		if starts = make([]int, len(g.Method.Code.Bytecode)); len(table) == 0 {
			starts = slices.Repeat([]int{noLine}, len(starts))
		}
		for _, entry := range table {
			if entry.PC < len(starts) {
				starts[entry.PC] = entry.Line
			}
		}
		l[g.Method] = starts
	}
	return starts[g.PC]
}

// reportsFirst tells the instructions whose own step comes before all that they cause.
func reportsFirst(op classfile.Opcode) bool {
	return op == classfile.OpAthrow || op.IsInvoke()
}

// Breakpoint is a line of a source file, which is named with its package: shop/Cart.java.
type Breakpoint struct {
	File string
	Line int
}

// AtBreakpoints picks the steps at which one of some lines starts. Compiled code has no such steps.
func AtBreakpoints(breakpoints map[Breakpoint]bool) Sieve {
	lines, files := lineStarts{}, map[*loader.Class]string{}
	return Sieve{arrivals, func(kind event.Kind, g vm.Glimpse) bool {
		line := lines.at(kind, g)
		if line <= 0 {
			return false
		}
		class := g.Method.Class
		file, known := files[class]
		if !known {
			if file = class.File.SourceFile; classfile.PackageOf(class.Name) != "" {
				file = classfile.PackageOf(class.Name) + "/" + file
			}
			file = classfile.ToText(file)
			files[class] = file
		}
		return breakpoints[Breakpoint{file, line}]
	}}
}

// Allocation finds the step that made an object or, if unwatched code did, the first step after that.
// The object must exist at step last.
func (c *Cursor) Allocation(ctx context.Context, serial uint32, last int64) (int64, error) {
	return c.bisect(ctx, last, func() bool { return c.machine.HasAllocated(serial) })
}

// StepAt finds the first step at or after a position, or else the last. It waits for the recorder to get there.
func (c *Cursor) StepAt(ctx context.Context, position event.Position) (int64, error) {
	for {
		changed, progress := c.recording.Changed(), c.recording.Progress()
		if progress.Tick > position.Tick || progress.Ending != nil {
			return c.bisect(ctx, progress.Steps, func() bool { return c.position.Compare(position) >= 0 })
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// bisect finds the first step up to last from which something holds of the VM.
func (c *Cursor) bisect(ctx context.Context, last int64, holds func() bool) (int64, error) {
	for first := c.recording.first; first < last; {
		middle := first + (last-first)/2
		if err := c.moveTo(ctx, middle); err != nil {
			return 0, err
		}
		if holds() {
			last = middle
		} else {
			first = middle + 1
		}
	}
	return last, nil
}

// Callee says what the instruction of a step is about to call, or that of the step which this one
// links or loads a class for. ok is false if that is no call.
func (c *Cursor) Callee(ctx context.Context, step int64) (callee vm.Callee, ok bool, err error) {
	if err := c.moveTo(ctx, step); err != nil {
		return callee, false, err
	}
	if here := c.machine.Glimpse(); event.Loading.Has(c.pausedKind) && here.Method != nil {
		step, err = c.Previous(ctx, 1, step, Sieve{event.SetOf(event.Insn), func(_ event.Kind, g vm.Glimpse) bool {
			return g.Thread == here.Thread && g.Height <= here.Height
		}})
		if err != nil || step == 0 {
			return callee, false, err
		}
		if err := c.moveTo(ctx, step); err != nil {
			return callee, false, err
		}
		if g := c.machine.Glimpse(); g.Height != here.Height || g.PC != here.PC {
			return callee, false, nil
		}
	}
	if c.pausedKind == event.Insn {
		callee, ok = c.machine.Callee()
	}
	return callee, ok, nil
}
