package graph

import (
	"bytes"
	"fmt"
	"image/color"
	"strings"

	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
)

// Graph is a directed graph whose edges point upward, as from a child to its parent.
type Graph struct {
	Name  string
	Nodes []Node
	Edges []Edge
	// Gap is the least room between neighbours (X) and between ranks (Y).
	Gap scene.Point
}

// Node is a box. Layout reads only its Size, and DOT only the rest.
type Node struct {
	Size   scene.Point
	Title  string
	Lines  []string
	Tone   palette.Tone
	Dashed bool
}

// Edge joins two nodes, given by index.
type Edge struct {
	From, To int
	Label    string
	Color    color.NRGBA
	Dashed   bool
	// Aside marks an edge that comments on the graph and does not shape it. Layout leaves it out.
	Aside bool
}

// DOT writes the graph, with its labels, for Graphviz's own tools.
func (g *Graph) DOT() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "digraph %s {\n", quote(g.Name))
	out.WriteString("  rankdir=BT;\n")
	out.WriteString("  node [shape=box, style=\"rounded,filled\", fontname=\"Helvetica\", fontsize=12, margin=\"0.2,0.1\"];\n")
	out.WriteString("  edge [fontname=\"Helvetica\", fontsize=11];\n")
	for i, n := range g.Nodes {
		label := escape(n.Title) + `\n`
		for _, line := range n.Lines {
			label += escape(line) + `\l`
		}
		fmt.Fprintf(&out, `  n%d [label="%s", color="%s", fillcolor="%s"`, i, label, palette.Hex(n.Tone.Ink), palette.Hex(n.Tone.Wash))
		if n.Dashed {
			out.WriteString(`, style="rounded,filled,dashed"`)
		}
		out.WriteString("];\n")
	}
	for _, e := range g.Edges {
		fmt.Fprintf(&out, `  n%d -> n%d [color="%s"`, e.From, e.To, palette.Hex(e.Color))
		if e.Label != "" {
			fmt.Fprintf(&out, `, label=%s, fontcolor="%s"`, quote(" "+e.Label+" "), palette.Hex(e.Color))
		}
		if e.Dashed {
			out.WriteString(", style=dashed")
		}
		if e.Aside {
			out.WriteString(", constraint=false")
		}
		out.WriteString("];\n")
	}
	out.WriteString("}\n")
	return out.Bytes()
}

func quote(text string) string { return `"` + escape(text) + `"` }

// escape keeps text literal. Graphviz reads entities and backslash codes even in a quoted label.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(typeset.Visible(text))
}
