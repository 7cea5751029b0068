package classfile

// classAttributes reads the class's own attributes. HotSpot leaves four of
// them until it has met all the others, and the order decides the error.
func (p *parser) classAttributes() {
	wording := owner{"classfile", "", "Wrong Signature attribute length %d", "Invalid constant pool index %d in Signature attribute"}
	var met seen
	var inner, nest, record, permitted attribute
	for range p.u2("attributes_count") {
		a := p.beginAttribute("Attribute name has bad constant pool index %d")
		switch a.name {
		case "SourceFile":
			if a.length != 2 {
				p.fail("Wrong SourceFile attribute length")
			}
			p.once(&met, &a, "")
			p.class.SourceFile = p.utf8("sourcefile_index", "Invalid SourceFile attribute at constant pool index %d")
		case "SourceDebugExtension":
			p.once(&met, &a, "")
			p.body(&a)
		case "EnclosingMethod":
			p.once(&met, &a, "")
			p.enclosingMethod(&a)
		case "BootstrapMethods":
			p.once(&met, &a, "")
			p.bootstrapMethods(&a)
		case "NestHost":
			p.once(&met, &a, "")
			p.nestHost(&a, met.has("NestMembers"))
		case "InnerClasses":
			inner = p.postpone(&met, &a)
		case "NestMembers":
			nest = p.postpone(&met, &a)
		case "Record":
			record = p.postpone(&met, &a)
		case "PermittedSubclasses":
			permitted = p.postpone(&met, &a)
		default:
			p.commonAttribute(&a, &met, &wording, &p.class.Metadata)
		}
		p.end()
	}
	if !p.resume(&inner, p.innerClasses) && p.since(Java5) {
		p.fail("Wrong InnerClasses attribute length")
	}
	if !p.resume(&nest, p.nestMembers) {
		p.fail("Wrong NestMembers attribute length")
	}
	if !p.resume(&record, p.record) {
		p.fail("Record attribute has wrong length")
	}
	if !p.resume(&permitted, p.permittedSubclasses) {
		p.fail("Wrong PermittedSubclasses attribute length")
	}
	if p.bootstrapsUsed > 0 && !met.has("BootstrapMethods") {
		p.fail("Missing BootstrapMethods attribute")
	}
}

func (p *parser) postpone(met *seen, a *attribute) attribute {
	p.once(met, a, "")
	switch {
	case a.name == "NestMembers" && met.has("NestHost"):
		p.fail("Conflicting NestHost and NestMembers attributes")
	case a.name == "PermittedSubclasses" && p.class.Flags.Has(AccFinal):
		p.failf("PermittedSubclasses attribute in final class file %s", p.name)
	}
	p.body(a)
	return *a
}

// resume reads a postponed attribute, if there was one, and reports whether
// it had the length that it declared.
func (p *parser) resume(a *attribute, read func()) bool {
	if a.name == "" {
		return true
	}
	pos, open := p.pos, p.open
	p.pos, p.open, p.path = a.start, a.item, append(p.path, pathStep{a.name, single})
	p.clearBody(a)
	read()
	exact := p.pos == a.end()
	if !exact {
		p.rawBody(a)
	}
	p.pos, p.open, p.path = pos, open, p.path[:0]
	p.blame(a.name+".attribute_length", a.start-4)
	return exact
}

// enclosingMethod reads an EnclosingMethod attribute (JVMS §4.7.7).
func (p *parser) enclosingMethod(a *attribute) {
	if a.length != 4 {
		p.fail("Wrong EnclosingMethod attribute length %d", a.length)
	}
	p.need(4, "class_index")
	class := p.index("class_index")
	if class == 0 {
		p.fail("Invalid class index in EnclosingMethod attribute")
	}
	if p.pool.Tag(class) != TagClass {
		p.fail("Invalid or out-of-bounds class index in EnclosingMethod attribute")
	}
	method := p.index("method_index")
	if method != 0 && p.pool.Tag(method) != TagNameAndType {
		p.fail("Invalid or out-of-bounds method index in EnclosingMethod attribute")
	}
	name, descriptor := p.pool.NameAndType(method)
	p.class.EnclosingMethod = &EnclosingMethod{p.pool.ClassName(class), name, descriptor}
}

// bootstrapMethods reads a BootstrapMethods attribute (JVMS §4.7.23).
func (p *parser) bootstrapMethods(a *attribute) {
	if a.length < 2 {
		p.fail("Invalid BootstrapMethods attribute length %d", a.length)
	}
	p.need(a.length, "num_bootstrap_methods")
	count := p.u2("num_bootstrap_methods")
	if count < p.bootstrapsUsed {
		p.fail("Short length on BootstrapMethods")
	}
	methods := make([]BootstrapMethod, p.room(count, 4))
	for i := range count {
		p.begin("bootstrap_methods", i)
		p.need(4, "bootstrap_method_ref")
		handle := p.reference("bootstrap_method_ref", TagMethodHandle, "bootstrap_method_index %d has bad constant type")
		argumentCount := p.u2("num_bootstrap_arguments")
		if p.pos+2*argumentCount > a.end() {
			p.fail("Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value")
		}
		arguments := make([]int, argumentCount)
		for j := range arguments {
			if arguments[j] = p.indexAt("bootstrap_arguments", j); !p.pool.Tag(arguments[j]).Loadable() {
				p.fail("argument_index %d has bad constant type", arguments[j])
			}
		}
		methods[i] = BootstrapMethod{handle, arguments}
		p.end()
	}
	if p.pos != a.end() {
		p.fail("Bad length on BootstrapMethods")
	}
	p.class.BootstrapMethods = methods
}

// nestHost reads a NestHost attribute (JVMS §4.7.28).
func (p *parser) nestHost(a *attribute, hasMembers bool) {
	if hasMembers {
		p.fail("Conflicting NestMembers and NestHost attributes")
	}
	if a.length != 2 {
		p.fail("Wrong NestHost attribute length")
	}
	host := p.reference("host_class_index", TagClass, "Nest-host class_info_index %d has bad constant type")
	p.class.NestHost = p.pool.ClassName(host)
}

func (p *parser) nestMembers() {
	p.class.NestMembers = p.classList("number_of_classes", "classes", "Nest member class_info_index %d has bad constant type")
}

func (p *parser) permittedSubclasses() {
	p.class.PermittedSubclasses = p.classList("number_of_classes", "classes",
		"Permitted subclass class_info_index %d has bad constant type")
}

// innerClasses reads an InnerClasses attribute (JVMS §4.7.6).
func (p *parser) innerClasses() {
	count := p.u2("number_of_classes")
	p.need(8*count, "classes")
	classes := make([]InnerClass, count)
	for i := range classes {
		p.begin("classes", i)
		inner := p.reference("inner_class_info_index", TagClass, "inner_class_info_index %d has bad constant type")
		outer := p.index("outer_class_info_index")
		if outer != 0 {
			p.expect(outer, TagClass, "outer_class_info_index %d has bad constant type")
		}
		if Dimensions(p.pool.ClassName(outer)) > 0 {
			p.fail("Outer class is an array class")
		}
		name := p.index("inner_name_index")
		if name != 0 {
			p.expect(name, TagUtf8, "inner_name_index %d has bad constant type")
		}
		if inner == outer {
			p.fail("Class is both outer and inner class")
		}
		flags := p.classFlags("inner_class_access_flags", innerClassFlags)
		classes[i] = InnerClass{p.pool.ClassName(inner), p.pool.ClassName(outer), p.pool.Utf8(name), flags}
		p.end()
	}
	if p.Trusted || p.consistentNesting(classes) {
		p.class.InnerClasses = classes
	}
}

// consistentNesting reports whether each class has one outer class and none
// encloses itself. HotSpot ignores the whole attribute otherwise.
func (p *parser) consistentNesting(classes []InnerClass) bool {
	entries := make(map[string]InnerClass, len(classes))
	for _, class := range classes {
		if earlier, repeated := entries[class.Inner]; repeated {
			if earlier == class && p.since(Java5) {
				p.fail("Duplicate entry in InnerClasses attribute")
			}
			return false
		}
		entries[class.Inner] = class
	}
	visitedBy := make(map[string]int, len(classes))
	for i, class := range classes {
		name := class.Inner
		for ; name != "" && visitedBy[name] == 0; name = entries[name].Outer {
			visitedBy[name] = i + 1
		}
		if visitedBy[name] == i+1 {
			return false
		}
	}
	return true
}

// record reads a Record attribute (JVMS §4.7.30).
func (p *parser) record() {
	wording := owner{"", " for Record component", "Invalid Signature attribute length %d in Record component", badSignatureIndex}
	count := p.u2("components_count")
	components := make([]RecordComponent, p.room(count, 6))
	for i := range count {
		p.begin("components", i)
		p.need(6, "name_index")
		c := &components[i]
		c.Name = p.utf8("name_index", "Invalid constant pool index %d for name in Record attribute")
		p.checkFieldName(c.Name)
		c.Descriptor = p.utf8("descriptor_index", "Invalid constant pool index %d for descriptor in Record attribute")
		p.checkFieldDescriptor(c.Name, c.Descriptor)
		p.describeMember(c.Name, c.Descriptor)
		var met seen
		for range p.u2("attributes_count") {
			a := p.beginAttribute("Invalid Record attribute name index %d")
			p.commonAttribute(&a, &met, &wording, &c.Metadata)
			p.end()
		}
		p.end()
	}
	p.class.Record = components
}
