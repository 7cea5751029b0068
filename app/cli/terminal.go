package cli

import (
	"io/fs"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"jvmscope/lessons/prose"
)

const lineWidth = 80

// IsTerminal reports whether a stream is a device, and so neither a pipe nor a file.
func IsTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// printable keeps the text of a class file or a lesson from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return utf8.RuneError
		}
		return r
	}, text)
}

func oneLine(text string) string { return printable(strings.ReplaceAll(text, "\n", `\n`)) }

// wrap breaks text at spaces into lines, of which the first begins with first and the others with indent.
func wrap(text, first, indent string) string {
	var out strings.Builder
	line, empty := first, true
	for word := range strings.FieldsSeq(text) {
		if !empty && utf8.RuneCountInString(line+" "+word) > lineWidth {
			out.WriteString(line + "\n")
			line, empty = indent, true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	return out.String() + line + "\n"
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+indent) + "\n"
}

// spelled keeps the backticks around code, without which a name such as "java." would be lost in its sentence.
func spelled(line prose.Line) string {
	var out strings.Builder
	for _, span := range line {
		if span.Code {
			span.Text = "`" + span.Text + "`"
		}
		out.WriteString(span.Text)
	}
	return out.String()
}

// plain lays out narration, with an empty line after each block.
func plain(text prose.Text) string {
	var out strings.Builder
	for _, block := range text {
		indent := strings.Repeat("   ", block.Depth)
		switch {
		case block.Kind == prose.Code:
			out.WriteString(indented(block.Line.String(), indent+"    "))
		case block.Marker != "":
			out.WriteString(wrap(spelled(block.Line), indent[2:]+block.Marker+" ", indent))
		default:
			out.WriteString(wrap(spelled(block.Line), indent, indent))
		}
		out.WriteString("\n")
	}
	return out.String()
}

func underlined(title, rule string) string {
	return title + "\n" + strings.Repeat(rule, min(lineWidth, utf8.RuneCountInString(title))) + "\n\n"
}
