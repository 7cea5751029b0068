package draw

import (
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const (
	cardGap      = 5.0
	callHeight   = 52.0
	sliverHeight = 26.0
)

// card is a frame together with the library frames that are folded into it.
type card struct {
	frame  *snapshot.Frame // nil for the frames below those that the snapshot holds
	loader int             // whose colour it has
	folded int
	height float64
	open   bool // it shows its slots
}

func (c card) library() bool { return c.frame == nil || !c.frame.Watched && c.frame.Call == nil }

// cards lists a thread's stack, innermost first. A run of library frames folds into its outermost
// one, which is the method that the user's code or the VM called.
func cards(s *snapshot.Snapshot) []card {
	thread := s.Current()
	var list []card
	folded := 0
	for i := range thread.Frames {
		frame := &thread.Frames[i]
		calledByLibrary := i+1 < len(thread.Frames) && !thread.Frames[i+1].Watched
		if !frame.Watched && frame.Call == nil && calledByLibrary {
			folded++
			continue
		}
		list, folded = append(list, card{frame: frame, loader: actingLoader(s, thread.Frames[i:]), folded: folded, height: sliverHeight}), 0
	}
	if hidden := thread.Depth - len(thread.Frames); hidden > 0 {
		list = append(list, card{folded: hidden, height: sliverHeight})
	}
	return list
}

// actingLoader is the loader that the first of frames is a method of, or else its class's loader.
func actingLoader(s *snapshot.Snapshot, frames []snapshot.Frame) int {
	for i, frame := range frames {
		if frame.Call != nil && (i == 0 || s.Loaders[frame.Call.Loader].Type == frames[0].Class) {
			return frame.Call.Loader
		}
	}
	return frames[0].Loader
}

func pileHeight(list []card) float64 {
	height := cardGap
	for _, c := range list {
		height += c.height + cardGap
	}
	return height
}

// pile stacks cards on the bottom of r, and scrolls to keep the top one in sight.
func pile(p scene.Pen, r scene.Rect, list []card, draw func(p scene.Pen, box scene.Rect, i int)) {
	height := max(pileHeight(list), r.H)
	p = p.Scroll("pile", r, height, scene.R(0, 0, r.W, 1))
	y := height - cardGap
	for i, c := range slices.Backward(list) {
		box := scene.R(pad-2, y-c.height, r.W-2*(pad-2), c.height)
		y -= c.height + cardGap
		if !p.Near(box) {
			continue
		}
		if c.frame == nil {
			p.TextCentred("below", box.Centre(), p.Words.Count("stack.below", c.folded), scene.Sans(12.5, p.Colors.Muted))
			continue
		}
		// A frame's slots move with its box, and a new frame with its caller's.
		pen := p.In(frameName(c.frame.Site))
		anchors := []string{pen.ID("box")}
		if i+1 < len(list) && list[i+1].frame != nil {
			anchors = append(anchors, p.In(frameName(list[i+1].frame.Site)).ID("box"))
		}
		pen = pen.Moving(scene.Motion{Slide: scene.Pt(0, -40), Anchors: anchors})
		if c.library() {
			drawLibraryCard(pen, box, c)
		} else {
			draw(pen, box, i)
		}
	}
}

// frameName identifies a frame while it lives.
func frameName(site event.Site) string { return "frame" + strconv.Itoa(site.Depth) + " " + site.Method }

func drawLibraryCard(p scene.Pen, box scene.Rect, c card) {
	p.Fill("box", box, 7, p.Colors.Well)
	small, code, y := scene.Sans(12, p.Colors.Muted), scene.Mono(12.5, p.Colors.Muted), box.Centre().Y
	room := p.TextRight("folded", box.Right()-10, y, p.Words.Count("stack.library", c.folded+1), small) - box.X - 18
	title := caption.Method(c.frame.Site)
	if p.Width(title, code) > room {
		title = p.Fit(c.frame.Method, code, room)
	}
	p.Text("title", box.X+10, y, title, code)
}

// drawCard draws a frame's outline in its loader's colour.
func drawCard(p scene.Pen, box scene.Rect, c card, top, washed bool) {
	tone := p.Colors.Loader(c.loader)
	outline := scene.Shape{Rect: box, Radius: 8, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 1.25}
	if top {
		outline.Stroke, outline.Width = tone.Ink, 2
		if washed {
			outline.Fill = tone.Wash
		}
	}
	p.Add("box", outline)
	p.Fill("stripe", scene.R(box.X+6, box.Y+8, 4, box.H-16), 2, tone.Ink)
}

// frameTitle names a loader's frame after the loader object, since all of them run the same few methods.
func frameTitle(s *snapshot.Snapshot, frame *snapshot.Frame) string {
	if frame.Call != nil {
		return loaderName(s, frame.Call.Loader) + "." + frame.Method
	}
	return caption.Method(frame.Site)
}

// callCards gives each card two lines, and the top one its locals. The lowest shrink if room is short.
func callCards(s *snapshot.Snapshot, room float64) []card {
	list := cards(s)
	for i := range list {
		if !list[i].library() {
			list[i].height = callHeight
		}
	}
	if top := &list[0]; top.frame.Watched && len(namedLocals(top.frame)) > 0 {
		top.height += 18
	}
	for i := len(list) - 1; i > 0 && pileHeight(list) > room; i-- {
		list[i].height = sliverHeight
	}
	return list
}

// Calls draws the current thread's stack without slots, to show the loaders' calls piling up.
func Calls(p scene.Pen, r scene.Rect, s *snapshot.Snapshot) {
	thread := s.Current()
	if thread == nil || len(thread.Frames) == 0 {
		Placeholder(p, r, p.Words.Say("stack.empty"))
		return
	}
	list := callCards(s, r.H)
	pile(p.In(thread.Name), r, list, func(p scene.Pen, box scene.Rect, i int) {
		c := list[i]
		drawCard(p, box, c, i == 0, true)
		title, small := scene.MonoBold(13.5, p.Colors.Text), scene.Sans(12.5, p.Colors.Muted)
		x, room := box.X+18, box.W-28
		end := p.Text("title", x, box.Y+min(17, box.H/2), p.FitEnd(frameTitle(s, c.frame), title, room), title)
		state := callState(p.Style, s, list, i)
		if box.H < callHeight {
			if p.Width(state, small) < x+room-end-10 {
				p.TextRight("state", x+room, box.Centre().Y, state, small)
			}
			return
		}
		if code := scene.Mono(12.5, p.Colors.Text); box.H > callHeight {
			p.Text("locals", x, box.Y+54, lastThatFit(p.Style, namedLocals(c.frame), code, room), code)
		}
		if c.folded > 0 {
			room = p.TextRight("folded", box.Right()-10, box.Y+36, p.Words.Count("stack.folded", c.folded), small) - x - 8
		}
		p.Text("state", x, box.Y+36, p.Fit(state, small, room), small)
	})
}

// callState says what a frame is doing.
func callState(style scene.Style, s *snapshot.Snapshot, list []card, i int) string {
	frame := list[i].frame
	if frame.Call == nil {
		return caption.Place(frame.Site)
	}
	state := "call." + event.LoaderAsk.String()
	var awaited string
	for _, request := range s.Current().Requests {
		if request.Class != frame.Call.Class {
			continue
		}
		for _, hop := range request.Hops {
			switch {
			case hop.Loader == frame.Call.Loader:
				state = "call." + hop.Kind.String()
			case hop.From == frame.Call.Loader && hop.Kind == event.LoaderAsk:
				state, awaited = "call.waits", loaderName(s, hop.Loader)
			case hop.From == frame.Call.Loader && hop.Kind == event.LoaderMiss:
				state = "call.turn"
			}
		}
	}
	return style.Words.Say(state, "class", caption.Innermost(frame.Call.Class), "loader", awaited)
}

// namedLocals lists a frame's named locals, each as n = 3.
func namedLocals(frame *snapshot.Frame) []string {
	var parts []string
	for _, slot := range frame.Locals {
		if slot.Value.Type != event.Unset && slot.Name != "" && slot.Name != "this" {
			parts = append(parts, slot.Name+" = "+slot.Value.Text)
		}
	}
	return parts
}

// lastThatFit drops items from the start of a list until it fits, since the last locals are the newest.
func lastThatFit(style scene.Style, items []string, t scene.Type, width float64) string {
	text := strings.Join(items, ", ")
	for ; len(items) > 1 && style.Width(text, t) > width; items = items[1:] {
		text = "… " + strings.Join(items[1:], ", ")
	}
	return style.Fit(text, t, width)
}
