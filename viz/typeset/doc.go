// Package typeset measures, shortens and wraps text in the embedded fonts, and gives the outlines
// of its glyphs. Layout and painting share it, so text that was measured to fit does fit.
package typeset
