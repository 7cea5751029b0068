// Package assets holds what is embedded in the binary: fonts, the icon, and the catalogue of
// everything that the window, the diagrams and the captions say.
//
// To translate, copy the folder text/en to text/LANGUAGE. To rebuild the fonts, run fonts/subset.sh.
package assets
