// Package vm is the Java virtual machine: threads, class initialization, exceptions, monitors and
// dynamic linking, around the executor of package interp and the classes of package loader.
//
// Three ideas explain most of it.
//
// Java never runs on the Go stack. Go code that cannot go on (it lacks a class, an initialization
// or heap space) returns an error that says so. raise then pushes a frame that removes the
// obstacle, and the operation is tried again. What takes several Java calls is written as a
// Native that goes on from step to step; see Call.
//
// Objects move only between instructions. Go code may hold a Ref until it returns, and no longer.
//
// All that changes is in guest memory or in the state struct, and all that comes from outside
// passes the host. So a Checkpoint is a copy of those two, and a run can be repeated exactly.
//
// Start with Machine.execute in run.go.
package vm
