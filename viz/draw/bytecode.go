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
		row := instructionRow{Instruction: in, operand: operand(in, frame.ClassFile, variables), box: scene.R(1, y, width-2, codeLeading)}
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
	if strings.HasPrefix(row.operand, `"`) {
		fit = p.Fit
	}
	p.Text("operand", x, y, fit(row.operand, detail, row.box.W-x-8), detail)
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

// operand spells an instruction's operands for a reader: names in place of indexes.
func operand(in classfile.Instruction, class *classfile.Class, variables []classfile.LocalVariable) string {
	variable := func() string {
		for _, v := range variables { // a variable's range begins after the store that sets it
			if v.Slot == in.Index && v.Start <= in.Next() && in.PC < v.End {
				return classfile.ToText(v.Name)
			}
		}
		return ""
	}
	switch in.Op.Info().Format {
	case classfile.ImplicitLocal:
		return variable()
	case classfile.LocalOperand:
		return strings.TrimSpace(fmt.Sprint(in.Index, " ", variable()))
	case classfile.IncrementOperands:
		return strings.TrimSpace(fmt.Sprintf("%d, %d %s", in.Index, in.Value, variable()))
	case classfile.ByteOperand, classfile.ShortOperand:
		return strconv.Itoa(in.Value)
	case classfile.ArrayTypeOperand:
		return in.ArrayKind().String()
	case classfile.BranchOperand, classfile.WideBranchOperand:
		return "→ " + strconv.Itoa(in.Target)
	case classfile.TableSwitchOperands, classfile.LookupSwitchOperands:
		var cases strings.Builder
		for i := range in.Cases() {
			key, target := in.Case(i)
			fmt.Fprintf(&cases, "%d→%d ", key, target)
		}
		return cases.String() + "*→" + strconv.Itoa(in.Target)
	case classfile.NarrowPoolOperand, classfile.PoolOperand, classfile.InterfaceOperands,
		classfile.DynamicOperands, classfile.MultiArrayOperands:
		return classfile.ToText(constant(&class.Pool, in.Index))
	default:
		return ""
	}
}

// constant spells a constant-pool entry briefly.
func constant(pool *classfile.Pool, i int) string {
	className := func(internal string) string {
		return caption.Simple(classfile.JavaType(classfile.DescriptorOf(internal)))
	}
	switch tag := pool.Tag(i); {
	case tag.IsMember():
		member := pool.Member(i)
		return className(member.Class) + "." + member.Name
	case tag == classfile.TagClass:
		return className(pool.ClassName(i))
	case tag == classfile.TagString:
		return `"` + pool.StringValue(i) + `"`
	case tag == classfile.TagInteger:
		return fmt.Sprint(pool.Int(i))
	case tag == classfile.TagLong:
		return fmt.Sprint(pool.Long(i), "L")
	case tag == classfile.TagFloat:
		return fmt.Sprint(pool.Float(i), "f")
	case tag == classfile.TagDouble:
		return fmt.Sprint(pool.Double(i), "d")
	case tag == classfile.TagInvokeDynamic || tag == classfile.TagDynamic:
		return pool.Dynamic(i).Name
	default:
		return "#" + strconv.Itoa(i)
	}
}
