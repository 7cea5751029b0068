package graph

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"jvmscope/viz/palette"
	"jvmscope/viz/typeset"
)

// DOT writes the graph, with its labels and a title if there is one, for Graphviz's own tools.
func (g *Graph) DOT(title string, colors *palette.Palette) []byte {
	var out bytes.Buffer
	ink := palette.Hex(colors.Text)
	fmt.Fprintf(&out, "digraph %s {\n", quote(g.Name))
	fmt.Fprintf(&out, "  graph [rankdir=%s, bgcolor=%q, fontname=\"Helvetica\", fontcolor=%q];\n", g.Direction.rankdir(), palette.Hex(colors.Paper), ink)
	if title != "" {
		fmt.Fprintf(&out, "  graph [label=%s, labelloc=t];\n", quote(title))
	}
	if g.Ordered {
		out.WriteString("  graph [ordering=out];\n")
	}
	fmt.Fprintf(&out, "  node [shape=box, style=\"rounded,filled\", fontname=\"Helvetica\", fontsize=12, fontcolor=%q, margin=\"0.2,0.1\"];\n", ink)
	out.WriteString("  edge [fontname=\"Helvetica\", fontsize=11];\n")
	g.nest(0, func(i int) {
		n := &g.Nodes[i]
		label := wrapped(n.Title, `\n`)
		for _, line := range n.Lines {
			label += wrapped(line, `\l`)
		}
		fmt.Fprintf(&out, `  n%d [label=%s, color="%s", fillcolor="%s"`, i, literal(label), palette.Hex(n.Tone.Ink), palette.Hex(n.Tone.Wash))
		if n.Dashed {
			out.WriteString(`, style="rounded,filled,dashed"`)
		}
		out.WriteString("];\n")
	}, func(number int) {
		c := g.Clusters[number-1]
		fmt.Fprintf(&out, "  subgraph cluster%d {\n  graph [label=%s, style=rounded, color=%q];\n", number, quote(c.Title), palette.Hex(c.Tone.Ink))
	}, func() { out.WriteString("  }\n") })
	for _, e := range g.Edges {
		fmt.Fprintf(&out, `  n%d -> n%d [color="%s"`, e.From, e.To, palette.Hex(e.Color))
		if e.Label != "" {
			fmt.Fprintf(&out, `, label=%s, fontcolor="%s"`, quote(" "+e.Label+" "), palette.Hex(e.Color))
		}
		if e.Dashed {
			out.WriteString(", style=dashed")
		}
		if e.Aside || e.Back {
			out.WriteString(", constraint=false")
		}
		out.WriteString("];\n")
	}
	out.WriteString("}\n")
	return out.Bytes()
}

// wrapped escapes a text and ends each of its lines, since Graphviz wraps none by itself.
func wrapped(text, end string) string {
	const widest = 60
	lines := Break(typeset.Visible(text), func(line string) bool { return utf8.RuneCountInString(line) <= widest })
	for i, line := range lines {
		lines[i] = escape(line)
	}
	return strings.Join(lines, end) + end
}

func quote(text string) string { return literal(escape(text)) }

// escape keeps text literal. Graphviz reads entities and backslash codes even in a quoted label.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(typeset.Visible(text))
}

// literal quotes escaped text, in pieces if it is long: Graphviz reads no string of 16 KB.
func literal(escaped string) string {
	const piece = 4000
	var out strings.Builder
	length, escaping := 0, false
	for _, r := range escaped {
		if length >= piece && !escaping {
			out.WriteString(`" + "`)
			length = 0
		}
		n, _ := out.WriteRune(r)
		length, escaping = length+n, r == '\\' && !escaping
	}
	return `"` + out.String() + `"`
}
