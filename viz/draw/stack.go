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
	sliverHeight = 26.0
)

// card is a frame together with the library frames that are folded into it.
type card struct {
	frame  *snapshot.Frame // nil if it only counts frames
	loader int             // whose colour it has
	folded int
	fold   string // the key that opens the folded frames, if there are any
	period int    // of a folded recursion: after how many calls it repeats
	// worker is the depth of the frame that a click selects. Of loadClass's overloads, that is the
	// one that does the work. marked says that it is selected.
	worker   int
	marked   bool
	selected bool
	height   float64
	// An open card has so many rows of slots, each so high, and so many wells for operands.
	rows, wells int
	slot        float64
	open        bool // it shows its slots
	advises     bool // it says how to see the values that compiled code has not kept
}

func (c card) library() bool {
	return c.frame == nil || !c.frame.Watched && c.frame.Call == nil && !c.selected
}

// cards lists the shown thread's stack, innermost first. Unless it is opened, a run of library
// frames folds into its outermost one, which is the method that the user's code or the VM called.
func cards(s *snapshot.Snapshot, a *Attention) []card {
	thread := a.ShownThread(s)
	var list, run []card
	for i := range thread.Frames {
		frame := &thread.Frames[i]
		c := card{frame: frame, loader: actingLoader(s, thread.Frames[i:]), height: sliverHeight, worker: frame.Depth, selected: a.Frame == frame.Depth}
		if calledByLibrary := i+1 < len(thread.Frames) && !thread.Frames[i+1].Watched; !frame.Watched && frame.Call == nil && calledByLibrary {
			run = append(run, c)
			continue
		}
		if len(run) > 0 {
			c.fold = frameName(frame.Site)
		}
		if a.Opened[c.fold] {
			list = append(list, run...)
		} else {
			c.folded = len(run)
			for k := len(run) - 1; k >= 0 && frame.Call != nil && strings.HasPrefix(run[k].frame.Method, "loadClass"); k-- {
				c.worker = run[k].frame.Depth
			}
			c.marked = c.worker == a.Frame
		}
		list, run = append(list, c), nil
	}
	list = foldRecursion(list)
	if hidden := thread.Depth - len(thread.Frames); hidden > 0 {
		list = append(list, card{folded: hidden, height: sliverHeight})
	}
	return list
}

// foldRecursion keeps both ends of each long run of frames in which one method, or a few in turn, repeat.
func foldRecursion(list []card) (folded []card) {
	const inner, outer = 5, 1
	for len(list) > 0 {
		period, n := recursionAt(list)
		if period == 0 {
			folded, list = append(folded, list[0]), list[1:]
			continue
		}
		kept := max(inner, period)
		middle := card{period: period, height: sliverHeight}
		for _, c := range list[kept : n-outer] {
			middle.folded += c.frames()
		}
		folded, list = slices.Concat(folded, list[:kept], []card{middle}, list[n-outer:n]), list[n:]
	}
	return folded
}

// frames counts the frames that a frame's card stands for.
func (c card) frames() int { return 1 + c.folded }

// recursionAt finds a long run at the start of list that repeats after period cards. Both are 0 if there is none.
func recursionAt(list []card) (period, length int) {
	const longestPeriod, longestRun = 6, 12 // so a run goes round at least twice
	for period = 1; period <= longestPeriod; period++ {
		n := 1
		for n < len(list) && !list[n].selected && (n < period || sameMethod(list[n].frame, list[n-period].frame)) {
			n++
		}
		if n > longestRun {
			return period, n
		}
	}
	return 0, 0
}

func sameMethod(a, b *snapshot.Frame) bool { return a.Code == b.Code && a.Method == b.Method }

// drawFold stands for the frames of a recursion above a card, or for those that the snapshot does not hold.
func drawFold(p scene.Pen, box scene.Rect, list []card) {
	c, small := list[0], scene.Sans(12.5, p.Colors.Muted)
	text := p.Words.Count("stack.below", c.folded)
	if c.period > 0 {
		if p, text = p.Nth("recursion", len(list)), p.Words.Count("stack.alike", c.folded); c.period > 1 {
			text = p.Words.Count("stack.cycle", c.folded)
		}
		p.Add("box", scene.Shape{Rect: box, Radius: 7, Stroke: p.Colors.Muted, Width: 1, Dashed: true})
	}
	p.Steady().TextCentred("below", box.Centre(), p.Fit(text, small, box.W-50), small)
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
func pile(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, a *Attention, list []card, draw func(p scene.Pen, box scene.Rect, i int)) {
	height := max(pileHeight(list), r.H)
	focus := scene.R(0, 0, r.W, 1)
	if local, ok := storedLocal(s); ok && list[0].open {
		focus = scene.R(0, height-pileHeight(list)+headerHeight+labelHeight+list[0].slot*float64(local), r.W, 2*list[0].slot)
	}
	if i := slices.IndexFunc(list, func(c card) bool { return c.selected }); i >= 0 {
		focus = scene.R(0, height-pileHeight(list[i:]), r.W, list[i].height+2*cardGap)
	}
	p = p.Scroll("pile", r, height, focus)
	y := height - cardGap
	for i, c := range slices.Backward(list) {
		box := scene.R(pad-2, y-c.height, r.W-2*(pad-2), c.height)
		y -= c.height + cardGap
		if !p.Near(box) {
			continue
		}
		if c.frame == nil {
			drawFold(p, box, list[i:])
			continue
		}
		// A frame's slots move with its box, and a new frame with its caller's.
		pen := p.In(frameName(c.frame.Site))
		anchors := []string{pen.ID("box")}
		if i+1 < len(list) && list[i+1].frame != nil {
			anchors = append(anchors, p.In(frameName(list[i+1].frame.Site)).ID("box"))
		}
		pen = pen.Moving(scene.Motion{Slide: scene.Pt(0, -40), Anchors: anchors})
		if hasBytecode(c.frame) {
			a.offer(pen, "box", box, selecting(Selection{Frame: c.worker, Thread: a.Thread, Step: int(s.Event.Step)}))
		}
		if c.library() {
			drawLibraryCard(pen, box, c, a)
		} else {
			draw(pen, box, i)
		}
	}
}

// frameName identifies a frame while it lives.
func frameName(site event.Site) string { return "frame" + strconv.Itoa(site.Depth) + " " + site.Method }

func drawLibraryCard(p scene.Pen, box scene.Rect, c card, a *Attention) {
	p.Fill("box", box, 7, p.Colors.Well)
	small, code, y := scene.Sans(12, p.Colors.Muted), scene.Mono(12.5, p.Colors.Muted), box.Centre().Y
	right := box.Right() - 10
	if c.fold != "" && a.Offer != nil {
		a.opener(p, scene.Pt(right-4, y), c.fold)
		right -= 18
	}
	room := p.TextRight("folded", right, y, p.Words.Count("stack.library", c.folded+1), small) - box.X - 18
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
	if c.selected || c.marked {
		outline.Stroke, outline.Width = p.Colors.Accent.Ink, 2.5
	}
	outline.Dashed = c.frame.Inlined // it has no frame of its own
	p.Add("box", outline)
	p.Fill("stripe", scene.R(box.X+6, box.Y+8, 4, box.H-16), 2, tone.Ink)
}

// frameTitle names a loader's frame after the loader object, since all of them run the same few methods.
func frameTitle(s *snapshot.Snapshot, frame *snapshot.Frame) string {
	if frame.Call != nil {
		return caption.Brief(loaderName(s, frame.Call.Loader)) + "." + frame.Method
	}
	return caption.Method(frame.Site)
}

// namedLocals lists a frame's named locals, each as n = 3.
func namedLocals(frame *snapshot.Frame) []string {
	var parts []string
	for _, slot := range frame.Locals {
		if slot.Value.Type != event.Unset && slot.Name != "" && slot.Name != "this" {
			parts = append(parts, slot.Name+" = "+caption.Brief(slot.Value.Text))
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
