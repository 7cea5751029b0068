package caption

import (
	"strconv"
	"strings"

	"jvmscope/assets"
	"jvmscope/classfile"
	"jvmscope/viz/typeset"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// family names the catalogue entry that an opcode shares with its kin, as iadd does with ladd.
func family(op classfile.Opcode) string {
	within := func(first, last classfile.Opcode) bool { return first <= op && op <= last }
	name := op.String()
	switch {
	case op.IsLoad():
		return "load"
	case op.IsStore():
		return "store"
	case op.IsArrayLoad():
		return "arrayLoad"
	case op.IsArrayStore():
		return "arrayStore"
	case within(classfile.OpIconstM1, classfile.OpDconst1):
		return "const"
	case within(classfile.OpIadd, classfile.OpLxor):
		if floating := name[0] == 'f' || name[0] == 'd'; floating && op <= classfile.OpDrem {
			return name[1:] + ".floating"
		}
		return name[1:]
	case within(classfile.OpI2b, classfile.OpI2s):
		return "narrow"
	case op == classfile.OpF2i || op == classfile.OpF2l || op == classfile.OpD2i || op == classfile.OpD2l:
		return "truncate"
	case op == classfile.OpL2i:
		return name
	case within(classfile.OpI2l, classfile.OpD2f):
		return "convert"
	case within(classfile.OpFcmpl, classfile.OpDcmpg):
		return name[1:]
	case within(classfile.OpIfeq, classfile.OpIfle):
		return "if"
	case within(classfile.OpIfIcmpeq, classfile.OpIfIcmple):
		return "if_icmp"
	case within(classfile.OpIreturn, classfile.OpAreturn):
		return "returnValue"
	default:
		return strings.TrimSuffix(name, "_w")
	}
}

// opcodeGaps are the gaps that the mnemonic alone fills.
func opcodeGaps(words *assets.Catalogue, op classfile.Opcode) []string {
	name := op.String()
	typeOf := func(letter byte) string { return words.Say("letter." + string(letter)) }
	relation := map[string]string{"eq": "==", "ne": "!=", "lt": "<", "ge": ">=", "gt": ">", "le": "<="}[name[len(name)-2:]]
	return []string{"op", name, "type", typeOf(name[0]), "to", typeOf(name[len(name)-1]), "relation", relation}
}

// Explain says in one line what an opcode does (JVMS §6.5).
func Explain(words *assets.Catalogue, op classfile.Opcode) string {
	return words.Say("op."+family(op), opcodeGaps(words, op)...)
}

// Effect is what an opcode does to the operand stack, as in "…, int, int → …, int".
func Effect(words *assets.Catalogue, op classfile.Opcode) string {
	tokens := strings.Fields(op.Info().Effect)
	for i, token := range tokens {
		if word := strings.TrimRight(token, ",[]"); words.Has("effect." + word) {
			tokens[i] = words.Say("effect."+word) + token[len(word):]
		}
	}
	return strings.Join(tokens, " ")
}

func instruction(words *assets.Catalogue, e *event.Event, s *snapshot.Snapshot) Caption {
	op, _ := classfile.OpcodeNamed(e.Opcode)
	key := "did." + strings.TrimSuffix(family(op), ".floating")
	if e.Jumped && words.Has(key+".jumps") {
		key += ".jumps"
	}
	arguments := e.Operands
	if op.IsInvoke() && op != classfile.OpInvokestatic && op != classfile.OpInvokedynamic && len(arguments) > 0 {
		arguments = arguments[1:] // the receiver has its own place in the sentence
	}
	if op.IsInvoke() && len(arguments) > 0 {
		key += ".arguments"
	}
	operand := func(i int) string {
		if i >= len(e.Operands) {
			return ""
		}
		return Brief(e.Operands[i].Text)
	}
	gaps := append(opcodeGaps(words, op),
		"a", operand(0), "b", operand(1), "c", operand(2), "operands", list(words, e.Operands),
		"arguments", list(words, arguments), "result", list(words, e.Results), "next", strconv.Itoa(e.Next),
		"target", Named(operandText(e)), "local", local(words, op, e, s), "method", Method(e.Site))
	return Caption{typeset.Visible(words.Say(key, gaps...)), section(e)}
}

func operandText(e *event.Event) string {
	_, operands, _ := strings.Cut(strings.TrimPrefix(e.Instruction, "wide "), " ")
	return operands
}

// Named shortens what a disassembled instruction names to what source code would say:
// java/lang/System.out:Ljava/io/PrintStream; becomes System.out.
func Named(operand string) string {
	if site, isDynamic := strings.CutPrefix(operand, "#"); isDynamic {
		_, operand, _ = strings.Cut(site, ":")
	}
	name, _, _ := strings.Cut(operand, ":")
	class, member, isMember := strings.Cut(strings.ReplaceAll(name, `"`, ""), ".")
	if strings.HasPrefix(class, "[") {
		class = classfile.JavaType(class)
	}
	if class = Simple(classfile.BinaryName(class)); isMember {
		return class + "." + member
	}
	return class
}

// local names the local variable of a load, store, iinc or ret.
func local(words *assets.Catalogue, op classfile.Opcode, e *event.Event, s *snapshot.Snapshot) string {
	number, _, _ := strings.Cut(strings.ReplaceAll(operandText(e), ",", " "), " ")
	if op.Info().Format == classfile.ImplicitLocal {
		number = e.Opcode[len(e.Opcode)-1:]
	}
	if s != nil && s.Current() != nil && len(s.Current().Frames) > 0 {
		for _, slot := range s.Current().Frames[0].Locals {
			if strconv.Itoa(slot.Index) == number && slot.Name != "" {
				return words.Say("local.named", "index", number, "name", slot.Name)
			}
		}
	}
	return words.Say("local", "index", number)
}
