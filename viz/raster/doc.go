// Package raster paints a scene into an image, at any scale.
//
// The window shows these pixels rather than one Fyne object for each shape. Fyne has no dashes and no
// fallback font, and makes a new texture for each size and opacity that a text passes through.
package raster
