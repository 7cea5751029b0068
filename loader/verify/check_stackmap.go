package verify

import (
	"errors"
	"slices"

	"jvmscope/classfile"
)

// readStackMap expands the StackMapTable, in which each entry is a change to
// the frame before it (JVMS §4.7.4).
func (c *checker) readStackMap(frame State) {
	entries, err := c.code.StackMapFrames()
	var damage *classfile.Error
	errors.As(err, &damage)
	c.declared = make([]State, 0, len(entries))
	for _, entry := range entries {
		if entry.Incomplete {
			locals := c.declaredTypes(nil, entry.Locals) // an earlier fault comes first
			if entry.Stack != nil {
				c.checkTypes(len(locals) <= c.code.MaxLocals)
			}
			c.declaredTypes(nil, entry.Stack)
			break
		}
		frame = c.nextFrame(frame, entry)
		if !c.isInstruction(frame.PC) {
			c.fail(details{reason: badStackMapReason, frame: &frame}, "StackMapTable error: bad offset")
		}
		c.declared = append(c.declared, frame)
	}
	if damage != nil {
		c.unreadableStackMap(damage.Message)
	}
}

func (c *checker) nextFrame(frame State, entry classfile.StackMapFrame) State {
	frame.PC = entry.PC
	switch entry.Kind {
	case classfile.ChopFrame:
		for range entry.Chopped {
			c.checkTypes(len(frame.Locals) > 0)
			last := len(frame.Locals) - 1
			if frame.Locals[last].isSecondHalf() {
				last--
			}
			frame.Locals = frame.Locals[:last]
		}
	case classfile.AppendFrame:
		frame.Locals = c.declaredTypes(frame.Locals, entry.Locals)
	case classfile.FullFrame:
		frame.Locals = c.declaredTypes(nil, entry.Locals)
	default:
	}
	frame.ThisUninitialized = slices.Contains(frame.Locals, Type{Kind: UninitializedThis})
	c.checkTypes(len(frame.Locals) <= c.code.MaxLocals)
	frame.Stack = c.declaredTypes(nil, entry.Stack)
	c.checkTypes(len(frame.Stack) <= c.code.MaxStack)
	return frame
}

// checkTypes judges a list of types that has been read in full.
func (c *checker) checkTypes(fits bool) {
	if !fits {
		c.malformed("StackMapTable format error: bad type array size")
	}
	if c.declaresBadNew {
		c.malformed("StackMapTable format error: bad offset for Uninitialized")
	}
}

// declaredTypes returns a copy of slots with the types appended.
func (c *checker) declaredTypes(slots []Type, types []classfile.VerificationType) []Type {
	c.spend(len(slots) + len(types))
	slots = slices.Grow(slices.Clip(slots), len(types))
	for _, t := range types {
		slots = appendSlots(slots, c.declaredType(t))
	}
	return slots
}

func (c *checker) declaredType(t classfile.VerificationType) Type {
	switch t.Tag {
	case classfile.ItemObject:
		if c.pool.Tag(t.Operand) != classfile.TagClass {
			c.unreadableStackMap("StackMapTable format error: bad class index")
		}
		return reference(c.pool.ClassName(t.Operand))
	case classfile.ItemUninitialized:
		if !c.isInstruction(t.Operand) || classfile.Opcode(c.code.Bytecode[t.Operand]) != classfile.OpNew {
			c.declaresBadNew = true
		}
		return Type{Kind: Uninitialized, PC: uint16(t.Operand)}
	default:
		return Type{Kind: [...]Kind{Top, Int, Float, Double, Long, Null, UninitializedThis}[t.Tag]}
	}
}

func (c *checker) unreadableStackMap(message string) {
	c.throw(Error{Exception: classfile.ClassFormatError, Reason: message, Message: message, final: true})
}
