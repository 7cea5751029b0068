package lower

import (
	"jvmscope/jit/ir"
	"jvmscope/vm"
	"jvmscope/vm/interp"
)

// safepoint describes the frame at an instruction; nil if it has no State.
func (e *emitter) safepoint(in *instruction) *vm.Safepoint {
	v := in.checked
	if v == nil {
		return nil
	}
	at := &vm.Safepoint{
		Frame: e.frameState(v.State), Refs: make([]uint16, len(in.refs)),
		Speculates: v.Speculates, Reason: v.Reason,
	}
	for i, h := range in.refs {
		at.Refs[i] = e.slotOf(h)
	}
	for _, object := range v.State.Objects {
		e.mention(object.Allocation.Class)
		at.Objects = append(at.Objects, vm.VirtualObject{
			ID: uint64(object.Allocation.ID), Class: object.Allocation.Class, Fields: object.Fields, Values: e.places(object.Values),
		})
	}
	if v.Call != nil {
		at.Callee, at.Named = v.Call.Method, v.Call.Named
	}
	at.Landings = make([]vm.Landing, len(v.Catches))
	for i, handler := range v.Catches {
		pad := v.Block.Succs[1+i]
		caught := e.blocks[pad.Index].instructions[0].result
		at.Landings[i] = vm.Landing{Depth: handler.Scope.Depth, Handler: handler.Index, Slot: e.slot(caught)}
		e.landings = append(e.landings, pendingLanding{&at.Landings[i], pad})
	}

	size := interp.LayoutOf(v.State.Scope.Method.Method).Size
	for caller := v.State.Caller; caller != nil; caller = caller.Caller {
		size += interp.LayoutOf(caller.Scope.Method.Method).Stack + len(caller.Stack)
	}
	e.deoptimizedSize = max(e.deoptimizedSize, size)
	return at
}

// frameState is made once for each State, since a Value never changes its slot.
func (e *emitter) frameState(state *ir.State) *vm.FrameState {
	if state == nil || e.frames[state] != nil {
		return e.frames[state]
	}
	e.mention(state.Scope.Method.Class)
	frame := &vm.FrameState{
		Method: state.Scope.Method, PC: state.PC, Resume: state.Resume, Caller: e.frameState(state.Caller),
		Locals: e.places(state.Locals), Stack: e.places(state.Stack), Monitor: e.place(state.Monitor),
	}
	if state.Monitor != nil && state.Monitor.Root().LocksElided {
		frame.Elided = append(frame.Elided, frame.Monitor)
	}
	for _, object := range state.Locks {
		if object.Root().LocksElided {
			frame.Elided = append(frame.Elided, e.place(object))
		}
	}
	e.frames[state] = frame
	return frame
}

func (e *emitter) places(values []*ir.Value) []vm.Place {
	places := make([]vm.Place, len(values))
	for i, v := range values {
		places[i] = e.place(v)
	}
	return places
}

func (e *emitter) place(v *ir.Value) vm.Place {
	switch v = v.Root(); {
	case v == nil:
		return vm.Place{}
	case v.Op == ir.Virtual:
		return vm.Place{Kind: vm.Virtual, Bits: uint64(v.ID)}
	case v.Op != ir.Const:
		return vm.Place{Kind: vm.InSlot, Bits: uint64(e.slot(v))}
	case v.Type == ir.Ref && v.Bits != 0:
		return vm.Place{Kind: vm.InConstants, Bits: uint64(e.constant(vm.Ref(v.Bits)))}
	default:
		return vm.Place{Kind: vm.Literal, Bits: v.Bits}
	}
}
