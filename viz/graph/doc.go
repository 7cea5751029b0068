// Package graph is the bridge to Graphviz. It has Graphviz lay graphs out, and writes them for other
// tools as DOT, Mermaid and JSON.
//
// Graphviz only places boxes and routes edges. It never sees the user's text, which it would measure
// wrongly and could choke on: labels are measured and drawn by the caller.
package graph
