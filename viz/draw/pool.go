package draw

import (
	"slices"
	"strconv"

	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const poolEntryHeight = 39.0

// Pool draws a class's run-time constant pool, whose entries go from symbolic to direct (JVMS §5.4.3).
func Pool(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, a *Attention) {
	c, r := classColumn(p, r, s, a)
	if c == nil {
		return
	}
	class, data := a.Subject(s)
	if data == nil {
		c.remark("absent", absence(p.Style, class))
		c.draw(p, laneName(class), r)
		return
	}
	linked, used := a.linkedEntries(s, class), usedEntry(s, class)
	hasFailed := class.Failure != nil && class.Failure.Phase == event.PhaseResolve
	failsHere := hasFailed && s.Event.Kind == event.ClassError && used != 0
	if hasFailed && !failsHere {
		addFailure(c, class.Failure)
	}
	for _, entry := range data.Pool {
		isLinked := slices.Contains(linked, entry.Index)
		c.add(numbered("entry", entry.Index), poolEntryHeight, func(p scene.Pen, r scene.Rect) {
			a.band(p, r.Inset(-6, 1), selecting(Selection{Class: class.ID, Pool: entry.Index}), isLinked)
			if entry.Index == used {
				lit(p, r)
			}
			drawPoolEntry(p, r, s, &entry)
		})
		if isLinked && entry.Index == linked[0] || len(linked) == 0 && entry.Index == used {
			c.mind()
		}
		if failsHere && entry.Index == used {
			addFailure(c, class.Failure)
			c.focus.H = c.height - c.focus.Y
		}
	}
	c.draw(p, laneName(class), r)
}

// usedEntry is the index of the entry that the event resolves or that its instruction names, or 0.
func usedEntry(s *snapshot.Snapshot, class *snapshot.Class) int {
	if s.Event.Kind == event.ClassResolve && s.EventClass() == class {
		return s.Event.Index
	}
	if frame := WatchedFrame(s); frame != nil && frame.ClassFile == class.File && s.Event.Kind != event.FramePush {
		if in, err := classfile.Decode(frame.Code.Code.Bytecode, frame.PC); err == nil {
			return poolIndex(in)
		}
	}
	return 0
}

// poolIndex is the entry that an instruction names, or 0.
func poolIndex(in classfile.Instruction) int {
	switch in.Op.Info().Format {
	case classfile.NarrowPoolOperand, classfile.PoolOperand, classfile.InterfaceOperands, classfile.DynamicOperands, classfile.MultiArrayOperands:
		return in.Index
	default:
		return 0
	}
}

// links reports whether an instruction of a frame is the selected one, lies on the selected line,
// or names the selected pool entry.
func (s *Selection) links(now *snapshot.Snapshot, frame *snapshot.Frame, in classfile.Instruction) bool {
	switch class := now.Class(s.Class); {
	case s.Proof != 0:
		return false
	case s.Pool != 0:
		return class != nil && class.File == frame.ClassFile && poolIndex(in) == s.Pool
	case s.HasPC:
		return in.PC == s.PC
	default:
		return s.Line > 0 && s.File == frame.File && frame.Code.Code.Line(in.PC) == s.Line
	}
}

func (s *Selection) linkedEntries(now *snapshot.Snapshot, class *snapshot.Class) (indexes []int) {
	if s.Pool != 0 {
		return []int{s.Pool}
	}
	if frame := s.ShownFrame(now); frame != nil && frame.ClassFile == class.File && (s.HasPC || s.Line > 0) {
		for in := range classfile.Instructions(frame.Code.Code.Bytecode) {
			if poolIndex(in) != 0 && s.links(now, frame, in) {
				indexes = append(indexes, in.Index)
			}
		}
	}
	return indexes
}

// LinkedLines lists the lines of the shown frame's source that use the selected pool entry.
func (s *Selection) LinkedLines(now *snapshot.Snapshot) (lines []int) {
	frame, class := s.ShownFrame(now), now.Class(s.Class)
	if frame == nil || class == nil || class.File == nil || s.Pool == 0 || class.File.SourceFile != frame.ClassFile.SourceFile {
		return nil
	}
	for i := range class.File.Methods {
		code := class.File.Methods[i].Code
		if code == nil {
			continue
		}
		for in := range classfile.Instructions(code.Bytecode) {
			if poolIndex(in) == s.Pool && code.Line(in.PC) > 0 {
				lines = append(lines, code.Line(in.PC))
			}
		}
	}
	return lines
}

func drawPoolEntry(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, entry *snapshot.PoolEntry) {
	name, small := scene.Mono(12.5, p.Colors.Text), scene.Sans(12, p.Colors.Muted)
	first, second, x := r.Y+11.5, r.Y+28, r.X+36
	p.Text("index", r.X, first, "#"+strconv.Itoa(entry.Index), scene.Mono(min(12, 52/float64(1+len(strconv.Itoa(entry.Index)))), p.Colors.Muted))
	text, isReference := entry.Text, entry.Tag.IsMember() || entry.Tag == classfile.TagClass || entry.Tag == classfile.TagInvokeDynamic
	if isReference {
		text = fitMember(p.Style, caption.Named(text), name, r.Right()-x)
	}
	p.Text("name", x, first, p.Fit(text, name, r.Right()-x), name)
	if !isReference && !entry.Direct {
		p.Text("kind", x, second, entry.Tag.String(), small)
		return
	}
	dot := scene.Shape{Rect: scene.Around(scene.Pt(r.X+10, second), 10, 10), Radius: 5, Fill: p.Colors.Paper, Stroke: p.Colors.Muted, Width: 1.25}
	state := entry.Tag.String() + separator + p.Words.Say("pool.symbolic")
	if entry.Direct {
		tone := p.Colors.Loader(entry.Loader)
		dot.Fill, dot.Stroke, state, small.Ink = tone.Ink, tone.Ink, directText(p.Style, s, entry), tone.Ink
		p.Moving(scene.Motion{Grow: true}).Add("pointer", scene.Shape{
			Kind: scene.Line, Points: []scene.Point{dot.Rect.Centre(), {X: x - 4, Y: second}}, Arrow: true, Stroke: tone.Ink, Width: 1.25,
		})
	}
	p.Add("dot", dot)
	p.Text("kind", x, second, p.Fit(state, small, r.Right()-x), small)
}

func directText(style scene.Style, s *snapshot.Snapshot, entry *snapshot.PoolEntry) string {
	direct, owner, place := style.Words.Say("pool.direct"), caption.Innermost(entry.Owner), strconv.Itoa(entry.Place)
	switch {
	case entry.Owner == "":
		return direct
	case entry.Tag == classfile.TagClass:
		return direct + separator + style.Words.Say("pool.definedBy", "loader", caption.Brief(loaderName(s, entry.Loader)))
	case entry.Place < 0:
		return direct + separator + style.Words.Say("pool.declaredBy", "class", owner)
	case entry.Tag == classfile.TagFieldref:
		return direct + separator + style.Words.Say("pool.offset", "n", place)
	default:
		return direct + separator + style.Words.Say("pool.slot", "n", place)
	}
}
