package draw

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// flow holds the slots of one frame that the event has just filled, each with the ID of the shape
// that the value came from, or "" if it came from outside the picture.
type flow struct {
	operands map[int]string // by position on the stack
	locals   map[int]string // by index
}

// flowInto works out where the values in a frame have come from. frames is the pen of the pile.
func flowInto(frames scene.Pen, s *snapshot.Snapshot, frame *snapshot.Frame) flow {
	e, f := &s.Event, flow{map[int]string{}, map[int]string{}}
	top := len(frame.Stack) - 1
	switch {
	case e.Kind == event.Insn && e.Site.Depth == frame.Depth:
		f.followInstruction(frames.In(frameName(frame.Site)), e, frame)
	case e.Kind == event.FramePush && e.Site.Depth == frame.Depth:
		// The arguments leave the caller's operand stack and become the first locals.
		var caller *snapshot.Frame
		if stack := s.Current().Frames; len(stack) > 1 {
			caller = &stack[1]
		}
		index := 0
		for i, argument := range e.Operands {
			if f.locals[index] = ""; caller != nil {
				f.locals[index] = frames.In(frameName(caller.Site)).ID(operandName(len(caller.Stack) + i))
			}
			index += slotsOf(argument)
		}
	case e.Kind == event.FramePop && e.Site.Depth == frame.Depth+1 && len(e.Results) > 0:
		f.operands[top] = frames.In(frameName(e.Site)).ID(operandName(0))
	case (e.Kind == event.Catch || e.Kind == event.Alloc) && e.Site.Depth == frame.Depth && top >= 0:
		if e.Kind == event.Catch || frame.Stack[top].Value == e.Results[0] {
			f.operands[top] = ""
		}
	}
	return f
}

func (f flow) followInstruction(frame scene.Pen, e *event.Event, state *snapshot.Frame) {
	in, err := classfile.Decode(state.Code.Code.Bytecode, e.Site.PC)
	if err != nil {
		return
	}
	first := len(state.Stack) - len(e.Results) // where the operands began, and the results begin
	switch {
	case in.Op == classfile.OpIinc:
		f.locals[in.Index] = ""
	case in.Op.IsLoad():
		f.operands[first] = frame.ID(localName(in.Index))
	case in.Op.IsStore():
		f.locals[in.Index] = frame.ID(operandName(first))
	case in.Op.IsInvoke() || in.Op.IsReturn() || in.Op == classfile.OpAthrow:
		for i := range e.Operands { // these are about to act, so their operands are still there
			f.operands[len(state.Stack)-1-i] = ""
		}
	case in.Op.IsShuffle():
		for i, from := range shuffled(in.Op, e.Results) {
			if from != i {
				f.operands[first+i] = frame.ID(operandName(first + from))
			}
		}
	case len(e.Results) > 0 && len(e.Operands) > 1:
		f.operands[first] = frame.ID(operandName(first + len(e.Operands) - 1)) // the operands merge
	case len(e.Results) > 0:
		f.operands[first] = ""
	}
}

// shuffled says which of the values that a dup or swap took has become each of its results.
// The opcode table says that of slots, of which a long or double has two.
func shuffled(op classfile.Opcode, results []event.Value) []int {
	var slots []int // where each result's first slot was
	next := 0
	for _, result := range results {
		slots, next = append(slots, op.Info().Shuffle[next]), next+slotsOf(result)
	}
	taken := slices.Compact(slices.Sorted(slices.Values(slots)))
	for i, slot := range slots {
		slots[i] = slices.Index(taken, slot)
	}
	return slots
}
