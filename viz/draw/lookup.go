package draw

import (
	"fmt"
	"slices"
	"strconv"

	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// The cards beneath the bytecode explain the step: an opcode, or the table that the VM has consulted.

// explain fills the card. It returns its name, and whether it is one that must be seen.
func explain(c *column, s *snapshot.Snapshot, a *Attention, frame *snapshot.Frame, in classfile.Instruction) (name string, vital bool) {
	isCurrent := !a.HasPC && a.Frame == 0 && a.Thread == 0
	switch {
	case isCurrent && s.Search != nil:
		addSearch(c, s.Search)
		return numbered("search", s.Search.Depth), true
	case isCurrent && s.Dispatch != nil:
		addDispatch(c, s.Dispatch)
		return "dispatch", true
	}
	c.add("title", 24, func(p scene.Pen, r scene.Rect) {
		spread(p, r, in.Op.String(), scene.MonoBold(14.5, p.Colors.Text), fmt.Sprintf("0x%02x", uint8(in.Op)), scene.Mono(12.5, p.Colors.Muted))
	})
	if entry := resolvedEntry(s, frame); entry != nil && isCurrent {
		c.remark("resolved", c.Words.Say("pool.resolved"))
		c.add(numbered("entry", entry.Index), poolEntryHeight, func(p scene.Pen, r scene.Rect) {
			lit(p, r)
			drawPoolEntry(p, r, s, entry)
		})
		return "opcode", false
	}
	change, effect := caption.Effect(c.Words, in.Op), scene.Mono(12, c.Colors.Accent.Ink)
	if c.Width(change, effect) > c.width {
		effect = scene.Sans(12, effect.Ink)
	}
	c.paragraph("effect", change, effect)
	c.paragraph("meaning", caption.Explain(c.Words, in.Op), scene.Sans(13, c.Colors.Text))
	return "opcode", false
}

// resolvedEntry is the entry of a frame's own pool that the event has resolved, or nil.
func resolvedEntry(s *snapshot.Snapshot, frame *snapshot.Frame) *snapshot.PoolEntry {
	class := s.EventClass()
	if s.Event.Kind != event.ClassResolve || class == nil || class.File != frame.ClassFile || s.Metadata == nil || s.Metadata.Class != class.ID {
		return nil
	}
	if i := slices.IndexFunc(s.Metadata.Pool, func(e snapshot.PoolEntry) bool { return e.Index == s.Event.Index }); i >= 0 {
		return &s.Metadata.Pool[i]
	}
	return nil
}

// addDispatch shows the way from a receiver to its class's table, and the slots around the chosen one.
func addDispatch(c *column, d *snapshot.Dispatch) {
	const around = 2
	title := c.Words.Say("dispatch.vtable", "class", caption.Innermost(d.Class))
	if d.Interface {
		title = c.Words.Say("dispatch.itable", "class", caption.Innermost(d.Class), "interface", caption.Innermost(d.Named))
	}
	c.pair("receiver", c.Words.Say("dispatch.receiver"), d.Receiver.Text)
	c.paragraph("title", title, scene.Bold(12.5, c.Colors.Text))
	first := max(0, min(d.Slot-around, len(d.Table)-2*around-1))
	for slot := first; slot < min(len(d.Table), first+2*around+1); slot++ {
		c.add(numbered("slot", slot), rowHeight-1, func(p scene.Pen, r scene.Rect) { drawTableEntry(p, r, slot, d.Table[slot], slot == d.Slot) })
		if slot == d.Slot {
			c.mind()
		}
	}
}

// addSearch shows an exception table with what the search has made of each entry (JVMS §2.10).
func addSearch(c *column, search *snapshot.Search) {
	c.add("title", 24, func(p scene.Pen, r scene.Rect) {
		spread(p, r, p.Words.Say("search.title"), scene.Bold(13, p.Colors.Text), "pc "+strconv.Itoa(search.PC), scene.MonoBold(12.5, p.Colors.Bad.Ink))
	})
	caught := false
	for i, entry := range search.Entries {
		c.add(numbered("entry", i), poolEntryHeight, func(p scene.Pen, r scene.Rect) { drawHandler(p, r, &entry) })
		if entry.Verdict == snapshot.Matches {
			caught = true
			c.mind()
		}
	}
	if key := "search.none"; !caught {
		if len(search.Entries) == 0 {
			key = "search.empty"
		}
		c.paragraph("outcome", c.Words.Say(key), scene.Sans(13, c.Colors.Bad.Ink))
		c.mind()
	}
}

func drawHandler(p scene.Pen, r scene.Rect, entry *snapshot.HandlerEntry) {
	name, verdict := scene.Mono(12.5, p.Colors.Text), scene.Sans(12, p.Colors.Muted)
	first, second := r.Inset(0, 2).CutTop(r.H/2-2, 0)
	switch mark := scene.Pt(r.X+5, first.Centre().Y); entry.Verdict {
	case snapshot.Matches:
		p.Add("match", scene.Shape{Rect: r.Inset(-6, 0.5), Radius: 5, Fill: p.Colors.Good.Wash, Stroke: p.Colors.Good.Ink, Width: 1})
		Tick(p.Moving(scene.Motion{Grow: true}), "tick", mark, 11, p.Colors.Good.Ink)
		verdict = scene.Bold(12, p.Colors.Good.Ink)
	case snapshot.NotReached:
		name.Ink = p.Colors.Muted
	default:
		Cross(p, "cross", mark, 10, p.Colors.Bad.Ink)
	}
	caught := p.Words.Say("search.any")
	if entry.Type != "" {
		caught = fitClass(p.Style, caption.Simple(entry.Type), name, r.W-17)
	}
	p.Text("type", r.X+17, first.Centre().Y, caught, name)
	_, second = second.CutLeft(17, 0)
	spread(p, second, fmt.Sprintf("%d–%d → %d", entry.Start, entry.End, entry.Handler.Handler), scene.Sans(12, p.Colors.Muted),
		p.Words.Say("search."+string(entry.Verdict)), verdict)
}
