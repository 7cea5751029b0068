// Package session is the window's behaviour, without Fyne: it carries out commands, and keeps the
// screen.State that they lead to.
//
// A Session belongs to the window's goroutine and never blocks it. Compiling, recording, seeking and
// layout happen on other goroutines, which post their results back. Start with Session.Do; then
// playback is one recording on show, and a move is the work of getting to another of its steps.
package session
