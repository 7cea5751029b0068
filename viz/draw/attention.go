package draw

import (
	"strconv"
	"strings"

	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

// Attention is what the user has selected and opened. The zero Attention is for a figure.
type Attention struct {
	Selection
	Opened map[string]bool
	// Offer makes an area clickable, and reports whether the pointer is on it.
	Offer func(p scene.Pen, name string, r scene.Rect, click Click) bool
}

// Click is what clicking a shape asks for.
type Click struct {
	Wish   Wish
	Key    string
	Number int64
}

// Wish is a kind of Click.
type Wish uint8

// The wishes.
const (
	Select     Wish = iota // the Selection with this Key
	Unfold                 // or fold again, the thing with this Key
	Allocation             // go to that of the object with this Number
	WhatIf                 // ask the loader with this Number for a class
	StepInto               // the class that Key names
)

// Selection names what was last clicked. Fields that do not apply are zero.
type Selection struct {
	File string
	Line int
	// PC is an instruction of the frame that is shown or, with Proof, of that method.
	PC    int
	HasPC bool
	// Class is an ID. Pool is an index into its pool, and Proof counts its verified methods from 1.
	Class, Pool, Proof int
	Object             int // a serial
	Frame, Thread      int // a depth and an ID
	// Step, unless 0, is the only step at which all but the line is selected.
	Step int
}

type selectionPart struct {
	name  string
	value *int
}

func (s *Selection) parts() []selectionPart {
	return []selectionPart{
		{"class", &s.Class}, {"pool", &s.Pool}, {"proof", &s.Proof}, {"object", &s.Object},
		{"frame", &s.Frame}, {"thread", &s.Thread}, {"step", &s.Step},
	}
}

// Key spells the selection, as in line:Main.java:7/pc:12.
func (s *Selection) Key() string {
	var words []string
	if s.Line > 0 {
		words = append(words, "line:"+s.File+":"+strconv.Itoa(s.Line))
	}
	if s.HasPC {
		words = append(words, "pc:"+strconv.Itoa(s.PC))
	}
	for _, part := range s.parts() {
		if *part.value != 0 {
			words = append(words, part.name+":"+strconv.Itoa(*part.value))
		}
	}
	return strings.Join(words, "/")
}

// ParseSelection is the inverse of Key.
func ParseSelection(key string) (s Selection) {
	for word := range strings.SplitSeq(key, "/") {
		name, _, _ := strings.Cut(word, ":")
		colon := strings.LastIndexByte(word, ':')
		number, _ := strconv.Atoi(word[colon+1:]) // any other key selects nothing
		switch {
		case name == "line" && colon > len(name):
			s.File, s.Line = word[len(name)+1:colon], number
		case name == "pc":
			s.PC, s.HasPC = number, true
		}
		for _, part := range s.parts() {
			if part.name == name {
				*part.value = number
			}
		}
	}
	return s
}

// During is what remains of the selection at a snapshot's step.
func (s *Selection) During(now *snapshot.Snapshot) Selection {
	if s.Step != 0 && int64(s.Step) != now.Event.Step {
		return Selection{File: s.File, Line: s.Line}
	}
	return *s
}

func selecting(s Selection) Click { return Click{Wish: Select, Key: s.Key()} }

// ObjectKey names an object, both as a selection and as something to open.
func ObjectKey(serial uint32) string { return (&Selection{Object: int(serial)}).Key() }

func (a *Attention) offer(p scene.Pen, name string, r scene.Rect, click Click) (hovered bool) {
	return a.Offer != nil && a.Offer(p, name, r, click)
}

// band makes a row clickable, and shades it if it is selected or under the pointer.
func (a *Attention) band(p scene.Pen, r scene.Rect, click Click, selected bool) {
	if hovered := a.offer(p, "band", r, click); selected {
		p.Fill("band", r, 5, p.Colors.Accent.Wash)
	} else if hovered {
		p.Fill("band", r, 5, p.Colors.Well)
	}
}

// link draws clickable words that end at x, and returns where they start. A figure has none.
func (a *Attention) link(p scene.Pen, name string, x, y float64, text string, click Click) float64 {
	if a.Offer == nil {
		return x
	}
	label := scene.Sans(12.5, p.Colors.Accent.Ink)
	width := p.Width(text, label) + 14
	button := scene.Shape{Rect: scene.R(x-width, y-10, width, 20), Radius: 6, Fill: p.Colors.Accent.Wash, Text: text, Font: label.Font, Ink: label.Ink}
	if a.offer(p, name, button.Rect, click) {
		button.Fill, button.Ink = label.Ink, p.Colors.Paper
	}
	p.Add(name, button)
	return button.Rect.X
}

// opener draws the chevron that opens something, or folds it again.
func (a *Attention) opener(p scene.Pen, at scene.Point, key string) {
	if a.Offer == nil {
		return
	}
	area := scene.Around(at, 20, 20)
	if a.offer(p, "opener", area, Click{Wish: Unfold, Key: key}) {
		p.Fill("opener", area, 5, p.Colors.Rule)
	}
	points := []scene.Point{at.Add(scene.Pt(-2, -4)), at.Add(scene.Pt(2, 0)), at.Add(scene.Pt(-2, 4))}
	if a.Opened[key] {
		points = []scene.Point{at.Add(scene.Pt(4, -2)), at.Add(scene.Pt(0, 2)), at.Add(scene.Pt(-4, -2))}
	}
	p.Stroke("chevron", p.Colors.Muted, 1.6, points...)
}

// ShownThread is the selected thread, else the current one, else the first that waits for a lock. It may be nil.
func (s *Selection) ShownThread(now *snapshot.Snapshot) *snapshot.Thread {
	if thread := now.Thread(s.Thread); thread != nil && s.Thread != 0 {
		return thread
	}
	if thread := now.Current(); thread != nil || len(now.Threads) == 0 {
		return thread
	}
	for i, thread := range now.Threads {
		if thread.Waits != nil && thread.Waits.Kind == snapshot.ForLock {
			return &now.Threads[i]
		}
	}
	return &now.Threads[0]
}

// ShownFrame is the selected frame, else the shown thread's innermost one that runs watched bytecode, or nil.
func (s *Selection) ShownFrame(now *snapshot.Snapshot) *snapshot.Frame {
	if thread := s.ShownThread(now); thread != nil {
		for i := range thread.Frames {
			if f := &thread.Frames[i]; hasBytecode(f) && (f.Depth == s.Frame || s.Frame == 0 && f.Watched) {
				return f
			}
		}
	}
	return nil
}

// WatchedFrame is the frame that is shown while nothing is selected.
func WatchedFrame(s *snapshot.Snapshot) *snapshot.Frame { return new(Selection).ShownFrame(s) }

func hasBytecode(f *snapshot.Frame) bool { return f.Code != nil && f.Code.Code != nil }
