package classfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Describe spells out a pool entry as display text, much as javap does:
// "java/io/PrintStream.println:(I)V". It is empty where there is no entry.
func (p *Pool) Describe(i int) string {
	switch tag := p.Tag(i); tag {
	case TagUtf8:
		return escape(p.Utf8(i))
	case TagInteger:
		return strconv.Itoa(int(p.Int(i)))
	case TagFloat:
		return javaFloat(float64(p.Float(i)), 32) + "f"
	case TagLong:
		return strconv.FormatInt(p.Long(i), 10) + "L"
	case TagDouble:
		return javaFloat(p.Double(i), 64) + "d"
	case TagString:
		return `"` + escape(p.StringValue(i)) + `"`
	case TagClass, TagMethodType, TagModule, TagPackage:
		return escape(p.utf8Behind(i, tag))
	case TagNameAndType:
		name, descriptor := p.NameAndType(i)
		return escape(name + ":" + descriptor)
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		return p.Member(i).String()
	case TagMethodHandle:
		kind, member := p.MethodHandle(i)
		return kind.String() + " " + p.Member(member).String()
	case TagDynamic, TagInvokeDynamic:
		ref := p.Dynamic(i)
		return fmt.Sprintf("#%d:%s", ref.Bootstrap, escape(ref.Name+":"+ref.Descriptor))
	default:
		return ""
	}
}

// String spells the reference as display text: "java/lang/Math.abs:(I)I".
func (m MemberRef) String() string { return escape(m.Class + "." + m.Name + ":" + m.Descriptor) }

// escape converts modified UTF-8 to one line of text with Java's escapes.
func escape(s string) string {
	var out strings.Builder
	for _, char := range ToText(s) {
		switch i := strings.IndexRune("\b\t\n\f\r\"\\", char); {
		case i >= 0:
			out.WriteString(`\` + `btnfr"\`[i:i+1])
		case char <= 0xffff && !strconv.IsPrint(char):
			fmt.Fprintf(&out, `\u%04x`, char)
		default:
			out.WriteRune(char)
		}
	}
	return out.String()
}

// javaFloat spells a number as Double.toString does.
func javaFloat(value float64, bits int) string {
	switch {
	case math.IsNaN(value):
		return "NaN"
	case math.IsInf(value, 1):
		return "Infinity"
	case math.IsInf(value, -1):
		return "-Infinity"
	}
	format := byte('E')
	if size := math.Abs(value); size == 0 || 1e-3 <= size && size < 1e7 {
		format = 'f'
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(value, format, -1, bits), "E")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if power, err := strconv.Atoi(exponent); scientific && err == nil {
		return digits + "E" + strconv.Itoa(power)
	}
	return digits
}

// Disassemble returns one line for an instruction, without its pc:
// "getstatic java/lang/System.out:Ljava/io/PrintStream;".
func (p *Pool) Disassemble(in Instruction) string {
	text := in.Op.String()
	if in.Wide {
		text = "wide " + text
	}
	if operands := p.OperandText(in); operands != "" {
		text += " " + operands
	}
	return text
}

// OperandText returns the part of Disassemble that follows the mnemonic.
func (p *Pool) OperandText(in Instruction) string {
	switch in.Op.Info().Format {
	case LocalOperand:
		return strconv.Itoa(in.Index)
	case IncrementOperands:
		return fmt.Sprintf("%d, %d", in.Index, in.Value)
	case ByteOperand, ShortOperand:
		return strconv.Itoa(in.Value)
	case ArrayTypeOperand:
		if in.ArrayKind() == Void {
			return strconv.Itoa(in.Value)
		}
		return in.ArrayKind().String()
	case NarrowPoolOperand, PoolOperand, InterfaceOperands, DynamicOperands:
		return p.operand(in.Index)
	case MultiArrayOperands:
		return fmt.Sprintf("%s, %d", p.operand(in.Index), in.Value)
	case BranchOperand, WideBranchOperand:
		return strconv.Itoa(in.Target)
	case TableSwitchOperands, LookupSwitchOperands:
		var cases strings.Builder
		for i := range in.Cases() {
			key, target := in.Case(i)
			fmt.Fprintf(&cases, "%d: %d, ", key, target)
		}
		return fmt.Sprintf("{%sdefault: %d}", cases.String(), in.Target)
	default:
		return ""
	}
}

func (p *Pool) operand(i int) string {
	if p.Tag(i) == TagNone {
		return "#" + strconv.Itoa(i)
	}
	return p.Describe(i)
}
