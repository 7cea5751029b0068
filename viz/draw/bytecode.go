package draw

import (
	"fmt"
	"strconv"
	"strings"

	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

const (
	bytecodeGutter = 46.0
	operandLeading = 17.0
	opcodeCard     = 124.0
)

// WatchedFrame is the innermost frame of the current thread that runs watched bytecode, or nil.
func WatchedFrame(s *snapshot.Snapshot) *snapshot.Frame {
	if thread := s.Current(); thread != nil {
		for i := range thread.Frames {
			if f := &thread.Frames[i]; f.Watched && f.Code != nil && f.Code.Code != nil {
				return f
			}
		}
	}
	return nil
}

type instructionRow struct {
	classfile.Instruction
	operand string
	wrapped bool // the operand has a line of its own
	box     scene.Rect
}

// Bytecode lists the running method, and explains its current instruction underneath.
func Bytecode(p scene.Pen, r scene.Rect, s *snapshot.Snapshot) {
	frame := WatchedFrame(s)
	if frame == nil {
		Placeholder(p, r, p.Words.Say("bytecode.empty"))
		return
	}
	card, listing := r.CutBottom(opcodeCard, 8)
	rows := instructionRows(p.Style, frame, listing.W)
	var current, next *instructionRow
	for i := range rows {
		if rows[i].PC == frame.PC {
			current = &rows[i]
		}
		if e := &s.Event; e.Kind == event.Insn && e.Jumped && rows[i].PC == e.Next {
			next = &rows[i]
		}
	}
	if current == nil {
		return
	}

	method := frame.Class + "." + frame.Method + frame.Descriptor
	pen := p.Scroll("code "+method, listing, rows[len(rows)-1].box.Bottom(), current.box.Inset(0, -2*codeLeading))
	drawCursor(pen, current.box)
	for i := range rows {
		if pen.Near(rows[i].box) {
			rows[i].draw(pen.Nth("pc", rows[i].PC), &rows[i] == current)
		}
	}
	if next != nil {
		start, tip := scene.Pt(pad, current.box.Y+codeLeading/2), scene.Pt(pad+4, next.box.Y+codeLeading/2)
		pen.Moving(scene.Motion{Grow: true}).Add("jump", scene.Shape{
			Kind: scene.Line, Arrow: true, Stroke: p.Colors.Now.Ink, Width: 1.5,
			Points: []scene.Point{start, scene.Pt(7, start.Y), scene.Pt(7, tip.Y), tip},
		})
	}
	drawOpcodeCard(p.In("opcode").Moving(scene.Motion{Snap: true}), card.Inset(10, 0).Add(scene.Pt(0, -4)), current.Op)
}

func instructionRows(style scene.Style, frame *snapshot.Frame, width float64) []instructionRow {
	var rows []instructionRow
	variables := frame.Code.Code.LocalVariables()
	code, y := scene.Mono(codeSize, style.Colors.Text), 0.0
	for in := range classfile.Instructions(frame.Code.Code.Bytecode) {
		row := instructionRow{Instruction: in, operand: operand(in, &frame.ClassFile.Pool, variables), box: scene.R(1, y, width-scrollbarRoom, codeLeading)}
		if style.Width(in.Op.String()+" "+row.operand, code) > width-bytecodeGutter-10 {
			row.wrapped, row.box.H = true, codeLeading+operandLeading
		}
		rows, y = append(rows, row), row.box.Bottom()
	}
	return rows
}

func (row *instructionRow) draw(p scene.Pen, current bool) {
	y, mnemonic, detail := row.box.Y+codeLeading/2, scene.Mono(codeSize, p.Colors.Text), scene.Mono(12.5, p.Colors.Muted)
	if current {
		mnemonic = scene.MonoBold(codeSize, p.Colors.Text)
	}
	p.TextRight("pc", bytecodeGutter-9, y, strconv.Itoa(row.PC), scene.Mono(12, p.Colors.Muted))
	x := p.Text("mnemonic", bytecodeGutter, y, row.Op.String(), mnemonic) + 8
	if row.wrapped {
		x, y = bytecodeGutter+8, y+operandLeading
	}
	fit := p.FitEnd
	if strings.HasPrefix(row.operand, `"`) || row.Op.IsSwitch() {
		fit = p.Fit
	}
	p.Text("operand", x, y, fit(row.operand, detail, row.box.W-x), detail)
}

func drawOpcodeCard(p scene.Pen, r scene.Rect, op classfile.Opcode) {
	p.Fill("box", r, 8, p.Colors.Well)
	r = r.Inset(12, 0)
	p.Text("mnemonic", r.X, r.Y+19, op.String(), scene.MonoBold(14.5, p.Colors.Text))
	p.TextRight("byte", r.Right(), r.Y+19, fmt.Sprintf("0x%02x", uint8(op)), scene.Mono(12.5, p.Colors.Muted))
	effect := scene.Mono(12, p.Colors.Accent.Ink)
	if p.Width(op.Info().Effect, effect) > r.W {
		effect = scene.Sans(12, effect.Ink)
	}
	p.Text("effect", r.X, r.Y+41, p.Fit(op.Info().Effect, effect, r.W), effect)
	lines := p.Wrap(caption.Explain(p.Words, op), scene.Sans(13, p.Colors.Text), r.W)
	p.Lines("meaning", scene.Pt(r.X, r.Y+56), lines, min(19, (r.H-60)/float64(len(lines))))
}

// operand spells an instruction's operands for a reader: short names, and the names of locals.
func operand(in classfile.Instruction, pool *classfile.Pool, variables []classfile.LocalVariable) string {
	text := pool.OperandText(in)
	switch in.Op.Info().Format {
	case classfile.ImplicitLocal, classfile.LocalOperand, classfile.IncrementOperands:
		for _, v := range variables { // a variable's range begins after the store that sets it
			if v.Slot == in.Index && v.Start <= in.Next() && in.PC < v.End {
				return strings.TrimSpace(text + " (" + classfile.ToText(v.Name) + ")")
			}
		}
	case classfile.BranchOperand, classfile.WideBranchOperand:
		return "→ " + text
	case classfile.NarrowPoolOperand, classfile.PoolOperand, classfile.InterfaceOperands, classfile.DynamicOperands:
		if tag := pool.Tag(in.Index); tag.IsMember() || tag == classfile.TagClass || tag == classfile.TagInvokeDynamic {
			return caption.Named(text)
		}
	default:
	}
	return text
}
