// Package stage is the one Fyne widget that fills the window. It shows the screen of a state,
// animates from each screen to the next, and turns the pointer and the keys into commands.
//
// It paints only while something changes. Start with Stage.Update.
package stage
