package jit

import (
	"slices"

	"jvmscope/classfile"
	"jvmscope/jit/ir"
	"jvmscope/jit/passes"
	"jvmscope/loader"
	"jvmscope/vm"
	"jvmscope/vm/event"
)

// onCallSites is the key in dependents, which no class has, for the code that counts on a CallSite.
const onCallSites = 0

func (j *JIT) depend(u *unit) {
	add := func(key int) {
		if list := j.dependents.Get(key); len(list) == 0 || list[len(list)-1] != u.code {
			j.dependents.Set(key, append(slices.Clip(list), u.code))
		}
	}
	for _, assumption := range u.assumptions {
		add(assumption.Class.ID)
	}
	if len(u.callSites) > 0 {
		add(onCallSites)
	}
}

// invalidateIf invalidates each dependent for which broken gives a reason.
func (j *JIT) invalidateIf(m *vm.Machine, key int, broken func(*unit) (reason string)) {
	list := j.dependents.Get(key)
	if len(list) == 0 {
		return
	}
	j.dependents.Set(key, slices.DeleteFunc(slices.Clone(list), func(id vm.CodeID) bool {
		u := j.units.Get(id)
		if u == nil {
			return true
		}
		reason := broken(u)
		if reason != "" {
			m.Invalidate(id)
			if j.retire(m, u, reason) {
				j.startOver(m, u)
			}
		}
		return reason != ""
	}))
}

// Created implements vm.Compiler.
func (j *JIT) Created(m *vm.Machine, class *loader.Class) {
	// Nobody asks for the subtypes of Object, which are all classes.
	for _, super := range append([]*loader.Class{class.Super}, class.Interfaces...) {
		if super != nil && super.Super != nil {
			j.subtypes.Set(super.ID, append(slices.Clip(j.subtypes.Get(super.ID)), class.ID))
		}
	}
	if class.Flags.Has(classfile.AccAbstract|classfile.AccInterface) || j.dependents.Len() == 0 {
		return
	}
	for _, super := range slices.AppendSeq(slices.Clip(class.AllInterfaces), class.Super.Lineage()) {
		j.invalidateIf(m, super.ID, func(u *unit) string {
			for _, assumed := range u.assumptions {
				if assumed.Class != super {
					continue
				}
				if selected, _ := class.Select(assumed.Method); selected != assumed.Target { // an error is a difference too
					return ir.ClassName(class) + " has its own " + assumed.Method.Name
				}
			}
			return ""
		})
	}
}

// Retargeted implements vm.Compiler.
func (j *JIT) Retargeted(m *vm.Machine, site vm.Ref) {
	j.invalidateIf(m, onCallSites, func(u *unit) string {
		if constants := m.ConstantsOf(u.code); slices.ContainsFunc(u.callSites, func(i int) bool { return constants[i] == site }) {
			return "a call site has a new target"
		}
		return ""
	})
}

// mostFutileDeopts is how often a method may deoptimize to no purpose before it stays interpreted.
const mostFutileDeopts = 50

// Deoptimized implements vm.Compiler.
func (j *JIT) Deoptimized(m *vm.Machine, d *vm.Deoptimization) {
	at := d.Safepoint.Frame
	m.ReportCompiler(event.JITDeopt, d.Compiled.Method, at.Method, at.PC, func(e *event.Event) {
		describe(e, d.Compiled)
		e.Reason, e.Rebuilt = string(d.Reason), d.Rebuilt
	})
	u, cause := j.units.Get(d.Code), trapAt(at.Method, at.PC, d.Reason)
	if u == nil || d.Reason == vm.Assumption {
		return
	}
	// If the compiler knew of this trap and still has not avoided it, it cannot.
	if since := j.traps.Get(cause); since == 0 {
		j.traps.Set(cause, j.compilations)
	} else if since < u.ID {
		j.edit(u.Method, func(state *methodState) { state.futileDeopts++ })
		if j.methods.Get(u.Method.ID).futileDeopts < mostFutileDeopts {
			return
		}
	}
	if j.retire(m, u, string(d.Reason)) {
		j.startOver(m, u)
	}
}

// Collected implements vm.Compiler.
func (j *JIT) Collected(m *vm.Machine, id vm.CodeID) {
	if u := j.units.Get(id); u != nil {
		j.retire(m, u, "a class or object in it has been collected")
		j.units.Delete(id)
		j.retired.Delete(id)
	}
}

// retire takes code out of use, and reports whether it still was in use.
func (j *JIT) retire(m *vm.Machine, u *unit, reason string) bool {
	if j.retired.Get(u.code) {
		return false
	}
	j.retired.Set(u.code, true)
	m.Retire(u.code)
	j.codeCacheUsed -= u.bytes()
	j.queue = slices.DeleteFunc(j.queue, func(queued *unit) bool { return queued == u })
	j.edit(u.Method, func(state *methodState) {
		if state.entry == u {
			state.entry = nil
			m.Counters(u.Method).CallLimit = 0
		}
		if state.queued == u {
			state.queued = nil
		}
		state.loops = slices.DeleteFunc(slices.Clone(state.loops), func(other *unit) bool { return other == u })
	})
	j.noteRetired(u, reason)
	j.printCompilation(m, u.Compiled, "made not entrant")
	report(m, event.JITInvalidate, u.Compiled, func(e *event.Event) { e.Reason = reason })
	return true
}

// startOver sends a method whose code has guessed wrong back to be profiled again. Quick code has
// only met something that it could not know yet, so its counts still stand.
func (j *JIT) startOver(m *vm.Machine, u *unit) {
	counters := m.Counters(u.Method)
	j.edit(u.Method, func(state *methodState) {
		if state.invalidations++; u.Tier == passes.Optimizing || j.eager {
			counters.Calls, counters.Loops, counters.CallLimit, counters.LoopLimit = 0, 0, 0, 0
			state.isProfiled, state.baseCalls, state.baseLoops = tierOf(state.entry) == passes.Profiling, 0, 0
		}
	})
}
