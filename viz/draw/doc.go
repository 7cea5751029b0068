// Package draw turns a snapshot of the VM into shapes, one file for each picture: the loader tree
// and a request's way through it, the lifecycle lanes, the stack, the objects, and the listings of
// source, bytecode and output.
//
// Each picture is a function of a pen, a rectangle and the snapshot. It names its shapes after what
// they stand for (loader 2, the frame at depth 3), which is what lets package scene animate them.
// Start with lanes.go.
package draw
