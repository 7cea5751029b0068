package classfile

import (
	"unicode/utf16"
	"unicode/utf8"
)

// IsASCII reports whether s reads the same in every encoding used here.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] == 0 || s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// ToUTF16 decodes modified UTF-8 (JVMS §4.4.7) into Java's chars.
func ToUTF16(s string) []uint16 {
	chars := make([]uint16, 0, len(s))
	for len(s) > 0 {
		char, size := nextChar(s)
		chars = append(chars, char)
		s = s[size:]
	}
	return chars
}

// nextChar decodes one char. A malformed byte stands for itself.
func nextChar[Text string | []byte](s Text) (char uint16, size int) {
	switch b := uint16(s[0]); {
	case b>>5 == 0b110 && continues(s, 1):
		return b&0x1f<<6 | uint16(s[1]&0x3f), 2
	case b>>4 == 0b1110 && continues(s, 1) && continues(s, 2):
		return b&0x0f<<12 | uint16(s[1]&0x3f)<<6 | uint16(s[2]&0x3f), 3
	default:
		return b, 1
	}
}

func continues[Text string | []byte](s Text, at int) bool {
	return at < len(s) && s[at]>>6 == 0b10
}

// FromUTF16 encodes Java's chars as modified UTF-8.
func FromUTF16(chars []uint16) string {
	out := make([]byte, 0, len(chars))
	for _, c := range chars {
		switch encodedSize(c) {
		case 1:
			out = append(out, byte(c))
		case 2:
			out = append(out, 0xc0|byte(c>>6), 0x80|byte(c&0x3f))
		default:
			out = append(out, 0xe0|byte(c>>12), 0x80|byte(c>>6&0x3f), 0x80|byte(c&0x3f))
		}
	}
	return string(out)
}

func encodedSize(char uint16) int {
	switch {
	case char != 0 && char < 0x80:
		return 1
	case char < 0x800:
		return 2
	}
	return 3
}

// ToText converts modified UTF-8 to standard UTF-8, for display. A lone
// surrogate becomes U+FFFD.
func ToText(s string) string {
	if IsASCII(s) {
		return s
	}
	return string(utf16.Decode(ToUTF16(s)))
}

// FromText converts standard UTF-8 to modified UTF-8. What is modified UTF-8 already stays as it is,
// so a message may mix names from a class file with other text.
func FromText(text string) string {
	if IsASCII(text) {
		return text
	}
	chars := make([]uint16, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if char, modifiedSize := nextChar(text); modifiedSize > size && modifiedSize == encodedSize(char) {
			chars, size = append(chars, char), modifiedSize
		} else {
			chars = utf16.AppendRune(chars, r)
		}
		text = text[size:]
	}
	return FromUTF16(chars)
}

// validUtf8 reports whether s is modified UTF-8. Compilers before Java 1.4
// could use more bytes for a char than it needs.
func validUtf8(s []byte, allowOverlong bool) bool {
	for len(s) > 0 {
		if s[0] != 0 && s[0] < utf8.RuneSelf {
			s = s[1:]
			continue
		}
		char, size := nextChar(s)
		if size == 1 || size != encodedSize(char) && !allowOverlong {
			return false
		}
		s = s[size:]
	}
	return true
}
