package draw

import (
	"slices"
	"strings"

	"jvmscope/viz/scene"
	"jvmscope/viz/typeset"
	"jvmscope/vm/event"
)

// The console keeps this much of the latest output.
const (
	maxConsoleLines = 200
	maxConsoleBytes = 16 << 10
)

// Console lists the latest of what the program has written. output holds its Output events so far,
// and what step wrote stands out.
func Console(p scene.Pen, r scene.Rect, output []event.Event, step int64) {
	if len(output) == 0 {
		Placeholder(p, r, p.Words.Say("console.empty"))
		return
	}
	var spans []typeset.Span
	lines, bytes := 0, 0
	for i := len(output) - 1; i >= 0 && lines < maxConsoleLines && bytes < maxConsoleBytes; i-- {
		style := scene.Mono(13, p.Colors.Text)
		if output[i].Step == step {
			style = scene.MonoBold(13, p.Colors.Now.Ink)
		}
		if output[i].Stream == event.Stderr {
			style.Ink = p.Colors.Bad.Ink
		}
		text := output[i].Text
		text = text[max(0, len(text)-maxConsoleBytes):]
		lines, bytes = lines+strings.Count(text, "\n"), bytes+len(text)
		spans = append(spans, style.Span(strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\t", "    ")))
	}
	slices.Reverse(spans)

	const leading = 20
	rows := p.Fonts.Wrap(spans, r.W-2*pad)
	height := leading * float64(len(rows))
	p.Scroll("console", r, height, scene.R(0, height-1, r.W, 1)).Lines("row", scene.Pt(pad, 0), rows, leading)
}
