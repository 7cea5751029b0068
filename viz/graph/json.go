package graph

import (
	"bytes"
	"encoding/json"
)

// JSONVersion changes when a field of the JSON form changes its meaning or goes.
const JSONVersion = 1

// Fact is something true of a node, with a name.
type Fact struct {
	name  string
	value json.RawMessage
}

// NewFact makes a Fact.
func NewFact[V string | int | bool | []string](name string, value V) Fact {
	return Fact{name, encode(value, "")}
}

type (
	jsonGraph struct {
		Version  int           `json:"version"`
		Diagram  string        `json:"diagram"`
		Title    string        `json:"title,omitempty"`
		Nodes    []jsonNode    `json:"nodes"`
		Edges    []jsonEdge    `json:"edges"`
		Clusters []jsonCluster `json:"clusters,omitempty"`
	}
	jsonNode struct {
		ID      int                        `json:"id"`
		Label   string                     `json:"label"`
		Lines   []string                   `json:"lines,omitempty"`
		Cluster int                        `json:"cluster,omitempty"`
		Facts   map[string]json.RawMessage `json:"facts,omitempty"`
	}
	jsonEdge struct {
		From  int    `json:"from"`
		To    int    `json:"to"`
		Kind  string `json:"kind,omitempty"`
		Label string `json:"label,omitempty"`
	}
	jsonCluster struct {
		ID     int    `json:"id"`
		Label  string `json:"label"`
		Parent int    `json:"parent,omitempty"`
	}
)

// JSON writes the graph for programs.
func (g *Graph) JSON(title string) []byte {
	file := jsonGraph{Version: JSONVersion, Diagram: g.Name, Title: title, Nodes: []jsonNode{}, Edges: []jsonEdge{}}
	for i, n := range g.Nodes {
		facts := map[string]json.RawMessage{}
		for _, fact := range n.Facts {
			facts[fact.name] = fact.value
		}
		file.Nodes = append(file.Nodes, jsonNode{i, n.Title, n.Lines, n.Cluster, facts})
	}
	for _, e := range g.Edges {
		file.Edges = append(file.Edges, jsonEdge{e.From, e.To, e.Kind, e.Label})
	}
	for i, c := range g.Clusters {
		file.Clusters = append(file.Clusters, jsonCluster{i + 1, c.Title, c.Parent})
	}
	return encode(file, "  ")
}

func encode[V string | int | bool | []string | jsonGraph](value V, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // these types always can be
	return out.Bytes()
}
