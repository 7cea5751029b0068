// Package snapshot describes a paused VM as plain immutable values. It is all that the views and
// lessons ever see of a run, so they can neither disturb the VM nor race with it.
//
// Start with Snapshot.
package snapshot
