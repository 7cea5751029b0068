package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/goccy/go-graphviz"

	"jvmscope/viz/graph/cachedir"
	"jvmscope/viz/scene"
)

func init() { cachedir.Restore() } //nolint:gochecknoinits // It undoes what go-graphviz's own init needed.

// graphvizLock serializes the process's one Graphviz, which all of the library's instances share.
var graphvizLock sync.Mutex

const (
	pointsPerInch = 72
	// maxCached is how many layouts are kept. A run has few: most steps leave a graph's shape alone.
	maxCached = 256
)

// Layout is where Graphviz put a graph. It is shared, and must not be changed.
type Layout struct {
	Size  scene.Point
	Nodes []scene.Rect
	// Edges holds each edge's route up to its arrow's tip; nil for an edge that is Aside.
	Edges [][]scene.Point
}

// Engine lays graphs out, and remembers the results. Its zero value is ready, and it is safe for
// concurrent use.
type Engine struct {
	cache map[string]*Layout // by skeleton; guarded by graphvizLock
}

// Layout places a graph, which must have a node.
func (e *Engine) Layout(g *Graph) (*Layout, error) {
	source := g.skeleton()
	graphvizLock.Lock()
	defer graphvizLock.Unlock()
	if layout := e.cache[source]; layout != nil {
		return layout, nil
	}
	output, err := runGraphviz(source)
	if err != nil {
		return nil, fmt.Errorf("graphviz cannot lay out the diagram: %w", err)
	}
	layout, err := g.read(output)
	if err != nil {
		return nil, fmt.Errorf("graphviz gave a malformed layout: %w", err)
	}
	if e.cache == nil || len(e.cache) >= maxCached {
		e.cache = map[string]*Layout{}
	}
	e.cache[source] = layout
	return layout, nil
}

// skeleton is the graph as DOT with sizes in place of text.
func (g *Graph) skeleton() string {
	var out strings.Builder
	fmt.Fprintf(&out, "digraph { rankdir=BT; ordering=in; nodesep=%.3f; ranksep=%.3f;\n",
		g.Gap.X/pointsPerInch, g.Gap.Y/pointsPerInch)
	out.WriteString("node [shape=box, fixedsize=true, label=\" \"]; edge [dir=none];\n")
	for i, n := range g.Nodes {
		fmt.Fprintf(&out, "n%d [width=%.3f, height=%.3f];\n", i, n.Size.X/pointsPerInch, n.Size.Y/pointsPerInch)
	}
	for i, e := range g.Edges {
		if !e.Aside {
			fmt.Fprintf(&out, "n%d -> n%d [id=%d, tailport=n];\n", e.From, e.To, i)
		}
	}
	return out.String() + "}"
}

func runGraphviz(source string) (output []byte, err error) {
	ctx := context.Background() // a cancelled context would break the library for good
	instance, err := graphviz.New(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, instance.Close()) }()
	parsed, err := graphviz.ParseBytes([]byte(source))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, parsed.Close()) }()
	var out bytes.Buffer
	err = instance.Render(ctx, parsed, "json", &out)
	return out.Bytes(), err
}

// read converts Graphviz's JSON, in which y grows upward.
func (g *Graph) read(output []byte) (*Layout, error) {
	var placed struct {
		Bounds  string `json:"bb"`
		Objects []struct{ Name, Pos string }
		Edges   []struct {
			ID  int `json:"id,string"`
			Pos string
		}
	}
	if err := json.Unmarshal(output, &placed); err != nil {
		return nil, err
	}
	layout := &Layout{Nodes: make([]scene.Rect, len(g.Nodes)), Edges: make([][]scene.Point, len(g.Edges))}
	var corner scene.Point
	if _, err := fmt.Sscanf(placed.Bounds, "%f,%f,%f,%f", &corner.X, &corner.Y, &layout.Size.X, &layout.Size.Y); err != nil {
		return nil, err
	}
	var failure error
	point := func(text string) (p scene.Point) {
		_, err := fmt.Sscanf(text, "%f,%f", &p.X, &p.Y)
		failure = errors.Join(failure, err)
		return scene.Pt(p.X, layout.Size.Y-p.Y)
	}
	for i, node := range placed.Objects { // in the order of their declaration
		layout.Nodes[i] = scene.Around(point(node.Pos), g.Nodes[i].Size.X, g.Nodes[i].Size.Y)
	}
	for _, edge := range placed.Edges {
		spline := strings.Fields(edge.Pos)
		for ; len(spline) >= 4; spline = spline[3:] {
			curve := scene.Curve(point(spline[0]), point(spline[1]), point(spline[2]), point(spline[3]))
			layout.Edges[edge.ID] = append(layout.Edges[edge.ID], curve...)
		}
	}
	return layout, failure
}
