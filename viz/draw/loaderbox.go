package draw

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

const (
	compactWidth, compactHeight = 284.0, 58.0
	siblingWidth                = 204.0
	listedLeading               = 19.0
	maxListedWidth              = 620.0
	maxListedClasses            = 30
	maxListedSources            = 8
)

// describe says what a node's box holds, and sizes it.
func (t *Tree) describe(style scene.Style, n treeNode) graph.Node {
	node := graph.Node{Size: scene.Pt(compactWidth, compactHeight)}
	if n.folded > 0 {
		node.Title, node.Tone, node.Dashed = style.Words.Count("loaders.folded", n.folded), style.Colors.Neutral, true
		node.Size.X = 150
		return node
	}
	node.Title, node.Tone, node.Dashed = n.loader.Name, style.Colors.Loader(n.loader.ID), n.loader.Unloaded
	if !t.detail.listed {
		if slices.ContainsFunc(t.nodes, func(other treeNode) bool { return other != n && other.depth == n.depth }) {
			node.Size.X = siblingWidth
		}
		return node
	}
	width := style.Width(node.Title, scene.Bold(17, node.Tone.Ink))
	for _, f := range facts(style, n.loader) {
		node.Lines = append(node.Lines, f.text)
		width = max(width, style.Width(f.text, f.style))
	}
	// Other programs may have to draw the figure in a wider font.
	node.Size = scene.Pt(min(max(width*1.04, 190), maxListedWidth)+2*pad, 44+listedLeading*float64(len(node.Lines)))
	return node
}

// fact is one line in a loader's box.
type fact struct {
	text  string
	style scene.Type
}

// facts tells all about a loader: its type, where it looks, and what it has defined and initiated.
func facts(style scene.Style, l *snapshot.Loader) []fact {
	words, plain, code := style.Words, scene.Sans(12.5, style.Colors.Muted), scene.Mono(12.5, style.Colors.Text)
	list := []fact{{cmp.Or(l.Type, words.Say("loaders.native")), plain}}
	say := func(text string) { list = append(list, fact{text, plain}) }
	enumerate := func(items []string, limit int) {
		for _, item := range items[:min(len(items), limit)] {
			list = append(list, fact{"  " + item, code})
		}
		if len(items) > limit {
			say("    " + words.Count("more", len(items)-limit))
		}
	}
	if l.Unloaded {
		say(words.Say("loaders.unloaded"))
	}
	if len(l.Modules) > 0 {
		say(modules(style, l))
	}
	if len(l.Sources) > 0 {
		say(words.Say("loaders.sources"))
		enumerate(l.Sources, maxListedSources)
	}
	if l.JDKClasses > 0 {
		say(words.Count("loaders.jdkClasses", l.JDKClasses))
	}
	if len(l.Defined) > 0 {
		say(words.Count("loaders.defined", len(l.Defined)))
		enumerate(l.Defined, maxListedClasses)
	} else if l.JDKClasses == 0 {
		say(words.Say("loaders.noClasses"))
	}
	if len(l.Initiated) > 0 {
		say(words.Say("loaders.initiated"))
		enumerate(l.Initiated, maxListedClasses)
	}
	return list
}

// modules names the best known of a loader's modules, and counts the rest.
func modules(style scene.Style, l *snapshot.Loader) string {
	first := l.Modules[0]
	for _, famous := range []string{"java.sql", "java.base"} {
		if slices.Contains(l.Modules, famous) {
			first = famous
		}
	}
	if len(l.Modules) == 1 {
		return style.Words.Say("loaders.module", "name", first)
	}
	return style.Words.Say("loaders.modules", "name", first, "n", strconv.Itoa(len(l.Modules)-1))
}

func (t *Tree) drawBox(p scene.Pen, i int) {
	node, box, loader := t.graph.Nodes[i], t.layout.Nodes[i], t.nodes[i].loader
	if t.nodes[i].folded == 0 {
		node.Tone = p.Colors.Loader(loader.ID) // the palette may have changed since the layout
	}
	outline := scene.Shape{Rect: box, Radius: 10, Fill: node.Tone.Wash, Stroke: node.Tone.Ink, Width: 1.25, Dashed: node.Dashed}
	if active, ok := t.active(); ok && active == i && !t.detail.listed {
		outline.Width = 3
	}
	if node.Dashed {
		outline.Fill = p.Colors.Paper
	}
	p.Add("box", outline)
	if t.nodes[i].folded > 0 {
		p.TextCentred("name", box.Centre(), node.Title, scene.Sans(13.5, p.Colors.Muted))
		return
	}
	inner, title := box.Inset(pad, 0), scene.Bold(17, node.Tone.Ink)
	end := p.Text("name", inner.X, box.Y+20.5, fitNumbered(p.Style, node.Title, title, inner.W), title)
	if t.detail.listed {
		for n, f := range facts(p.Style, loader) {
			p.Nth("fact", n).Text("text", inner.X, box.Y+43+listedLeading*float64(n), p.FitEnd(f.text, f.style, inner.W), f.style)
		}
		return
	}

	kind, small := cmp.Or(caption.Innermost(loader.Type), p.Words.Say("loaders.native")), scene.Sans(13, p.Colors.Muted)
	if loader.Unloaded {
		kind = p.Words.Say("loaders.unloaded")
	}
	if room := inner.Right() - end - 10; room > 60 && !strings.Contains(node.Title, kind+"#") {
		p.TextRight("type", inner.Right(), box.Y+20.5, p.Fit(kind, small, room), small)
	}
	drawSummary(p, loader, inner.X, box.Y+41, inner.W)
}

// drawSummary fits where a loader looks and what it has defined into one line.
func drawSummary(p scene.Pen, l *snapshot.Loader, x, y, width float64) {
	plain, strong := scene.Sans(14, p.Colors.Muted), scene.Sans(14, p.Colors.Text)
	from := strings.Join(l.Sources, ", ")
	if len(l.Sources) == 1 && p.Width(from, plain) > width*0.4 {
		trimmed := strings.TrimRight(from, `/\`)
		from = from[strings.LastIndexAny(trimmed, `/\`)+1:]
	}
	if from == "" && len(l.Modules) > 0 {
		from = p.Words.Count("loaders.moduleCount", len(l.Modules))
	}
	if from != "" {
		end := p.Text("sources", x, y, p.FitEnd(from, plain, width*0.4)+separator, plain)
		x, width = end, width-(end-x)
	}
	p.Text("classes", x, y, latestClasses(p.Style, l, strong, width), strong)
}

// latestClasses names as many of a loader's newest classes as fit, and counts the others.
func latestClasses(style scene.Style, l *snapshot.Loader, t scene.Type, width float64) string {
	switch {
	case len(l.Defined) == 0 && l.JDKClasses > 0:
		return style.Fit(style.Words.Count("loaders.jdkClasses", l.JDKClasses), t, width)
	case len(l.Defined) == 0:
		return style.Words.Say("loaders.noClasses")
	}
	best := style.Words.Count("loaders.classCount", len(l.Defined))
	var names []string
	for rest, name := range slices.Backward(l.Defined) {
		names = slices.Insert(names, 0, caption.Innermost(name))
		text := strings.Join(names, ", ")
		if rest > 0 {
			text += " +" + strconv.Itoa(rest)
		}
		if style.Width(text, t) > width {
			break
		}
		best = text
	}
	return best
}
