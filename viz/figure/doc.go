// Package figure is a diagram for print: a drawing with a title and a legend, and how the user wants it.
package figure
