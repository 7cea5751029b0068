package classfile

import "strings"

// constantPool reads the pool in three passes, as HotSpot does: the entries,
// then the indexes between them, then their names and descriptors (JVMS §4.4).
func (p *parser) constantPool() {
	p.need(3, "constant_pool_count")
	count := p.u2("constant_pool_count")
	if count == 0 {
		p.fail("Illegal constant pool size %d", count)
	}
	offsets := make([]uint32, p.room(count, 1))
	p.eachConstant(count, func(i int) int {
		offsets[i] = uint32(p.pos)
		return p.constant(i, count)
	})
	*p.pool = Pool{text: string(p.data[:p.pos]), offsets: offsets}
	if p.moduleTag != TagNone && !p.Module {
		return // the class's flags decide which error this is
	}
	p.eachConstant(count, p.checkIndexes)
	if !p.Trusted {
		p.eachConstant(count, p.checkConstant)
	}
}

// eachConstant calls visit, which returns how many slots the entry takes.
func (p *parser) eachConstant(count int, visit func(i int) int) {
	p.path, p.last.name = append(p.path, pathStep{name: "constant_pool"}), ""
	for i := 1; i < count; i += visit(i) {
		p.path[0].index = i
	}
	p.path = p.path[:0]
}

func (p *parser) constant(i, count int) (slots int) {
	p.lastFrom = p.pos
	tag := Tag(p.data[p.pos])
	switch {
	case !tag.defined(), tag >= TagModule && !p.since(Java9):
		p.fail("Unknown constant tag %d", tag)
	case !p.since(tags[tag].since):
		p.fail("Class file version does not support constant tag %d", tag)
	case tag >= TagModule && p.moduleTag == TagNone:
		p.moduleTag = tag
	}
	size := 1 + tags[tag].size
	slots = 1
	switch tag {
	case TagUtf8:
		p.need(size, "")
		size += u2(p.data[p.pos+1:])
	case TagLong, TagDouble:
		if slots = 2; i == count-1 {
			p.fail("Invalid constant pool entry %d", i)
		}
	default:
	}
	p.need(size+1, "") // something follows every entry
	if tag == TagUtf8 && !p.Trusted && !validUtf8(p.data[p.pos+3:p.pos+size], p.class.Major <= 47) {
		p.fail("Illegal UTF8 string in constant pool")
	}
	if p.open != nil {
		p.describeConstant(i, tag)
	} else {
		p.pos += size
	}
	return slots
}

func (p *parser) checkIndexes(i int) (slots int) {
	const invalid = "Invalid constant pool index %d"
	p.lastFrom = p.pool.Offset(i)
	switch tag := p.pool.Tag(i); tag {
	case TagClass, TagString, TagMethodType, TagModule, TagPackage:
		p.expect(p.pool.u2(i, 0), TagUtf8, invalid)
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		p.expect(p.pool.u2(i, 0), TagClass, invalid)
		p.expect(p.pool.u2(i, 2), TagNameAndType, invalid)
	case TagNameAndType:
		p.expect(p.pool.u2(i, 0), TagUtf8, invalid)
		p.expect(p.pool.u2(i, 2), TagUtf8, invalid)
	case TagDynamic, TagInvokeDynamic:
		p.bootstrapsUsed = max(p.bootstrapsUsed, p.pool.u2(i, 0)+1)
		p.expect(p.pool.u2(i, 2), TagNameAndType, invalid)
	case TagMethodHandle:
		p.checkHandleTarget(i)
	default:
	}
	return 1
}

// checkHandleTarget checks that a handle's kind suits its member (JVMS §4.4.8).
func (p *parser) checkHandleTarget(i int) {
	kind, member := p.pool.MethodHandle(i)
	if member == 0 || member >= p.pool.Len() {
		p.fail("Invalid constant pool index %d", member)
	}
	tag := p.pool.Tag(member)
	var suits bool
	wanted := "a method"
	switch kind {
	case RefGetField, RefGetStatic, RefPutField, RefPutStatic:
		suits, wanted = tag == TagFieldref, "a field"
	case RefInvokeVirtual, RefNewInvokeSpecial:
		suits = tag == TagMethodref
	case RefInvokeStatic, RefInvokeSpecial:
		suits = tag == TagMethodref || tag == TagInterfaceMethodref && p.since(Java8)
	case RefInvokeInterface:
		suits, wanted = tag == TagInterfaceMethodref, "an interface method"
	default:
		p.fail("Bad method handle kind at constant pool index %d", i)
	}
	if !suits {
		p.failf("Invalid constant pool index %d in class file %s (not %s)", member, p.name, wanted)
	}
}

func (p *parser) checkConstant(i int) (slots int) {
	p.lastFrom = p.pool.Offset(i)
	switch tag := p.pool.Tag(i); tag {
	case TagClass:
		p.checkClassName(p.pool.ClassName(i))
	case TagNameAndType:
		p.checkNameAndType(i)
	case TagFieldref, TagMethodref, TagInterfaceMethodref, TagDynamic, TagInvokeDynamic:
		p.checkUse(tag, p.pool.u2(i, 2))
	case TagMethodHandle:
		p.checkHandleName(i)
	case TagMethodType:
		p.checkMethodDescriptor("type", p.pool.MethodType(i))
	default:
	}
	return 1
}

func (p *parser) checkNameAndType(i int) {
	for _, part := range [...]int{p.pool.u2(i, 2), p.pool.u2(i, 0)} {
		if p.pool.Utf8(part) == "" {
			p.failf("Illegal zero length constant pool entry at %d in class %s", part, p.name)
		}
	}
	if name, descriptor := p.pool.NameAndType(i); descriptor[0] == '(' {
		p.checkMethodName(name)
		p.checkMethodDescriptor(name, descriptor)
	} else {
		p.checkFieldName(name)
		p.checkFieldDescriptor(name, descriptor)
	}
}

// checkUse checks that a NameAndType suits the kind of entry that uses it.
func (p *parser) checkUse(user Tag, nameAndType int) {
	name, descriptor := p.pool.NameAndType(nameAndType)
	isMethod := strings.HasPrefix(descriptor, "(")
	switch {
	case user == TagFieldref || user == TagDynamic:
		if isMethod && user == TagDynamic {
			p.illegalDescriptor("CONSTANT_Dynamic", name, descriptor)
		} else if isMethod {
			p.illegalDescriptor("Field", name, descriptor)
		}
	case !isMethod:
		p.illegalDescriptor("Method", name, descriptor)
	case user == TagMethodref && strings.HasPrefix(name, "<") && name != Constructor:
		p.fail("Bad method name at constant pool index %d", p.pool.u2(nameAndType, 0))
	}
}

func (p *parser) checkHandleName(i int) {
	kind, member := p.pool.MethodHandle(i)
	if kind < RefInvokeVirtual || kind == RefInvokeInterface {
		return
	}
	nameIndex := p.pool.u2(p.pool.u2(member, 2), 0)
	switch isConstructor := p.pool.Utf8(nameIndex) == Constructor; {
	case kind == RefNewInvokeSpecial && !isConstructor:
		p.fail("Bad constructor name at constant pool index %d", nameIndex)
	case kind != RefNewInvokeSpecial && isConstructor:
		p.fail("Bad method name at constant pool index %d", nameIndex)
	}
}
