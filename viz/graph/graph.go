package graph

import (
	"image/color"

	"jvmscope/viz/palette"
	"jvmscope/viz/scene"
)

// Direction is the way that edges point.
type Direction uint8

// The directions.
const (
	Up Direction = iota // as from a child to its parent
	Down
	Left
	Right
)

// rankdir is the direction as Graphviz and Mermaid spell it.
func (d Direction) rankdir() string { return [...]string{"BT", "TB", "RL", "LR"}[d] }

// Graph is a directed graph.
type Graph struct {
	Name      string
	Direction Direction
	Nodes     []Node
	Edges     []Edge
	Clusters  []Cluster
	// Gap is the least room between neighbours (X) and between ranks (Y).
	Gap scene.Point
	// Ordered keeps the edges that leave a node side by side in their order, as a tree's must be.
	Ordered bool
}

// Node is a box. Layout reads only its Size and Cluster.
type Node struct {
	Size    scene.Point
	Cluster int // its number, counting from 1; 0 for none
	Title   string
	Lines   []string
	Tone    palette.Tone
	Dashed  bool
	// Facts are for programs: JSON holds them by name, in no language.
	Facts []Fact
}

// Edge joins two nodes, given by index.
type Edge struct {
	From, To int
	Kind     string // for programs, such as "parent"
	Label    string
	// LabelSize has Layout keep room for the label.
	LabelSize scene.Point
	Color     color.NRGBA
	Dashed    bool
	// Weight, if it is above 1, keeps the edge shorter and straighter than others.
	Weight int
	// Back marks an edge that points against the graph's Direction, as a loop's does.
	Back bool
	// Aside marks an edge that comments on the graph and does not shape it. Layout leaves it out.
	Aside bool
}

// Cluster is an outline around some nodes. Layout keeps room for a line of text at its top.
type Cluster struct {
	Title  string
	Tone   palette.Tone
	Parent int // the number of an earlier cluster that it lies in; 0 for none
	// TitleWidth is the least width of the outline.
	TitleWidth float64
}

// nest visits the nodes of a cluster, or for 0 those in none, and then the clusters inside it.
func (g *Graph) nest(cluster int, node func(i int), open func(number int), closed func()) {
	for i := range g.Nodes {
		if g.Nodes[i].Cluster == cluster {
			node(i)
		}
	}
	for i := cluster; i < len(g.Clusters); i++ {
		if g.Clusters[i].Parent == cluster {
			open(i + 1)
			g.nest(i+1, node, open, closed)
			closed()
		}
	}
}
