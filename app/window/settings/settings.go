// Package settings is what the window remembers from one launch to the next.
package settings

// Settings is the whole of it.
type Settings struct {
	// Splits holds, by divider, the share of its area that the user has given a pane.
	Splits map[string]float64
}
