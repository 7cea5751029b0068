package classfile

import (
	"strings"
	"unicode"
)

// The limits of JVMS §4.11 that descriptors can break.
const (
	MaxDimensions    = 255
	MaxArgumentSlots = 255
)

func (p *parser) checkClassName(name string) {
	var legal bool
	switch {
	case strings.HasPrefix(name, "["):
		legal = p.skipFieldType(name) == len(name)
	case p.since(Java5):
		legal = legalClassName(name)
	default:
		legal = isIdentifier(name, true)
	}
	if !legal {
		p.fail(`Illegal class name "%s"`, name)
	}
}

func (p *parser) checkFieldName(name string) {
	if !p.Trusted && !p.legalMemberName(name, ".;[/") {
		p.failf(`Illegal field name "%s" in class %s`, name, p.name)
	}
}

func (p *parser) checkMethodName(name string) {
	if !p.Trusted && name != Constructor && name != Initializer && !p.legalMemberName(name, ".;[/<>") {
		p.failf(`Illegal method name "%s" in class %s`, name, p.name)
	}
}

// legalMemberName checks an unqualified name (JVMS §4.2.2). Before Java 5 it
// had to be an identifier of the Java language.
func (p *parser) legalMemberName(name, forbidden string) bool {
	if p.since(Java5) {
		return name != "" && !strings.ContainsAny(name, forbidden)
	}
	return isIdentifier(name, false)
}

// legalClassName checks for unqualified names joined by slashes (JVMS §4.2.1).
func legalClassName(name string) bool {
	previous := byte('/')
	for _, b := range []byte(name) {
		if b == '.' || b == ';' || b == '[' || b == '/' && previous == '/' {
			return false
		}
		previous = b
	}
	return previous != '/'
}

func isIdentifier(name string, slashes bool) bool {
	if slashes && strings.Contains(name, "//") {
		return false
	}
	for at := 0; at < len(name); {
		char, size := nextChar(name[at:])
		if separator := slashes && char == '/'; !separator && !identifierChar(rune(char), size == 1, at == 0) {
			return false
		}
		at += size
	}
	return name != ""
}

// identifierChar follows Character.isJavaIdentifierStart and -Part, except
// that HotSpot allows no control characters written as a single byte.
func identifierChar(char rune, singleByte, first bool) bool {
	if unicode.In(char, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) {
		return true
	}
	ignorable := !singleByte && unicode.IsControl(char) && (char < '\t' || '\r' < char && char < 0x1c || char >= 0x7f)
	return !first && (ignorable || unicode.In(char, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf))
}

func (p *parser) illegalDescriptor(what, name, descriptor string) {
	p.failf(`%s "%s" in class %s has illegal signature "%s"`, what, name, p.name, descriptor)
}

func (p *parser) checkFieldDescriptor(name, descriptor string) {
	if !p.Trusted && p.skipFieldType(descriptor) != len(descriptor) {
		p.illegalDescriptor("Field", name, descriptor)
	}
}

func (p *parser) checkMethodDescriptor(name, descriptor string) {
	if !p.Trusted && !p.legalMethodDescriptor(name, descriptor) {
		p.illegalDescriptor("Method", name, descriptor)
	}
}

func (p *parser) legalMethodDescriptor(name, descriptor string) bool {
	if name == Initializer && p.since(Java7) {
		return descriptor == "()V"
	}
	rest, opened := strings.CutPrefix(descriptor, "(")
	if !opened {
		return false
	}
	for length := 0; length >= 0; length = p.skipFieldType(rest) {
		rest = rest[length:]
	}
	result, closed := strings.CutPrefix(rest, ")")
	return closed && (result == "V" || !strings.HasPrefix(name, "<") && p.skipFieldType(result) == len(result))
}

// skipFieldType returns the length of the field descriptor that s starts
// with, or -1 if there is none (JVMS §4.3.2).
func (p *parser) skipFieldType(s string) int {
	dimensions := Dimensions(s)
	if dimensions > MaxDimensions {
		p.fail("Array type descriptor has more than 255 dimensions")
	}
	if dimensions == len(s) {
		return -1
	}
	switch Kind(s[dimensions]) {
	case Boolean, Byte, Char, Short, Int, Long, Float, Double:
		return dimensions + 1
	case Reference:
		name, _, ended := strings.Cut(s[dimensions+1:], ";")
		if !ended || !p.since(Java5) && !isIdentifier(name, true) {
			return -1
		}
		if p.since(Java5) && !legalClassName(name) {
			p.fail("Class name is empty or contains illegal character in descriptor")
		}
		return dimensions + len(name) + len("L;")
	default:
		return -1
	}
}
