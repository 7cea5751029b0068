package verify

import (
	"fmt"
	"slices"
	"strings"

	"jvmscope/classfile"
)

// details is what goes into the "Exception Details" of a VerifyError.
type details struct {
	pc              int
	reason          string
	frame, declared *State
}

const (
	badCodeReason     = "Error exists in the bytecode"
	badStackMapReason = "Invalid stackmap specification."
	overflowReason    = "Exceeded max stack size."
)

// These spell a type together with where it comes from.

func implied(t Type) string             { return t.String() }
func fromPool(t Type, index int) string { return fmt.Sprintf("%v (constant pool %d)", t, index) }
func fromSignature(t Type) string       { return t.String() + " (from method signature)" }

func fromSlot(t Type, frame, part string, index int) string {
	return fmt.Sprintf("%v (%s, %s[%d])", t, frame, part, index)
}

func mismatch(pc int, found, wanted string) details {
	return details{pc: pc, reason: "Type " + found + " is not assignable to " + wanted}
}

func invalid(pc int, found string) details { return details{pc: pc, reason: "Invalid type: " + found} }

func slotMismatch(pc int, part string, index int, found, wanted Type) details {
	return mismatch(pc, fromSlot(found, "current frame", part, index), fromSlot(wanted, "stack map", part, index))
}

// snapshot returns the current frame with the stack as deep as it was when
// the instruction began.
func (c *checker) snapshot() *State {
	frame := c.current()
	frame.Stack = c.stack[:c.depthBefore]
	return &frame
}

func (c *checker) badCode() details { return details{pc: c.in.PC, reason: badCodeReason} }

func (c *checker) missingFrame() details {
	return details{pc: c.in.PC, reason: "Expected stackmap frame at this location."}
}

func (c *checker) badPoolIndex(index int) details {
	return details{pc: c.in.PC, reason: fmt.Sprintf("Constant pool index %d is invalid", index)}
}

func (c *checker) badLocal(index int) details {
	return details{pc: c.in.PC, reason: fmt.Sprintf("Local index %d is invalid", index)}
}

func (c *checker) inFrame(reason string) details {
	return details{pc: c.in.PC, reason: reason, frame: c.snapshot()}
}

func (c *checker) popped() string {
	return fromSlot(c.stack[c.depth], "current frame", "stack", c.depth)
}

func (c *checker) poppedIsNot(wanted string) details {
	return c.inFrame(mismatch(0, c.popped(), wanted).reason)
}

func (c *checker) poppedIsInvalid() details { return c.inFrame(invalid(0, c.popped()).reason) }

func (c *checker) localIsNot(index int, wanted Type) details {
	return c.inFrame(mismatch(0, fromSlot(c.locals[index], "current frame", "locals", index), implied(wanted)).reason)
}

// malformed refuses the method with a ClassFormatError.
func (c *checker) malformed(format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	c.throw(Error{Exception: classfile.ClassFormatError, Reason: reason, Message: reason + " in method '" + c.javaName() + "'"})
}

// fail refuses the method with a VerifyError.
func (c *checker) fail(d details, format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	var out strings.Builder
	section := func(title string, lines ...string) {
		if len(lines) > 0 {
			out.WriteString("  " + title + ":\n    " + strings.Join(lines, "\n    ") + "\n")
		}
	}
	out.WriteString(reason + "\nException Details:\n")
	section("Location", fmt.Sprintf("%s.%s%s @%d: %s", c.file.Name, c.method.Name, c.method.Descriptor, d.pc, c.mnemonicAt(d.pc)))
	section("Reason", d.reason)
	section("Current Frame", frameLines(d.frame)...)
	section("Stackmap Frame", frameLines(d.declared)...)
	section("Bytecode", hexLines(c.code.Bytecode)...)
	section("Exception Handler Table", handlerLines(c.code)...)
	writeStackMap(&out, c.code)
	c.throw(Error{Exception: VerifyError, Reason: reason, Message: out.String(), PC: c.in.PC})
}

func (c *checker) mnemonicAt(pc int) string {
	if pc >= len(c.code.Bytecode) {
		return "<invalid>"
	}
	if op := classfile.Opcode(c.code.Bytecode[pc]); op.Defined() {
		return op.String()
	}
	return "<illegal>"
}

func frameLines(frame *State) []string {
	if frame == nil {
		return nil
	}
	flags := "flags: { }"
	if frame.ThisUninitialized {
		flags = "flags: { flagThisUninit }"
	}
	return []string{fmt.Sprintf("bci: @%d", frame.PC), flags, "locals: " + typeList(frame.Locals), "stack: " + typeList(frame.Stack)}
}

func typeList(types []Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = " " + t.String()
	}
	return "{" + strings.Join(names, ",") + " }"
}

func hexLines(code []byte) []string {
	var lines []string
	for at := 0; at <= len(code); at += 16 {
		var groups strings.Builder
		for pair := range slices.Chunk(code[at:min(at+16, len(code))], 2) {
			fmt.Fprintf(&groups, " %x", pair)
		}
		lines = append(lines, fmt.Sprintf("%07x:%-40s", at, groups.String()))
	}
	return lines
}

func handlerLines(code *classfile.Code) []string {
	var lines []string
	for _, h := range code.Handlers {
		lines = append(lines, fmt.Sprintf("bci [%d, %d] => handler: %d", h.Start, h.End, h.Handler))
	}
	return lines
}

func writeStackMap(out *strings.Builder, code *classfile.Code) {
	if len(code.StackMapTable) > 0 {
		out.WriteString("  Stackmap Table:\n")
	}
	entries, _ := code.StackMapFrames() // what is readable is shown
	for _, entry := range entries {
		out.WriteString("    ")
		switch name, contents := describeEntry(entry); {
		case !entry.Incomplete:
			fmt.Fprintf(out, "%s(@%d%s)\n", name, entry.PC, contents)
		case contents != "":
			fmt.Fprintf(out, "%s(@%d), output truncated, Stackmap exceeds table size.", name, entry.PC)
		}
	}
}

func describeEntry(entry classfile.StackMapFrame) (name, contents string) {
	switch locals, stack := itemList(entry.Locals), itemList(entry.Stack); {
	case entry.Kind == classfile.SameLocalsOneStackItemFrame && entry.Extended():
		return "same_locals_1_stack_item_extended", "," + stack
	case entry.Kind == classfile.SameLocalsOneStackItemFrame:
		return "same_locals_1_stack_item_frame", "," + stack
	case entry.Kind == classfile.ChopFrame:
		return "chop_frame", fmt.Sprintf(",%d", entry.Chopped)
	case entry.Kind == classfile.AppendFrame:
		return "append_frame", "," + locals
	case entry.Kind == classfile.FullFrame:
		return "full_frame", ",{" + locals + "},{" + stack + "}"
	case entry.Extended():
		return "same_frame_extended", ""
	default:
		return "same_frame", ""
	}
}

func itemList(types []classfile.VerificationType) string {
	names := make([]string, len(types))
	for i, t := range types {
		if names[i] = t.Tag.String(); t.Tag >= classfile.ItemObject {
			names[i] += fmt.Sprintf("[#%d]", t.Operand)
		}
	}
	return strings.Join(names, ",")
}
