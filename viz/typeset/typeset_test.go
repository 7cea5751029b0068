package typeset

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/assets"
)

func TestFontsCoverWhatUsersWrite(t *testing.T) {
	fonts := NewFonts()
	for _, r := range "aéßłΩλЖя←→↑↓…§×−“”·购物车类加载器，。\uFFFD" {
		assert.True(t, fonts.Covers(r), "%c", r)
	}
	assert.InDelta(t, 30, fonts.Width("购物车", Font{Mono, 10}), 0.01)
	assert.InDelta(t, 18, fonts.Width("i=W", Font{Mono, 10}), 0.01)
	assert.NotContains(t, assets.Mono, "calt", "code shows no ligatures")
}

func TestTextIsKerned(t *testing.T) {
	fonts, font := NewFonts(), Font{Sans, 100}
	assert.Less(t, fonts.Width("AV", font), fonts.Width("A", font)+fonts.Width("V", font)-1)
}

func TestVisible(t *testing.T) {
	assert.Equal(t, `a\n\x00\u202e'"\`+"\uFFFD车", Visible("a\n\x00\u202e'\"\\\xff车"))
}

func TestFitKeepsTheTellingEnd(t *testing.T) {
	fonts, font := NewFonts(), Font{Mono, 10}
	assert.Equal(t, "shop.Cart", fonts.Fit("shop.Cart", font, 54))
	assert.Equal(t, "shop…", fonts.Fit("shop.Cart", font, 31))
	assert.Equal(t, "…Cart", fonts.FitEnd("shop.Cart", font, 31))
}

func TestWrapBreaksAtSpacesAndNewlines(t *testing.T) {
	var lines []string
	for _, line := range NewFonts().Wrap([]Span{{Text: "one two three\n\nfour\n", Font: Font{Mono, 10}}}, 50) {
		lines = append(lines, "")
		for _, span := range line {
			lines[len(lines)-1] += span.Text
		}
	}
	assert.Equal(t, []string{"one two", "three", "", "four"}, lines)
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	fonts, random := NewFonts(), rand.New(rand.NewPCG(1, 2))
	words := []string{"a ", "loader ", "java.lang.ClassNotFoundException", "类加载器", ", ", "\n"}
	for range 200 {
		var spans []Span
		var want, got string
		for range 12 {
			span := Span{Text: words[random.IntN(len(words))], Font: Font{Face(random.IntN(4)), 14}}
			spans, want = append(spans, span), want+span.Text
		}
		width := 30 + 200*random.Float64()
		for _, line := range fonts.Wrap(spans, width) {
			for _, span := range line {
				got += span.Text
				assert.LessOrEqual(t, span.X+fonts.Width(span.Text, span.Font), width+1)
			}
		}
		assert.Equal(t, strings.Join(strings.Fields(want), ""), strings.Join(strings.Fields(got), ""))
	}
}
