package ir

import (
	"iter"
	"slices"

	"jvmscope/loader"
	"jvmscope/vm"
)

// State is one interpreter frame, in terms of Values. Several may share a Caller.
type State struct {
	Position
	Resume vm.Resume
	// A dead local and the second half of a long or double are nil.
	Locals, Stack []*Value
	Monitor       *Value   // of a synchronized method
	Locks         []*Value // of the synchronized statements around
	Caller        *State
	// Objects gives, in the innermost State only, the fields of each Virtual in any of them.
	Objects []Object
}

// Object is a removed object as it stands at one State.
type Object struct {
	Allocation *Value
	// Values holds the elements of an array, or else the value of each of Fields.
	Values []*Value
	Fields []*loader.Field
}

// Uses yields the place of each Value in the State and its callers.
func (s *State) Uses() iter.Seq[**Value] {
	return func(yield func(**Value) bool) {
		all := func(values []*Value) bool {
			for i := range values {
				if values[i] != nil && !yield(&values[i]) {
					return false
				}
			}
			return true
		}
		for state := s; state != nil; state = state.Caller {
			if !all(state.Locals) || !all(state.Stack) || !all(state.Locks) || state.Monitor != nil && !yield(&state.Monitor) {
				return
			}
			for _, object := range state.Objects {
				if !all(object.Values) {
					return
				}
			}
		}
	}
}

// Clone copies the State, but shares its callers.
func (s *State) Clone() *State {
	c := *s
	c.Locals, c.Stack, c.Locks, c.Objects = slices.Clone(s.Locals), slices.Clone(s.Stack), slices.Clone(s.Locks), slices.Clone(s.Objects)
	for i := range c.Objects {
		c.Objects[i].Values = slices.Clone(c.Objects[i].Values)
	}
	return &c
}

// Uses yields the place of each Value that v needs: its arguments, and those of its State.
func (v *Value) Uses() iter.Seq[**Value] {
	return func(yield func(**Value) bool) {
		for i := range v.Args {
			if !yield(&v.Args[i]) {
				return
			}
		}
		v.State.Uses()(yield)
	}
}
