// Package scene is the picture that the window paints and the exporters write: a flat list of
// boxes, texts and lines. A shape keeps its ID from step to step, and that is all that animation
// needs: Transition moves each shape from where it was to where it is.
//
// Start with Shape, then Pen, which makes them.
package scene
