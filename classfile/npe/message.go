package npe

import (
	"strconv"
	"strings"

	"jvmscope/classfile"
)

// maxDetail is how many dereferences deep an expression is spelled out.
const maxDetail = 5

// Message returns the message, in modified UTF-8, of a NullPointerException
// raised by the instruction at pc. It is empty if that instruction dereferences
// nothing, as when a program makes the exception itself with new.
func Message(class *classfile.Class, method *classfile.Method, pc int) string {
	if method.Code == nil {
		return ""
	}
	in, err := classfile.Decode(method.Code.Bytecode, pc)
	action := failedAction(&class.Pool, &in)
	if err != nil || action == "" {
		return ""
	}
	s := speller{pool: &class.Pool, method: method, origins: trace(&class.Pool, method.Code, pc)}
	pop, _ := class.Pool.StackEffect(&in)
	null := pop - 1 // the reference is always the deepest operand
	source, found := s.source(pc, null)
	if !found {
		return action
	}
	cause, spelled := s.expression(pc, null, maxDetail)
	switch {
	case !spelled:
		return action + ` because "` // HotSpot leaves the sentence open
	case source.Op.IsInvoke():
		return action + ` because the return value of "` + cause + `" is null`
	}
	return action + ` because "` + cause + `" is null`
}

func failedAction(pool *classfile.Pool, in *classfile.Instruction) string {
	switch ref := pool.Member(in.Index); in.Op {
	case classfile.OpArraylength:
		return "Cannot read the array length"
	case classfile.OpAthrow:
		return "Cannot throw exception"
	case classfile.OpMonitorenter:
		return "Cannot enter synchronized block"
	case classfile.OpMonitorexit:
		return "Cannot exit synchronized block"
	case classfile.OpGetfield:
		return `Cannot read field "` + ref.Name + `"`
	case classfile.OpPutfield:
		return `Cannot assign field "` + ref.Name + `"`
	case classfile.OpInvokevirtual, classfile.OpInvokespecial, classfile.OpInvokeinterface:
		if ref.Name != classfile.Constructor {
			return `Cannot invoke "` + methodName(ref) + `"`
		}
	default:
		if in.Op.IsArrayLoad() {
			return "Cannot load from " + elementName(in.Op) + " array"
		}
		if in.Op.IsArrayStore() {
			return "Cannot store to " + elementName(in.Op) + " array"
		}
	}
	return ""
}

func elementName(op classfile.Opcode) string {
	switch kind := op.ElementKind(); kind {
	case classfile.Reference:
		return "object"
	case classfile.Byte:
		return "byte/boolean"
	default:
		return kind.String()
	}
}

func className(name string) string {
	if name == classfile.ObjectClass || name == "java/lang/String" {
		return strings.TrimPrefix(name, "java/lang/")
	}
	return classfile.BinaryName(name)
}

func methodName(ref classfile.MemberRef) string {
	var parameters []string
	for parameter := range classfile.Parameters(ref.Descriptor) {
		name := classfile.JavaType(parameter)
		// A prefix is enough here, so StringBuilder is shortened too.
		if strings.HasPrefix(name, "java.lang.Object") || strings.HasPrefix(name, "java.lang.String") {
			name = strings.TrimPrefix(name, "java.lang.")
		}
		parameters = append(parameters, name)
	}
	return className(ref.Class) + "." + ref.Name + "(" + strings.Join(parameters, ", ") + ")"
}

// speller turns operands back into source text.
type speller struct {
	pool    *classfile.Pool
	method  *classfile.Method
	origins map[int]*origins
	spelled int // expressions so far
}

// source returns the instruction that pushed a slot of the stack at pc,
// counting from the top.
func (s *speller) source(pc, slot int) (classfile.Instruction, bool) {
	o := s.origins[pc]
	if o == nil || slot >= len(o.pushedBy) {
		return classfile.Instruction{}, false
	}
	in, err := classfile.Decode(s.method.Code.Bytecode, o.pushedBy[len(o.pushedBy)-1-slot])
	return in, err == nil
}

// expression spells a slot of the stack at pc, if it is simple enough.
func (s *speller) expression(pc, slot, detail int) (text string, spelled bool) {
	in, found := s.source(pc, slot)
	// Handmade code can feed an instruction its own result, so there is a bound.
	if s.spelled++; !found || detail == 0 || s.spelled > classfile.MaxCodeLength {
		return "", false
	}
	switch op, ref := in.Op, s.pool.Member(in.Index); {
	case op.IsLoad():
		kind := op.Info().Gives
		return s.local(&in, !s.origins[pc].wasAssigned(in.Index)), kind == classfile.Int || kind == classfile.Reference
	case op == classfile.OpAconstNull:
		return "null", true
	case classfile.OpIconstM1 <= op && op <= classfile.OpIconst5:
		return strconv.Itoa(int(op) - int(classfile.OpIconst0)), true
	case op == classfile.OpBipush:
		return strconv.Itoa(in.Value), true
	case op == classfile.OpSipush:
		return strconv.Itoa(int(uint16(in.Value))), true
	case op == classfile.OpIaload || op == classfile.OpAaload:
		return s.operand(in.PC, 1, detail-1, "<array>") + "[" + s.operand(in.PC, 0, detail, "...") + "]", true
	case op == classfile.OpGetstatic:
		return className(ref.Class) + "." + ref.Name, true
	case op == classfile.OpGetfield:
		if object, spelled := s.expression(in.PC, 0, detail-1); spelled {
			return object + "." + ref.Name, true
		}
		return ref.Name, true
	case op.IsInvoke() && op != classfile.OpInvokedynamic:
		return methodName(ref), true
	}
	return "", false
}

func (s *speller) operand(pc, slot, detail int, otherwise string) string {
	if text, spelled := s.expression(pc, slot, detail); spelled {
		return text
	}
	return otherwise
}

// local names the variable that an instruction loads. Without a table it can
// name a parameter only while nothing else has been stored in its slot.
func (s *speller) local(load *classfile.Instruction, untouched bool) string {
	if variable, listed := s.method.Code.LocalVariable(load.Index, load.PC); listed {
		return variable.Name
	}
	slot := 0
	if !s.method.IsStatic() {
		if slot++; load.Index == 0 && untouched {
			return "this"
		}
	}
	for i, kind := range classfile.ParameterKinds(s.method.Descriptor) {
		if untouched && slot <= load.Index && load.Index < slot+kind.Slots() {
			return "<parameter" + strconv.Itoa(i+1) + ">"
		}
		slot += kind.Slots()
	}
	return "<local" + strconv.Itoa(load.Index) + ">"
}
