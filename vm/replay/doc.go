// Package replay lets a run be looked at in any order. Going back is restore plus replay.
//
// A Recording runs the program once, at full speed, and keeps three things: the log of all that
// came from outside, checkpoints, and the rare events. A Cursor has a second VM, which reaches
// any step by restoring the checkpoint before it and running forward from the log.
//
// A recording can branch: Rewatch repeats it with more classes watched, Fork carries it on in the
// world as it is now, and WhatIf puts a question to a loader in a copy of it.
//
// Start with Record, then Cursor.Seek.
package replay
