// Package svg writes a scene as an SVG file whose text is real text.
package svg
