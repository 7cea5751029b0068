package graph

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"jvmscope/viz/palette"
	"jvmscope/viz/typeset"
)

// Mermaid writes the graph as a flowchart, with a title if there is one.
func (g *Graph) Mermaid(title string, colors *palette.Palette) []byte {
	var out bytes.Buffer
	if title != "" {
		fmt.Fprintf(&out, "---\ntitle: %s\n---\n", strconv.Quote(typeset.Visible(title))) // YAML reads Go's escapes
	}
	fmt.Fprintf(&out, "flowchart %s\n", g.Direction.rankdir())
	g.nest(0, func(i int) {
		label := "<b>" + entities(g.Nodes[i].Title) + "</b>"
		for _, line := range g.Nodes[i].Lines {
			label += "<br/>" + entities(strings.TrimSpace(line))
		}
		fmt.Fprintf(&out, "  n%d(\"%s\")\n", i, label)
	}, func(number int) {
		fmt.Fprintf(&out, "  subgraph cluster%d [\"%s \"]\n", number, entities(g.Clusters[number-1].Title))
	}, func() { out.WriteString("  end\n") })
	for _, e := range g.Edges {
		arrow := "-->"
		if e.Dashed {
			arrow = "-.->"
		}
		if e.Label != "" {
			arrow += `|"` + entities(e.Label) + `"|`
		}
		fmt.Fprintf(&out, "  n%d %s n%d\n", e.From, arrow, e.To)
	}
	for i, n := range g.Nodes {
		fmt.Fprintf(&out, "  style n%d fill:%s,stroke:%s,color:%s", i, palette.Hex(n.Tone.Wash), palette.Hex(n.Tone.Ink), palette.Hex(colors.Text))
		if n.Dashed {
			out.WriteString(",stroke-dasharray:4 4")
		}
		out.WriteString("\n")
	}
	for i, e := range g.Edges {
		fmt.Fprintf(&out, "  linkStyle %d stroke:%s,stroke-width:1.5px\n", i, palette.Hex(e.Color))
	}
	return out.Bytes()
}

// entities keeps text literal. Mermaid reads HTML, Markdown, formulas, icons and its own directives
// in a quoted label, so each sign that any of them uses becomes a number.
func entities(text string) string {
	var out strings.Builder
	for _, r := range typeset.Visible(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,/=()'", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
