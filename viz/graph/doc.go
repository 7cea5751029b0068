// Package graph is the bridge to Graphviz: it writes graphs as DOT, and has Graphviz lay them out.
//
// Graphviz only places boxes and routes edges. It never sees the user's text, which it would measure
// wrongly and could choke on: labels are measured and drawn by the caller.
package graph
