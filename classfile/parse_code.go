package classfile

// MaxCodeLength is the greatest size of a method's bytecode (JVMS §4.7.3).
const MaxCodeLength = 65535

// code reads a Code attribute (JVMS §4.7.3). The bytecode is left to the verifier.
func (p *parser) code(a *attribute, m *Method, variables *variableTables) {
	code := m.Code
	code.pool = p.pool
	p.need(8, "max_stack")
	code.MaxStack = p.u2("max_stack")
	code.MaxLocals = p.u2("max_locals")
	if !p.Trusted && m.ArgumentSlots() > code.MaxLocals {
		p.fail("Arguments can't fit into locals")
	}
	length := p.u4("code_length")
	if length <= 0 || length > MaxCodeLength {
		p.fail("Invalid method Code length %d", length)
	}
	code.Offset = p.pos
	code.Bytecode = p.bytes(length, "code")
	p.describeBytecode(code.Bytecode)
	p.exceptionTable(code)

	count := p.u2("attributes_count")
	start, declared := p.pos, p.pos-a.start
	for range count {
		declared += p.codeAttribute(code, variables)
	}
	if declared != a.length {
		p.fail("Code segment has wrong length")
	}
	code.attributes = p.data[start:p.pos]
}

func (p *parser) exceptionTable(code *Code) {
	count := p.u2("exception_table_length")
	if count == 0 {
		return
	}
	p.need(8*count, "exception_table")
	code.Handlers = make([]Handler, count)
	for i := range code.Handlers {
		p.begin("exception_table", i)
		h := &code.Handlers[i]
		if h.Start, h.End = p.u2("start_pc"), p.u2("end_pc"); h.Start >= h.End || h.End > len(code.Bytecode) {
			p.fail("Illegal exception table range")
		}
		if h.Handler = p.u2("handler_pc"); h.Handler >= len(code.Bytecode) {
			p.fail("Illegal exception table handler")
		}
		if h.CatchType = p.index("catch_type"); h.CatchType != 0 && p.pool.Tag(h.CatchType) != TagClass {
			p.fail("Catch type in exception table has bad constant type")
		}
		p.end()
	}
}

// codeAttribute reads one attribute of Code and returns its whole size.
func (p *parser) codeAttribute(code *Code, variables *variableTables) int {
	a := p.beginAttribute("Invalid code attribute name index %d")
	switch {
	case a.name == "StackMapTable":
		if code.StackMapTable != nil {
			p.fail("Multiple StackMapTable attributes")
		}
		code.StackMapTable = p.body(&a)
	case p.Trusted && p.open == nil:
		p.body(&a)
	case a.name == "LineNumberTable":
		p.lineNumberTable(&a, code)
	case a.name == "LocalVariableTable":
		variables.plain = p.variableTable(&a, code, variables.plain)
	case a.name == "LocalVariableTypeTable":
		variables.generic = p.variableTable(&a, code, variables.generic)
	default:
		p.body(&a)
	}
	p.end()
	return 6 + a.length
}

// lineNumberTable checks a LineNumberTable attribute (JVMS §4.7.12).
func (p *parser) lineNumberTable(a *attribute, code *Code) {
	count := p.u2("line_number_table_length")
	if a.length != 2+4*count {
		p.fail("LineNumberTable attribute has wrong length")
	}
	p.need(4*count, "line_number_table")
	for i := range count {
		p.begin("line_number_table", i)
		if p.u2("start_pc") >= len(code.Bytecode) {
			p.fail("Invalid pc in LineNumberTable")
		}
		p.u2("line_number")
		p.end()
	}
}

// variableKey is what makes two local variable entries the same variable.
type variableKey struct {
	start, length, nameIndex, slot uint16
}

type variableTables struct {
	plain, generic []variableKey
}

// variableTable checks a LocalVariableTable or LocalVariableTypeTable
// attribute (JVMS §4.7.13, §4.7.14) and appends its entries to keys.
func (p *parser) variableTable(a *attribute, code *Code, keys []variableKey) []variableKey {
	countItem, table, typeItem := "local_variable_table_length", "local_variable_table", "descriptor_index"
	generic := a.name == "LocalVariableTypeTable"
	if generic {
		countItem, table, typeItem = "local_variable_type_table_length", "local_variable_type_table", "signature_index"
	}
	count := p.u2(countItem)
	if a.length != 2+10*count {
		p.fail("%s has wrong length", a.name)
	}
	p.need(10*count, table)
	for i := range count {
		p.begin(table, i)
		start := p.u2("start_pc")
		if start >= len(code.Bytecode) {
			p.fail("Invalid start_pc %d in %s", start, a.name)
		}
		length := p.u2("length")
		if start+length > len(code.Bytecode) {
			p.fail("Invalid length %d in %s", length, a.name)
		}
		nameIndex := p.index("name_index")
		if p.pool.Tag(nameIndex) != TagUtf8 {
			p.fail("Name index %d in %s has bad constant type", nameIndex, a.name)
		}
		typeIndex := p.index(typeItem)
		if p.pool.Tag(typeIndex) != TagUtf8 {
			p.fail("Signature index %d in %s has bad constant type", typeIndex, a.name)
		}
		name, slots := p.pool.Utf8(nameIndex), 1
		p.checkFieldName(name)
		if !generic {
			p.checkFieldDescriptor(name, p.pool.Utf8(typeIndex))
			slots = KindOf(p.pool.Utf8(typeIndex)).Slots()
		}
		slot := p.u2("index")
		if slot+slots > code.MaxLocals {
			p.fail("Invalid index %d in %s", slot, a.name)
		}
		keys = append(keys, variableKey{uint16(start), uint16(length), uint16(nameIndex), uint16(slot)})
		p.end()
	}
	return keys
}

// matchVariableTables checks that no variable is listed twice, and that each
// one with a generic type also has a plain one.
func (p *parser) matchVariableTables(tables *variableTables) {
	if p.Trusted || len(tables.plain) == 0 || !p.since(Java5) {
		return
	}
	hasGeneric := make(map[variableKey]bool, len(tables.plain))
	for i, key := range tables.plain {
		if hasGeneric[key] = false; len(hasGeneric) <= i {
			p.fail("Duplicated LocalVariableTable attribute entry for '%s'", p.pool.Utf8(int(key.nameIndex)))
		}
	}
	for _, key := range tables.generic {
		name := p.pool.Utf8(int(key.nameIndex))
		switch repeated, listed := hasGeneric[key]; {
		case !listed:
			p.failf("LVTT entry for '%s' in class file %s does not match any LVT entry", name, p.name)
		case repeated:
			p.fail("Duplicated LocalVariableTypeTable attribute entry for '%s'", name)
		}
		hasGeneric[key] = true
	}
}
