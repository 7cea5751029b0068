package classfile

import (
	"iter"
	"strconv"
	"strings"
)

// Meaning says how an item's bytes are to be read.
type Meaning uint8

// The meanings. Value is set for Number, PoolIndex and FlagBits.
const (
	Structure Meaning = iota // made of its children
	Number
	PoolIndex
	FlagBits
	RawBytes
	Bytecode // one instruction, whose pc is Value
)

// Item is a range of a class file under its name in the specification. The
// children of an item cover its range exactly, in order.
type Item struct {
	// Name is "magic", "methods[2]", or for an attribute its name, as in "Code".
	Name       string
	Start, End int
	Meaning    Meaning
	Value      int64
	// Text is the value spelled out for people, where that says more.
	Text     string
	Children []*Item

	parent *Item
	alias  string // a member is also found as "methods[main]"
}

func (it *Item) add(name string, meaning Meaning, start, end int) *Item {
	child := &Item{Name: name, Meaning: meaning, Start: start, End: end, parent: it}
	it.Children = append(it.Children, child)
	return child
}

func (it *Item) setValue(data []byte) {
	if it.Meaning == RawBytes {
		return
	}
	for _, b := range data {
		it.Value = it.Value<<8 | int64(b)
	}
}

// Parent returns the item that contains this one, or nil for the whole file.
func (it *Item) Parent() *Item { return it.parent }

// Path returns the path by which the root finds this item.
func (it *Item) Path() string {
	switch {
	case it.parent == nil:
		return ""
	case it.parent.parent == nil:
		return it.Name
	}
	return it.parent.Path() + "." + it.Name
}

// Find returns the first item with a path such as "major_version",
// "constant_pool[7].tag" or "methods[main].Code.code.pc[4]", or nil. A member
// is named by its position or by its name.
func (it *Item) Find(path string) *Item {
	if path == "" {
		return it
	}
	name, rest, _ := strings.Cut(path, ".")
	for _, child := range it.Children {
		if child.Name == name || child.alias == name && name != "" {
			if found := child.Find(rest); found != nil {
				return found
			}
		}
	}
	return nil
}

// At returns the innermost item that contains a file offset, or nil.
func (it *Item) At(offset int) *Item {
	if offset < it.Start || offset >= it.End {
		return nil
	}
	for _, child := range it.Children {
		if found := child.At(offset); found != nil {
			return found
		}
	}
	return it
}

// All yields the item and everything in it, in file order.
func (it *Item) All() iter.Seq[*Item] {
	return func(yield func(*Item) bool) { it.walk(yield) }
}

func (it *Item) walk(yield func(*Item) bool) bool {
	if !yield(it) {
		return false
	}
	for _, child := range it.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// maxItemText bounds an item's text, since thousands may name one long constant.
const maxItemText = 400

func shorten(text string) string {
	if len(text) <= maxItemText {
		return text
	}
	return strings.ToValidUTF8(text[:maxItemText], "") + "…"
}

// completeTree closes what a failure left open and spells out pool references.
func (p *parser) completeTree(root *Item) {
	for it := p.open; it != root; it = it.parent {
		it.End = max(it.End, p.pos)
	}
	texts := make([]string, p.pool.Len())
	for i := range texts {
		texts[i] = shorten(p.pool.Describe(i))
	}
	for it := range root.All() {
		if it.Meaning == PoolIndex && int(it.Value) < len(texts) {
			it.Text = texts[it.Value]
		}
	}
	for _, it := range root.Children {
		if i := int(it.Value); it.Meaning == Structure && 0 < i && i < len(texts) {
			it.Text = p.pool.Tag(i).String() + " " + texts[i]
		}
	}
}

// describeConstant reads a pool entry into the tree. Its Value is its index.
func (p *parser) describeConstant(i int, tag Tag) {
	p.begin("constant_pool", i)
	p.open.Value = int64(i)
	p.u1("tag")
	p.annotate("CONSTANT_" + tag.String())
	switch layout := tags[tag]; tag {
	case TagUtf8:
		if text := p.bytes(p.u2("length"), "bytes"); len(text) > 0 {
			p.annotate(shorten(ToText(string(text))))
		}
	case TagInteger, TagFloat:
		p.u4("bytes")
	case TagLong, TagDouble:
		p.u4("high_bytes")
		p.u4("low_bytes")
	case TagMethodHandle:
		p.annotate(RefKind(p.u1(layout.first)).String())
		p.index(layout.second)
	case TagDynamic, TagInvokeDynamic:
		p.u2(layout.first)
		p.index(layout.second)
	default:
		if p.index(layout.first); layout.second != "" {
			p.index(layout.second)
		}
	}
	p.end()
}

func (p *parser) describeMember(name, descriptor string) {
	if p.open == nil {
		return
	}
	p.open.alias = shorten(p.path[len(p.path)-1].name + "[" + ToText(name) + "]")
	if strings.HasPrefix(descriptor, "(") {
		p.open.Text = shorten(ToText(JavaMethod(name, descriptor)))
	} else {
		p.open.Text = shorten(ToText(JavaType(descriptor) + " " + name))
	}
}

// describeBytecode splits the code item just read into instructions.
func (p *parser) describeBytecode(code []byte) {
	if p.open == nil {
		return
	}
	item := p.open.Children[len(p.open.Children)-1]
	item.Meaning = Structure
	next := item.Start
	for in := range Instructions(code) {
		child := item.add("pc["+strconv.Itoa(in.PC)+"]", Bytecode, next, next+in.Length)
		child.Value, child.Text = int64(in.PC), shorten(p.pool.Disassemble(in))
		next = child.End
	}
	if next < item.End {
		item.add("undecodable", RawBytes, next, item.End)
	}
}

// clearBody leaves an attribute's item with only its name and length.
func (p *parser) clearBody(a *attribute) {
	if a.item != nil {
		a.item.Children = a.item.Children[:2]
	}
}

// rawBody shows an attribute's body as plain bytes.
func (p *parser) rawBody(a *attribute) {
	if p.clearBody(a); a.item != nil && a.length > 0 {
		a.item.add("info", RawBytes, a.start, a.end())
	}
}
