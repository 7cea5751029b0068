// Package pdf writes a scene as a one-page vector PDF that is cropped to it. Its text is real text,
// in subsets of the fonts that it was measured in.
package pdf
