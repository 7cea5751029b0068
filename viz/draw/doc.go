// Package draw turns a snapshot of the VM into shapes, one file for each picture: the loader tree
// and a request's way through it, the lifecycle lanes, a class's checks, pool and metadata, the
// stack, the threads, the objects, a collection, and the listings of source and bytecode.
//
// Each picture is a function of a pen, a rectangle and the snapshot. It names its shapes after what
// they stand for (loader 2, the frame at depth 3), which is what lets package scene animate them.
// An Attention says what is selected and opened, and learns what can be clicked.
//
// Start with lanes.go.
package draw
