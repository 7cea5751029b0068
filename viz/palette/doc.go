// Package palette names the colours of every picture, in a light and a dark version.
//
// The hues follow Okabe and Ito's colour-blind safe set, darkened or lightened until text in them
// has a contrast of 4.5 to 1. Colour is never the only cue: whatever has one also has a name or a mark.
package palette
