package draw

import (
	"strconv"
	"strings"

	"jvmscope/classfile"
	verifier "jvmscope/loader/verify"
	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// checks lists the kinds of check in the order in which a class meets them.
func checks() []event.Check {
	return []event.Check{event.CheckFormat, event.CheckMetadata, event.CheckBytecode, event.CheckReferences}
}

func progressOfCheck(class *snapshot.Class, i int) progress {
	switch check := checks()[i]; {
	case class.Failure != nil && class.Failure.Check == check:
		return failed
	case check == event.CheckBytecode && class.Trusted, i >= class.Checks:
		return ahead
	default:
		return passed
	}
}

// Verification draws the four kinds of check and, once the code has been checked, what the
// verifier knew at each instruction (JVMS §4.10).
func Verification(p scene.Pen, r scene.Rect, s *snapshot.Snapshot, a *Attention) {
	c, r := classColumn(p, r, s, a)
	if c == nil {
		return
	}
	class, data := a.Subject(s)
	hasProofs := data != nil && len(data.Proofs) > 0
	for i, check := range checks() {
		e := &s.Event
		now := s.EventClass() == class && (e.Check == check || e.Kind == event.ClassError && progressOfCheck(class, i) == failed)
		if hasProofs && r.H < 300 && check != event.CheckBytecode {
			continue // the instructions need the room
		}
		c.add(string(check), rowHeight, func(p scene.Pen, r scene.Rect) { drawCheck(p, r, class, i, now) })
		if !hasProofs {
			c.remark(string(check)+"Meaning", p.Words.Say("check."+string(check)+".meaning"))
			if progressOfCheck(class, i) == failed {
				addFailure(c, class.Failure)
			}
			if c.space(6); now {
				c.focus = scene.R(0, c.height-70, r.W, 70)
			}
		}
	}
	if class.Failure != nil && class.Failure.Phase == event.PhaseLoad && class.Failure.Check == "" {
		addFailure(c, class.Failure)
	}
	if !hasProofs {
		c.draw(p, "checks", r)
		return
	}
	top, rest := r.CutTop(c.height+4, 2)
	c.draw(p, "checks", top)
	proofDrawing{a, class, data.Proofs}.draw(p.In(laneName(class)), rest)
}

func drawCheck(p scene.Pen, r scene.Rect, class *snapshot.Class, i int, now bool) {
	if now {
		lit(p, r)
	}
	centre, state := scene.Pt(r.X+8, r.Centre().Y), "check.ahead"
	stop := scene.Shape{Rect: scene.Around(centre, 16, 16), Radius: 8, Fill: p.Colors.Paper, Stroke: p.Colors.Rule, Width: 2}
	switch progressOfCheck(class, i) {
	case passed:
		stop.Fill, stop.Stroke, state = p.Colors.Good.Ink, p.Colors.Good.Ink, "check.passed"
		defer Tick(p.Moving(scene.Motion{Grow: true}), "tick", centre, 8, p.Colors.Paper)
	case failed:
		stop.Fill, stop.Stroke, state = p.Colors.Bad.Ink, p.Colors.Bad.Ink, "check.failed"
		defer Cross(p, "cross", centre, 8, p.Colors.Paper)
	default:
		if class.Trusted && checks()[i] == event.CheckBytecode {
			state = "check.skipped"
		}
	}
	if state == "check.passed" && checks()[i] == event.CheckReferences {
		state = "check.lazy"
	}
	p.Add("stop", stop)
	_, r = r.CutLeft(16, 8)
	spread(p, r, p.Words.Say("check."+string(checks()[i])), scene.Bold(13, p.Colors.Text), p.Words.Say(state), scene.Sans(12, p.Colors.Muted))
}

type proofDrawing struct {
	*Attention
	class  *snapshot.Class
	proofs []snapshot.Proof
}

// shown is the selected method, else the refused one, else the longest.
func (d proofDrawing) shown() int {
	last := len(d.proofs) - 1
	switch {
	case d.Proof > 0:
		return min(d.Proof-1, last)
	case d.proofs[last].Refusal != "":
		return last
	default:
		longest := 0
		for i, proof := range d.proofs {
			if len(proof.States) > len(d.proofs[longest].States) {
				longest = i
			}
		}
		return longest
	}
}

func (d proofDrawing) draw(p scene.Pen, r scene.Rect) {
	index := d.shown()
	proof := &d.proofs[index]
	bar, r := r.CutTop(28, 2)
	d.drawChooser(p.In("method"), bar.Inset(pad, 0), index)

	chosen := proof.RefusedAt
	if d.HasPC && d.Proof > 0 {
		chosen = d.PC
	}
	c, card := newColumn(p.Style, r), newColumn(p.Style, r.Inset(4, 0))
	for k, state := range proof.States {
		in, _ := classfile.Decode(proof.Method.Code.Bytecode, state.PC) // even a bad one has its opcode
		refused := proof.Refusal != "" && state.PC == proof.RefusedAt
		c.add(numbered("pc", state.PC), rowHeight-2, func(p scene.Pen, r scene.Rect) {
			d.band(p, r.Inset(-6, 0), selecting(Selection{Class: d.class.ID, Proof: index + 1, PC: in.PC, HasPC: true}), in.PC == chosen)
			drawProofRow(p, r, &proof.States[k], in.Op, refused)
		})
		if state.PC == chosen {
			c.mind()
			d.addState(card, index, k)
		}
	}
	if proof.Refusal != "" {
		card.paragraph("refusal", proof.Refusal, scene.Bold(12.5, p.Colors.Bad.Ink))
	}
	if r.H > 150 {
		var bottom scene.Rect
		bottom, r = r.CutBottom(min(card.height+10, r.H/2), 4)
		p.Fill("card", bottom.Inset(8, 0), 8, p.Colors.Well)
		card.draw(p, "state", bottom.Inset(4, 3))
	}
	c.draw(p, numbered("proof", index), r)
}

func (d proofDrawing) drawChooser(p scene.Pen, r scene.Rect, index int) {
	p.Fill("rule", scene.R(r.X, r.Y, r.W, 1), 0, p.Colors.Rule)
	y, right, count := r.Centre().Y+2, r.Right(), len(d.proofs)
	if count > 1 {
		right = d.link(p, "next", right, y, "→", selecting(Selection{Class: d.class.ID, Proof: (index+1)%count + 1})) - 4
		right = d.link(p, "previous", right, y, "←", selecting(Selection{Class: d.class.ID, Proof: (index+count-1)%count + 1})) - 6
		right = p.TextRight("number", right, y, strconv.Itoa(index+1)+"/"+strconv.Itoa(count), scene.Sans(12, p.Colors.Muted)) - 8
	}
	method, name := d.proofs[index].Method, scene.MonoBold(13, p.Colors.Text)
	p.Text("name", r.X, y, p.Fit(signature(classfile.ToText(method.Name), classfile.ToText(method.Descriptor)), name, right-r.X), name)
}

// drawProofRow draws an instruction with the types that it finds on the stack, the top one last.
func drawProofRow(p scene.Pen, r scene.Rect, state *verifier.State, op classfile.Opcode, refused bool) {
	code, types, y := scene.Mono(12.5, p.Colors.Text), scene.Sans(12, p.Colors.Accent.Ink), r.Centre().Y
	if refused {
		p.Add("refused", scene.Shape{Rect: r.Inset(-6, 0), Radius: 5, Fill: p.Colors.Bad.Wash, Stroke: p.Colors.Bad.Ink, Width: 1.25})
		code, types = scene.MonoBold(12.5, p.Colors.Bad.Ink), scene.Bold(12, p.Colors.Bad.Ink)
	}
	if state.Declared {
		p.Fill("declared", scene.R(r.X-3, r.Y+3, 2.5, r.H-6), 1, p.Colors.Accent.Ink)
	}
	p.TextRight("pc", r.X+24, y, strconv.Itoa(state.PC), scene.Mono(11.5, p.Colors.Muted))
	end := p.Text("mnemonic", r.X+31, y, op.String(), code)
	p.TextRight("stack", r.Right(), y, p.FitEnd("["+strings.Join(typeNames(p.Style, state.Stack), ", ")+"]", types, r.Right()-end-8), types)
}

// addState shows the types before one instruction, with links that step through the method.
func (d proofDrawing) addState(c *column, method, k int) {
	states, key := d.proofs[method].States, "proof.before"
	if states[k].Declared {
		key = "proof.declared"
	}
	c.add("before", 26, func(p scene.Pen, r scene.Rect) {
		stepTo := func(k int) Click {
			return selecting(Selection{Class: d.class.ID, Proof: method + 1, PC: states[(k+len(states))%len(states)].PC, HasPC: true})
		}
		y, title := r.Centre().Y, scene.Bold(12.5, p.Colors.Text)
		right := d.link(p, "next", r.Right(), y, "↓", stepTo(k+1)) - 4
		right = d.link(p, "previous", right, y, "↑", stepTo(k-1)) - 6
		p.Steady().Text("title", r.X, y, p.Fit(p.Words.Say(key, "pc", strconv.Itoa(states[k].PC)), title, right-r.X), title)
	})
	addTypes(c, "locals", c.Words.Say("frame.locals"), states[k].Locals)
	addTypes(c, "stack", c.Words.Say("proof.stack"), states[k].Stack)
}

// addTypes draws a cell for each type, in as many rows as it takes.
func addTypes(c *column, name, title string, types []verifier.Type) {
	const indent, leading = 56, 25
	code, at := scene.Mono(12, c.Colors.Text), scene.Pt(indent, 2)
	var cells []scene.Shape
	for _, text := range typeNames(c.Style, types) {
		text = c.Fit(text, code, c.width-indent-12)
		width := c.Width(text, code) + 12
		if at.X+width > c.width {
			at = scene.Pt(indent, at.Y+leading)
		}
		cells = append(cells, scene.Shape{
			Rect: scene.R(at.X, at.Y, width, leading-4), Radius: 5, Fill: c.Colors.Accent.Wash, Stroke: c.Colors.Accent.Ink, Width: 1,
			Text: text, Font: code.Font, Ink: code.Ink,
		})
		at.X += width + 4
	}
	c.add(name, at.Y+leading-2, func(p scene.Pen, r scene.Rect) {
		p.Text("title", r.X, r.Y+leading/2, title, scene.Sans(12, p.Colors.Muted))
		for i, cell := range cells {
			p.At(r.At(0, 0), 1).Moving(scene.Motion{Slide: scene.Pt(16, 0)}).Add(numbered("type", i), cell)
		}
	})
}

func typeNames(style scene.Style, types []verifier.Type) (names []string) {
	for _, t := range types {
		switch t.Kind {
		case verifier.LongSecondHalf, verifier.DoubleSecondHalf:
		case verifier.Int:
			names = append(names, "int")
		case verifier.Reference:
			names = append(names, caption.Innermost(caption.Named(classfile.ToText(t.Name))))
		case verifier.Uninitialized:
			names = append(names, style.Words.Say("proof.uninitialized", "pc", strconv.Itoa(int(t.PC))))
		default:
			names = append(names, t.String())
		}
	}
	return names
}
