package classtest

import (
	"cmp"
	"encoding/binary"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/classfile"
)

// Assembly describes a public class with one method and no StackMapTable.
type Assembly struct {
	Class      string // "Test" if empty
	Super      string // Object if empty
	Major      uint16 // 49 if zero
	Method     string // "test" if empty; static unless it is a constructor
	Descriptor string // "()V" if empty

	MaxStack, MaxLocals int
	// Code is a list of statements, separated by newlines or " | ". Each is a
	// label ("loop:"), a handler for everything ("catch from to handler") or an
	// instruction: "iinc 1 -1", "goto loop", "new p/C", "getfield p/C x I".
	// Switches, wide and invokedynamic are not supported.
	Code string
}

type assembler struct {
	tb        testing.TB
	pool      []byte
	constants int
	labels    map[string]int
}

func u2s(out []byte, values ...int) []byte {
	for _, v := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func (a *assembler) constant(tag classfile.Tag, operands ...int) int {
	a.pool = u2s(append(a.pool, byte(tag)), operands...)
	a.constants++
	return a.constants
}

func (a *assembler) utf8(s string) int {
	index := a.constant(classfile.TagUtf8, len(s))
	a.pool = append(a.pool, s...)
	return index
}

func (a *assembler) class(name string) int { return a.constant(classfile.TagClass, a.utf8(name)) }

// Bytes assembles the class file.
func (s Assembly) Bytes(tb testing.TB) []byte {
	tb.Helper()
	a := &assembler{tb: tb, labels: map[string]int{}}
	code, handlers := a.code(s.Code)
	body := append(u2s(nil, s.MaxStack, s.MaxLocals, 0, len(code)), code...)
	body = u2s(append(u2s(body, len(handlers)/8), handlers...), 0)

	flags := classfile.AccPublic
	if s.Method != classfile.Constructor {
		flags |= classfile.AccStatic
	}
	rest := u2s(nil, int(classfile.AccPublic|classfile.AccSuper), a.class(cmp.Or(s.Class, "Test")),
		a.class(cmp.Or(s.Super, classfile.ObjectClass)), 0, 0, 1)
	rest = u2s(rest, int(flags), a.utf8(cmp.Or(s.Method, "test")), a.utf8(cmp.Or(s.Descriptor, "()V")), 1)
	rest = u2s(append(u2s(rest, a.utf8("Code"), len(body)>>16, len(body)), body...), 0)

	header := u2s(nil, 0xcafe, 0xbabe, 0, int(cmp.Or(s.Major, classfile.Java5)), a.constants+1)
	return append(append(header, a.pool...), rest...)
}

// Parse assembles and parses the class, and returns it with its method.
func (s Assembly) Parse(tb testing.TB) (*classfile.Class, *classfile.Method) {
	tb.Helper()
	class, err := classfile.Parse(s.Bytes(tb))
	require.NoError(tb, err)
	return class, &class.Methods[0]
}

func (a *assembler) code(text string) (code, handlers []byte) {
	var statements [][]string
	pc := 0
	for line := range strings.Lines(strings.ReplaceAll(text, " | ", "\n")) {
		words := strings.Fields(line)
		if len(words) > 0 && strings.HasSuffix(words[0], ":") {
			a.labels[strings.TrimSuffix(words[0], ":")], words = pc, words[1:]
		}
		if len(words) == 0 {
			continue
		}
		if statements = append(statements, words); words[0] != "catch" {
			pc += a.opcode(words[0]).Info().Format.Length()
		}
	}
	for _, words := range statements {
		if words[0] == "catch" {
			handlers = u2s(handlers, a.number(words[1]), a.number(words[2]), a.number(words[3]), 0)
		} else {
			code = a.instruction(code, a.opcode(words[0]), words[1:])
		}
	}
	return code, handlers
}

func (a *assembler) opcode(mnemonic string) classfile.Opcode {
	op, known := classfile.OpcodeNamed(mnemonic)
	require.True(a.tb, known, "no instruction %q", mnemonic)
	return op
}

func (a *assembler) number(word string) int {
	if pc, isLabel := a.labels[word]; isLabel {
		return pc
	}
	n, err := strconv.Atoi(word)
	require.NoError(a.tb, err)
	return n
}

func (a *assembler) instruction(code []byte, op classfile.Opcode, operands []string) []byte {
	pc := len(code)
	code = append(code, byte(op))
	switch op.Info().Format {
	case classfile.BranchOperand:
		return u2s(code, a.number(operands[0])-pc)
	case classfile.WideBranchOperand:
		return binary.BigEndian.AppendUint32(code, uint32(a.number(operands[0])-pc))
	case classfile.ShortOperand:
		return u2s(code, a.number(operands[0]))
	case classfile.MultiArrayOperands:
		return append(u2s(code, a.class(operands[0])), byte(a.number(operands[1])))
	case classfile.InterfaceOperands:
		return append(u2s(code, a.member(classfile.TagInterfaceMethodref, operands)), byte(classfile.ArgumentSlots(operands[2])+1), 0)
	case classfile.PoolOperand:
		if op.IsFieldAccess() {
			return u2s(code, a.member(classfile.TagFieldref, operands))
		}
		if op.IsInvoke() {
			return u2s(code, a.member(classfile.TagMethodref, operands))
		}
		return u2s(code, a.class(operands[0]))
	default:
		for _, operand := range operands {
			code = append(code, byte(a.number(operand)))
		}
		return code
	}
}

func (a *assembler) member(tag classfile.Tag, words []string) int {
	return a.constant(tag, a.class(words[0]), a.constant(classfile.TagNameAndType, a.utf8(words[1]), a.utf8(words[2])))
}
