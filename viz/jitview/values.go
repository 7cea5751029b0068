package jitview

import (
	"fmt"
	"maps"
	"slices"

	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

// values makes a box of each node, and an arrow from each value to its users.
func (a *arranger) values() func(*graph.Layout) {
	a.source.Gap = scene.Pt(14, 24)
	indexes, clusters := map[int]int{}, map[int]int{}
	for _, b := range a.blocks {
		for _, it := range b.items {
			scope := a.regionOf(it.Node)
			if scope != 0 && clusters[scope] == 0 {
				r := a.newRegion(scope)
				a.regions, clusters[scope] = append(a.regions, r), len(a.regions)+1
				a.source.Clusters = append(a.source.Clusters, graph.Cluster{Title: r.title, Tone: a.Colors.Neutral, TitleWidth: a.titleWidth(r)})
			}
			indexes[it.ID], a.nodes = len(a.nodes), append(a.nodes, placed{item: it})
			a.source.Nodes = append(a.source.Nodes, graph.Node{
				Size: scene.Pt(a.widthOf(it), nodeHeight), Cluster: clusters[scope], Title: it.Java, Tone: nodeTone(a.Style, it), Dashed: it.mark == removed,
				Facts: []graph.Fact{graph.NewFact("node", it.ID), graph.NewFact("ir", it.IR), graph.NewFact("line", it.Line)},
			})
		}
	}
	joined := map[string]bool{}
	join := func(from, to int, e edge) {
		e.from, e.to, e.name = from, to, fmt.Sprint("e", from, "-", to)
		if source, isShown := a.shown[from]; isShown && from != to && !joined[e.name] {
			if joined[e.name] = true; source.mark == removed || a.shown[to].mark == removed {
				e.mark = removed
			}
			e.isHidden = e.isOrder && e.mark == removed && a.shown[to].Role != snapshot.Reading
			a.join(indexes[from], indexes[to], e, indexes[from] > indexes[to] && a.shown[to].Role == snapshot.Merging)
		}
	}
	for _, n := range a.nodes {
		for _, input := range n.inputs {
			if n.mark == altered && !slices.Contains(n.former, input) {
				join(input, n.ID, edge{mark: added})
			}
			join(input, n.ID, edge{})
		}
		for _, input := range n.former {
			join(input, n.ID, edge{mark: removed})
		}
	}
	a.order(join)
	return func(layout *graph.Layout) {
		for i := range a.nodes {
			a.nodes[i].Rect = layout.Nodes[i]
		}
		for i := range a.regions {
			a.regions[i].Rect = layout.Clusters[i]
		}
	}
}

// gate is a node that something must wait for, and the way that it must have gone.
type gate struct {
	node  int
	label string
}

// order joins what must happen in order though no value passes: a branch to what it decides, a
// store to the next access of that field, and calls and locks to all that touches memory.
func (a *arranger) order(join func(from, to int, e edge)) {
	entries := map[int][]gate{}
	for _, b := range a.blocks {
		gates, stores := entries[b.ID], map[string]int{}
		pending := func() (all []gate) {
			for _, id := range slices.Sorted(maps.Values(stores)) {
				all = append(all, gate{node: id})
			}
			if slices.ContainsFunc(all, func(g gate) bool { return a.shown[g.node].mark != removed }) {
				return all
			}
			return append(all, gates...)
		}
		for _, it := range b.items {
			after := gates
			switch it.Role {
			case snapshot.Reading, snapshot.Writing:
				if store, ok := stores[it.Memory]; ok {
					after = []gate{{node: store}}
				}
				if it.Role == snapshot.Writing {
					stores[it.Memory] = it.ID
				}
			case snapshot.Locking, snapshot.Calling, snapshot.Branching, snapshot.Leaving, snapshot.Trapping:
				if it.mark != removed {
					after, gates, stores = pending(), []gate{{node: it.ID}}, map[string]int{}
				}
			default:
				continue
			}
			for _, g := range after {
				join(g.node, it.ID, edge{isOrder: true, label: g.label})
			}
		}
		for i, next := range b.Next {
			for _, g := range pending() {
				if label := a.wayLabel(b, i); label != "" {
					g.label = label
				}
				if !slices.Contains(entries[next], g) {
					entries[next] = append(entries[next], g)
				}
			}
		}
	}
}
