package typeset

import (
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"jvmscope/assets"
)

// Face is one of the embedded typefaces.
type Face uint8

// The faces.
const (
	Sans Face = iota
	SansBold
	Mono
	MonoBold
	chinese
	faceCount
)

// IsMono reports whether the face is the one for code.
func (f Face) IsMono() bool { return f == Mono || f == MonoBold }

// IsBold reports whether the face is a heavy one.
func (f Face) IsBold() bool { return f == SansBold || f == MonoBold }

// File is the face's TrueType file.
func (f Face) File() string {
	return [faceCount]string{assets.Sans, assets.SansBold, assets.Mono, assets.MonoBold, assets.Chinese}[f]
}

// Font is a face at a size, which is the height of an em in scene units.
type Font struct {
	Face Face
	Size float64
}

// Baseline is how far the baseline lies below the middle of a line: half a capital's height.
func (f Font) Baseline() float64 { return f.Size * 0.36 }

// Glyph is a character's picture in the face that has one.
type Glyph struct {
	face  Face
	index sfnt.GlyphIndex
}

// Face is the one that the glyph is in.
func (g Glyph) Face() Face { return g.face }

type metric struct {
	glyph   Glyph
	advance float64 // in ems
}

type character struct {
	face Face
	r    rune
}

// em is the size at which metrics are read: large enough to lose nothing to rounding.
const em fixed.Int26_6 = 1 << 14

// Fonts holds the parsed faces. It is safe for concurrent use.
type Fonts struct {
	faces [faceCount]*sfnt.Font

	mu      sync.Mutex
	buffer  sfnt.Buffer
	metrics map[character]metric
	kerning map[[2]Glyph]float64
}

// NewFonts parses the embedded fonts.
func NewFonts() *Fonts {
	f := &Fonts{metrics: map[character]metric{}, kerning: map[[2]Glyph]float64{}}
	for face := range faceCount {
		parsed, err := sfnt.ParseReaderAt(strings.NewReader(face.File()))
		if err != nil {
			panic(err) // a broken build, which any test catches
		}
		f.faces[face] = parsed
	}
	return f
}

// Placed is a glyph within a line.
type Placed struct {
	Glyph  Glyph
	Offset int     // of its character in the text
	X, End float64 // where it starts and ends
}

// Place appends the glyphs of one line of text to line.
func (f *Fonts) Place(line []Placed, text string, font Font) []Placed {
	f.mu.Lock()
	defer f.mu.Unlock()
	var x float64
	var previous Glyph
	for offset, r := range text {
		m := f.metric(character{font.Face, r})
		if offset > 0 && !font.Face.IsMono() {
			x += f.kern(previous, m.glyph) * font.Size
		}
		line = append(line, Placed{m.glyph, offset, x, x + m.advance*font.Size})
		x, previous = x+m.advance*font.Size, m.glyph
	}
	return line
}

// Width measures one line of text.
func (f *Fonts) Width(text string, font Font) float64 {
	var room [96]Placed
	if line := f.Place(room[:0], text, font); len(line) > 0 {
		return line[len(line)-1].End
	}
	return 0
}

// Outline is a glyph's contour at a size, with y growing downward from the baseline.
func (f *Fonts) Outline(g Glyph, size float64) sfnt.Segments {
	segments, _ := f.faces[g.face].LoadGlyph(nil, g.index, fixed.Int26_6(size*64), nil) // on error, blank
	return segments
}

// Covers reports whether some face has a picture of r. Others are drawn as an empty box.
func (f *Fonts) Covers(r rune) bool {
	return f.Place(nil, string(r), Font{})[0].Glyph.index != 0
}

func (f *Fonts) metric(c character) metric {
	if m, ok := f.metrics[c]; ok {
		return m
	}
	glyph := Glyph{face: c.face}
	for _, face := range []Face{c.face, Sans, Mono, chinese} {
		if index, _ := f.faces[face].GlyphIndex(&f.buffer, c.r); index != 0 {
			glyph = Glyph{face, index}
			break
		}
	}
	advance, _ := f.faces[glyph.face].GlyphAdvance(&f.buffer, glyph.index, em, font.HintingNone)
	f.metrics[c] = metric{glyph, float64(advance) / float64(em)}
	return f.metrics[c]
}

func (f *Fonts) kern(a, b Glyph) float64 {
	if a.face != b.face {
		return 0
	}
	pair := [2]Glyph{a, b}
	kern, ok := f.kerning[pair]
	if !ok {
		units, _ := f.faces[a.face].Kern(&f.buffer, a.index, b.index, em, font.HintingNone) // on error, none
		kern = float64(units) / float64(em)
		f.kerning[pair] = kern
	}
	return kern
}
