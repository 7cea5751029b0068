// Package stage is the one Fyne widget that fills the window. It shows the screen of a state,
// animates from each screen to the next, and turns the pointer and the keys into commands.
//
// It paints only while something changes, so an idle window does no work. Start with Stage.Update.
package stage
