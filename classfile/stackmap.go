package classfile

import "strconv"

// FrameKind is the form of a StackMapTable entry (JVMS §4.7.4).
type FrameKind uint8

// The frame forms. The extended forms are not told apart.
const (
	SameFrame FrameKind = iota
	SameLocalsOneStackItemFrame
	ChopFrame
	AppendFrame
	FullFrame
	ReservedFrame
)

// The frame_type values at which a form begins.
const (
	oneStackItemType         = 64
	reservedType             = 128
	oneStackItemExtendedType = 247
	sameExtendedType         = 251
	fullType                 = 255
)

// String returns the name in the specification.
func (k FrameKind) String() string {
	return [...]string{"same", "same_locals_1_stack_item", "chop", "append", "full_frame", "reserved"}[k]
}

// TypeTag is the kind of a verification_type_info.
type TypeTag uint8

// The verification type tags.
const (
	ItemTop TypeTag = iota
	ItemInteger
	ItemFloat
	ItemDouble
	ItemLong
	ItemNull
	ItemUninitializedThis
	ItemObject
	ItemUninitialized
)

// String returns the name in the specification, without "ITEM_".
func (t TypeTag) String() string {
	if t > ItemUninitialized {
		return "Tag" + strconv.Itoa(int(t))
	}
	return [...]string{"Top", "Integer", "Float", "Double", "Long", "Null", "UninitializedThis", "Object", "Uninitialized"}[t]
}

// VerificationType is a type in a stack map frame. Operand is a pool index
// for ItemObject, and the pc of a new instruction for ItemUninitialized.
type VerificationType struct {
	Tag     TypeTag
	Operand int
}

// StackMapFrame is a StackMapTable entry as it is stored: a change to the
// frame before it. A long or double is one entry of Locals or Stack.
type StackMapFrame struct {
	Type            int // frame_type
	Kind            FrameKind
	OffsetDelta, PC int
	Chopped         int                // how many locals a chop frame drops
	Locals, Stack   []VerificationType // an append frame has only the new locals
	Incomplete      bool               // the table is malformed from here on
}

// Extended reports whether the entry spells out its offset_delta.
func (f *StackMapFrame) Extended() bool { return f.Type >= reservedType }

// StackMapFrames decodes the StackMapTable. If that is malformed, the error is
// an *Error with an offset into the attribute's body, and the frames before
// the fault are returned too.
func (c *Code) StackMapFrames() ([]StackMapFrame, error) {
	if len(c.StackMapTable) == 0 {
		return nil, nil
	}
	var frames []StackMapFrame
	r := reader{data: c.StackMapTable}
	err := catch(func() {
		count := r.u2("number_of_entries")
		frames = make([]StackMapFrame, 0, r.room(count, 1))
		for i, pc := 0, -1; i < count; i++ {
			frames = append(frames, StackMapFrame{PC: pc + 1, Incomplete: true})
			r.stackMapFrame(&frames[i])
			pc, frames[i].Incomplete = frames[i].PC, false
		}
		if r.pos != len(r.data) {
			r.failf("wrong attribute size")
		}
	})
	if err == nil {
		return frames, nil
	}
	if err.Message == truncatedMessage {
		err.Message = "access beyond the end of attribute"
	}
	err.Message = "StackMapTable format error: " + err.Message
	return frames, err
}

// stackMapFrame reads one entry, and adds its delta to f.PC.
func (r *reader) stackMapFrame(f *StackMapFrame) {
	f.Type = r.u1("frame_type")
	f.Kind = frameKind(f.Type)
	r.annotate(f.Kind.String())
	if f.OffsetDelta = f.Type % oneStackItemType; f.Extended() {
		f.OffsetDelta = r.u2("offset_delta")
	}
	f.PC += f.OffsetDelta
	switch f.Kind {
	case SameFrame:
	case SameLocalsOneStackItemFrame:
		r.verificationTypes(1, "stack", &f.Stack)
	case ChopFrame:
		f.Chopped = sameExtendedType - f.Type
	case AppendFrame:
		r.verificationTypes(f.Type-sameExtendedType, "locals", &f.Locals)
	case FullFrame:
		r.verificationTypes(r.u2("number_of_locals"), "locals", &f.Locals)
		r.verificationTypes(r.u2("number_of_stack_items"), "stack", &f.Stack)
	case ReservedFrame:
		r.failf("reserved frame type")
	}
}

func frameKind(frameType int) FrameKind {
	switch {
	case frameType < oneStackItemType, frameType == sameExtendedType:
		return SameFrame
	case frameType < reservedType, frameType == oneStackItemExtendedType:
		return SameLocalsOneStackItemFrame
	case frameType < oneStackItemExtendedType:
		return ReservedFrame
	case frameType < sameExtendedType:
		return ChopFrame
	case frameType < fullType:
		return AppendFrame
	}
	return FullFrame
}

func (r *reader) verificationTypes(count int, name string, into *[]VerificationType) {
	*into = make([]VerificationType, 0, r.room(count, 1))
	for i := range count {
		r.begin(name, i)
		t := VerificationType{Tag: TypeTag(r.u1("tag"))}
		r.annotate(t.Tag.String())
		switch {
		case t.Tag == ItemObject:
			t.Operand = r.index("cpool_index")
		case t.Tag == ItemUninitialized:
			t.Operand = r.u2("offset")
		case t.Tag > ItemUninitialized:
			r.failf("bad verification type")
		}
		*into = append(*into, t)
		r.end()
	}
}
