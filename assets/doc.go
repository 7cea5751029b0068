// Package assets holds what is embedded in the binary: fonts, the icon, and the catalogue of
// everything that the window, the diagrams and the captions say.
//
// To translate, copy text/en.yaml to text/LANGUAGE.yaml. To rebuild the fonts, run fonts/subset.sh.
package assets
