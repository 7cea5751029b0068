package typeset

import (
	"cmp"
	"image/color"
	"strconv"
	"strings"
	"unicode"
)

const ellipsis = "…"

// Visible spells out control characters as escapes, such as \n, and replaces broken UTF-8.
// Java names may hold any of them, while a line of text, XML and DOT may not.
func Visible(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, invisible) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if invisible(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func invisible(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 &&
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// Fit shortens text to a width by replacing its end with an ellipsis.
func (f *Fonts) Fit(text string, font Font, width float64) string {
	line := f.Place(nil, text, font)
	if fits(line, width) {
		return text
	}
	width -= f.Width(ellipsis, font)
	for _, g := range line {
		if g.End > width {
			return strings.TrimRight(text[:g.Offset], " ") + ellipsis
		}
	}
	return text
}

// FitEnd shortens text from its start, for paths and qualified names, whose end says most.
func (f *Fonts) FitEnd(text string, font Font, width float64) string {
	line := f.Place(nil, text, font)
	if fits(line, width) {
		return text
	}
	excess := line[len(line)-1].End + f.Width(ellipsis, font) - width
	for _, g := range line {
		if g.X >= excess {
			return ellipsis + text[g.Offset:]
		}
	}
	return ellipsis
}

// fits forgives rounding, so that text fits the width that was measured for it.
func fits(line []Placed, width float64) bool {
	return len(line) == 0 || line[len(line)-1].End <= width+0.01
}

// Span is a stretch of text in one style.
type Span struct {
	Text  string
	Font  Font
	Color color.NRGBA
	X     float64 // set by Wrap
}

// Wrap breaks spans into lines no wider than width: after a space or a Chinese character if it
// can, else at a joint in a long name, else anywhere. A newline always breaks.
func (f *Fonts) Wrap(spans []Span, width float64) [][]Span {
	var cells []cell
	for i, span := range spans {
		for n, text := range strings.Split(span.Text, "\n") {
			if n > 0 {
				cells = append(cells, cell{span: i, r: '\n'})
			}
			text = Visible(text)
			runes, x := []rune(text), 0.0
			for k, g := range f.Place(nil, text, span.Font) {
				cells, x = append(cells, cell{i, runes[k], g.End - x}), g.End
			}
		}
	}
	var lines [][]Span
	for len(cells) > 0 {
		end := lineEnd(cells, width)
		lines, cells = append(lines, join(cells[:end], spans)), cells[end:]
	}
	return lines
}

// cell is one character of a paragraph.
type cell struct {
	span  int
	r     rune
	width float64
}

func lineEnd(cells []cell, width float64) int {
	x, lastBreak, lastJoint := 0.0, 0, 0
	for i, c := range cells {
		if c.r == '\n' {
			return i + 1
		}
		if i > 0 && mayBreak(cells[i-1].r, c.r) {
			lastBreak = i
		}
		if i > 0 && strings.ContainsRune(".(/$", cells[i-1].r) && c.r != ')' {
			lastJoint = i
		}
		if x += c.width; x > width && c.r != ' ' {
			return cmp.Or(lastBreak, lastJoint, i, 1)
		}
	}
	return len(cells)
}

func mayBreak(before, after rune) bool {
	const opening, closing = "（“", "，。、：；？！）”"
	if after == ' ' || strings.ContainsRune(opening, before) || strings.ContainsRune(closing, after) {
		return false
	}
	return before == ' ' || unicode.Is(unicode.Han, after) || unicode.Is(unicode.Han, before) || strings.ContainsRune(closing, before)
}

func join(cells []cell, spans []Span) []Span {
	for len(cells) > 0 && unicode.IsSpace(cells[len(cells)-1].r) {
		cells = cells[:len(cells)-1]
	}
	var line []Span
	var x float64
	for i, c := range cells {
		if i == 0 || c.span != cells[i-1].span {
			line = append(line, Span{Font: spans[c.span].Font, Color: spans[c.span].Color, X: x})
		}
		line[len(line)-1].Text += string(c.r)
		x += c.width
	}
	return line
}

// End is where a wrapped line ends.
func (f *Fonts) End(line []Span) (x float64) {
	for _, span := range line {
		x = span.X + f.Width(span.Text, span.Font)
	}
	return x
}
