// Package viz exports diagrams of a paused VM. Its sub-packages do the drawing, for files and for
// the window alike, and none of them knows Fyne:
//
//	draw     a snapshot as shapes: loaders, lanes, frames, objects, listings
//	caption  a step as a sentence
//	scene    the shapes, and the motion from one scene to the next
//	graph    layout by Graphviz, and DOT
//	svg      a scene as SVG
//	raster   a scene as pixels
//	typeset  text: measuring, shortening, wrapping
//	palette  colours
//
// Start with the table in diagram.go.
package viz
