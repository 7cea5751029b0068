package classfile

import (
	"math"
	"strconv"
)

// Tag is the kind of a constant pool entry (JVMS §4.4).
type Tag uint8

// The tags. TagNone stands for index 0, for the slot after a long or double,
// and for an index outside the pool.
const (
	TagNone               Tag = 0
	TagUtf8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldref           Tag = 9
	TagMethodref          Tag = 10
	TagInterfaceMethodref Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// tags gives each entry's name, its size after the tag (for Utf8, the size of
// its length), the first version that has it, and the names of its indexes.
var tags = [...]struct {
	name          string
	size          int
	since         uint16
	first, second string
}{
	TagNone:               {name: "None"},
	TagUtf8:               {"Utf8", 2, 0, "", ""},
	TagInteger:            {"Integer", 4, 0, "", ""},
	TagFloat:              {"Float", 4, 0, "", ""},
	TagLong:               {"Long", 8, 0, "", ""},
	TagDouble:             {"Double", 8, 0, "", ""},
	TagClass:              {"Class", 2, 0, "name_index", ""},
	TagString:             {"String", 2, 0, "string_index", ""},
	TagFieldref:           {"Fieldref", 4, 0, "class_index", "name_and_type_index"},
	TagMethodref:          {"Methodref", 4, 0, "class_index", "name_and_type_index"},
	TagInterfaceMethodref: {"InterfaceMethodref", 4, 0, "class_index", "name_and_type_index"},
	TagNameAndType:        {"NameAndType", 4, 0, "name_index", "descriptor_index"},
	TagMethodHandle:       {"MethodHandle", 3, Java7, "reference_kind", "reference_index"},
	TagMethodType:         {"MethodType", 2, Java7, "descriptor_index", ""},
	TagDynamic:            {"Dynamic", 4, Java11, "bootstrap_method_attr_index", "name_and_type_index"},
	TagInvokeDynamic:      {"InvokeDynamic", 4, Java7, "bootstrap_method_attr_index", "name_and_type_index"},
	TagModule:             {"Module", 2, Java9, "name_index", ""},
	TagPackage:            {"Package", 2, Java9, "name_index", ""},
}

func (t Tag) defined() bool { return int(t) < len(tags) && tags[t].size > 0 }

// String returns the name in the specification, without "CONSTANT_".
func (t Tag) String() string {
	if t != TagNone && !t.defined() {
		return "Tag" + strconv.Itoa(int(t))
	}
	return tags[t].name
}

// IsMember reports whether the entry refers to a field or method.
func (t Tag) IsMember() bool { return TagFieldref <= t && t <= TagInterfaceMethodref }

// Loadable reports whether the entry can be pushed on the stack.
func (t Tag) Loadable() bool {
	return TagInteger <= t && t <= TagString || TagMethodHandle <= t && t <= TagDynamic
}

// RefKind is the kind of a method handle (JVMS §5.4.3.5).
type RefKind uint8

// The method handle kinds.
const (
	RefGetField RefKind = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// String returns the name in the specification, as in "REF_invokeStatic".
func (k RefKind) String() string {
	if k < RefGetField || k > RefInvokeInterface {
		return "REF_" + strconv.Itoa(int(k))
	}
	return "REF_" + [...]string{
		"getField", "getStatic", "putField", "putStatic", "invokeVirtual",
		"invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
	}[k-1]
}

// Pool is a constant pool. Entries are read in place, and an accessor that is
// given an index of the wrong kind returns zero values.
type Pool struct {
	text    string   // the file up to the end of the pool
	offsets []uint32 // of each entry's tag in text, or 0 for none
}

// MemberRef is a symbolic reference to a field or method.
type MemberRef struct {
	Tag                     Tag
	ClassIndex              int
	Class, Name, Descriptor string
}

// DynamicRef is a dynamically computed constant or call site.
type DynamicRef struct {
	Bootstrap        int // an index into Class.BootstrapMethods
	Name, Descriptor string
}

// Len returns constant_pool_count, which is one more than the last index.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag returns the kind of entry i.
func (p *Pool) Tag(i int) Tag {
	if uint(i) >= uint(len(p.offsets)) || p.offsets[i] == 0 {
		return TagNone
	}
	return Tag(p.text[p.offsets[i]])
}

// Offset returns where entry i starts in the file, or 0 if there is none.
func (p *Pool) Offset(i int) int {
	if p.Tag(i) == TagNone {
		return 0
	}
	return int(p.offsets[i])
}

// u2 reads the two bytes that lie skip bytes after the tag of entry i.
func (p *Pool) u2(i, skip int) int {
	at := int(p.offsets[i]) + 1 + skip
	return int(p.text[at])<<8 | int(p.text[at+1])
}

// Operands returns the one or two numbers that an entry such as a Class or a
// Methodref consists of. They are zero for Utf8 and the numeric entries.
func (p *Pool) Operands(i int) (first, second int) {
	switch tag := p.Tag(i); {
	case tag == TagMethodHandle:
		return int(p.text[p.offsets[i]+1]), p.u2(i, 1)
	case tags[tag].second != "":
		return p.u2(i, 0), p.u2(i, 2)
	case tags[tag].first != "":
		return p.u2(i, 0), 0
	}
	return 0, 0
}

// Utf8 returns a Utf8 entry, still in modified UTF-8.
func (p *Pool) Utf8(i int) string {
	if p.Tag(i) != TagUtf8 {
		return ""
	}
	start := int(p.offsets[i]) + 3
	return p.text[start : start+p.u2(i, 0)]
}

func (p *Pool) utf8Behind(i int, tag Tag) string {
	if p.Tag(i) != tag {
		return ""
	}
	return p.Utf8(p.u2(i, 0))
}

// ClassName returns the name in a Class entry.
func (p *Pool) ClassName(i int) string { return p.utf8Behind(i, TagClass) }

// StringValue returns the value of a String entry, in modified UTF-8.
func (p *Pool) StringValue(i int) string { return p.utf8Behind(i, TagString) }

// MethodType returns the descriptor in a MethodType entry.
func (p *Pool) MethodType(i int) string { return p.utf8Behind(i, TagMethodType) }

// ModuleName returns the name in a Module entry.
func (p *Pool) ModuleName(i int) string { return p.utf8Behind(i, TagModule) }

// PackageName returns the name in a Package entry.
func (p *Pool) PackageName(i int) string { return p.utf8Behind(i, TagPackage) }

// NameAndType returns the two parts of a NameAndType entry.
func (p *Pool) NameAndType(i int) (name, descriptor string) {
	if p.Tag(i) != TagNameAndType {
		return "", ""
	}
	return p.Utf8(p.u2(i, 0)), p.Utf8(p.u2(i, 2))
}

// Member returns a Fieldref, Methodref or InterfaceMethodref entry.
func (p *Pool) Member(i int) MemberRef {
	tag := p.Tag(i)
	if !tag.IsMember() {
		return MemberRef{}
	}
	class := p.u2(i, 0)
	name, descriptor := p.NameAndType(p.u2(i, 2))
	return MemberRef{tag, class, p.ClassName(class), name, descriptor}
}

// MethodHandle returns the kind of a MethodHandle entry and its member's index.
func (p *Pool) MethodHandle(i int) (kind RefKind, member int) {
	if p.Tag(i) != TagMethodHandle {
		return 0, 0
	}
	first, member := p.Operands(i)
	return RefKind(first), member
}

// Dynamic returns a Dynamic or InvokeDynamic entry.
func (p *Pool) Dynamic(i int) DynamicRef {
	if tag := p.Tag(i); tag != TagDynamic && tag != TagInvokeDynamic {
		return DynamicRef{}
	}
	name, descriptor := p.NameAndType(p.u2(i, 2))
	return DynamicRef{p.u2(i, 0), name, descriptor}
}

// Descriptor returns the descriptor of a member, Dynamic or InvokeDynamic entry.
func (p *Pool) Descriptor(i int) string {
	if tag := p.Tag(i); !tag.IsMember() && tag != TagDynamic && tag != TagInvokeDynamic {
		return ""
	}
	_, descriptor := p.NameAndType(p.u2(i, 2))
	return descriptor
}

// Bits returns the raw value of an Integer, Float, Long or Double entry.
func (p *Pool) Bits(i int) uint64 {
	tag := p.Tag(i)
	if tag < TagInteger || tag > TagDouble {
		return 0
	}
	var bits uint64
	for skip := 0; skip < tags[tag].size; skip += 2 {
		bits = bits<<16 | uint64(p.u2(i, skip))
	}
	return bits
}

// Int returns the value of an Integer entry.
func (p *Pool) Int(i int) int32 { return int32(p.Bits(i)) }

// Float returns the value of a Float entry.
func (p *Pool) Float(i int) float32 { return math.Float32frombits(uint32(p.Bits(i))) }

// Long returns the value of a Long entry.
func (p *Pool) Long(i int) int64 { return int64(p.Bits(i)) }

// Double returns the value of a Double entry.
func (p *Pool) Double(i int) float64 { return math.Float64frombits(p.Bits(i)) }

// ConstantKind returns the kind that ldc pushes for entry i, or Void if the
// entry is not loadable.
func (p *Pool) ConstantKind(i int) Kind {
	switch p.Tag(i) {
	case TagInteger:
		return Int
	case TagFloat:
		return Float
	case TagLong:
		return Long
	case TagDouble:
		return Double
	case TagClass, TagString, TagMethodHandle, TagMethodType:
		return Reference
	case TagDynamic:
		return KindOf(p.Descriptor(i)).OnStack()
	default:
		return Void
	}
}
