// Package window is jvmscope's window. It joins three parts, of which only the last knows Fyne:
//
//	session  what the user's commands do: opening, playing, the lesson
//	screen   the state as a scene, with its buttons and keys
//	stage    the widget that paints and animates that scene
//
// Package settings keeps what outlives the window. docs/window.md is the manual. Start with Run.
package window
