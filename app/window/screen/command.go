package screen

import (
	"slices"

	"jvmscope/assets"
)

// Action is something that the user can ask for.
type Action uint8

// The actions. Those that need a number say so.
const (
	None Action = iota
	Open
	OpenFolder
	Close
	Retry
	Choose // the lesson or answer with this index
	Play
	StepForward
	StepBack
	NextLandmark
	PreviousLandmark
	First
	Last
	Seek // this step
	Faster
	Slower
	Show // this View
	Follow
	Next
	Back
	Theme
	Help
	Dismiss
	Select     // this Text, or nothing if it is selected already
	Unfold     // this Text, or fold it again
	Tab        // the pane of this Text turns to this tab
	GoTo       // this step
	Allocation // go to that of the object with this serial
	WhatIf     // ask the loader with this ID for a class
	StepInto   // watch the JDK class of this Text too
	Resize     // the divider of this Text
)

// Command is an action with its number.
type Command struct {
	Action Action
	Number int64
	Text   string
}

// binding gives an action its keys: characters as typed, and other keys by Fyne's names.
type binding struct {
	command Command
	keys    []string
	label   string // the keys as the help shows them
	name    string // under "action." in the catalogue
}

func bindings() []binding {
	return []binding{
		{Command{Action: Play}, []string{"Space"}, "Space", "play"},
		{Command{Action: StepForward}, []string{"Right"}, "→", "stepForward"},
		{Command{Action: StepBack}, []string{"Left"}, "←", "stepBack"},
		{Command{Action: NextLandmark}, []string{"Down"}, "↓", "nextLandmark"},
		{Command{Action: PreviousLandmark}, []string{"Up"}, "↑", "previousLandmark"},
		{Command{Action: First}, []string{"Home"}, "Home", "first"},
		{Command{Action: Last}, []string{"End"}, "End", "last"},
		{Command{Action: Faster}, []string{"+", "="}, "+", "faster"},
		{Command{Action: Slower}, []string{"-"}, "−", "slower"},
		{Command{Action: Theme}, []string{"d"}, "D", "theme"},
		{Command{Action: Next}, []string{"Return", "KP_Enter", "Next"}, "Enter  PgDn", "next"},
		{Command{Action: Back}, []string{"BackSpace", "Prior"}, "Bksp  PgUp", "back"},
		{Command{Action: Choose}, nil, "1 … 9", "choose"},
		{Command{Action: Show, Number: int64(Loading)}, []string{"l"}, "L", "loading"},
		{Command{Action: Show, Number: int64(Execution)}, []string{"e"}, "E", "execution"},
		{Command{Action: Follow}, []string{"f"}, "F", "follow"},
		{Command{Action: Open}, []string{"o"}, "O", "open"},
		{Command{Action: Retry}, []string{"r"}, "R", "retry"},
		{Command{Action: Close}, []string{"s"}, "S", "close"},
		{Command{Action: Help}, []string{"?", "F1"}, "?  F1", "help"},
	}
}

// describe names a command and its key.
func describe(words *assets.Catalogue, command Command) string {
	for _, b := range bindings() {
		if b.command == command {
			return words.Say("transport.hint", "action", words.Say("action."+b.name), "key", b.label)
		}
	}
	return ""
}

// CommandFor is what a key asks for, which may be None.
func CommandFor(key string) Command {
	switch {
	case key == "Escape":
		return Command{Action: Dismiss}
	case len(key) == 1 && "1" <= key && key <= "9":
		return Command{Action: Choose, Number: int64(key[0] - '1')}
	}
	for _, b := range bindings() {
		if slices.Contains(b.keys, key) {
			return b.command
		}
	}
	return Command{}
}
