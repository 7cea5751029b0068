package jitview

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/caption"
	"jvmscope/viz/figure"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

// Figure makes the diagram cfg, ir or inlining of a method's best compilation so far. method is
// Class.name, with or without a package and parameters, or #n for compilation n; without one, the step's own or
// else the latest of the best is taken. pass is a pass's name, with :2 for its second run and so on;
// the figure then marks what it did. Without one, it shows the final graph.
func Figure(style scene.Style, layouts *graph.Engine, s *snapshot.Snapshot, diagram, method, pass string, detail figure.Detail) (figure.Figure, error) {
	code, err := findCode(s, method)
	if err != nil {
		return figure.Figure{}, err
	}
	sheet := &Sheet{Snapshot: s, Code: code, node: snapshot.NoNode, isFigure: true}
	made := figure.Figure{Title: style.Words.Say("jit.figure."+diagram, "method", figureName(s.Compiler, code), "tier", strconv.Itoa(code.Tier))}
	if diagram == "inlining" {
		made.Graph = inliningGraph(style, code.Compilation)
		made.Draw = func(p scene.Pen) {
			sheet.inliningScene(p.Style, true).draw(p, noClicks)
		}
		return made, nil
	}
	if sheet.change, err = findChange(code.Compilation, pass, detail == figure.Full); err != nil {
		return figure.Figure{}, err
	}
	form := AsValues
	if diagram == "cfg" {
		form = AsBlocks
	}
	if sheet.picture, err = layOut(style, layouts, sheet.change, form, nil); err != nil {
		return figure.Figure{}, err
	}
	if sheet.picture.isTooLarge {
		return figure.Figure{}, fmt.Errorf("%s has more than %d blocks, which is too many to draw; -XX:+PrintIR lists them", methodName(code.Place), MostBlocks)
	}
	if name, _, _ := strings.Cut(pass, ":"); name != "" {
		made.Title += " · " + style.Words.Say("jit.pass."+name)
	}
	made.Graph, made.Legend = sheet.picture.source, sheet.legend(style)
	made.Draw = func(p scene.Pen) {
		sheet.drawPicture(p, noClicks)
	}
	return made, nil
}

func noClicks(scene.Pen, string, scene.Rect, Click) bool { return false }

// Choice spells what is on show as Figure takes it.
func (s *Sheet) Choice() (method, pass string) {
	if s.Code == nil {
		return "", ""
	}
	if !s.isLowered() {
		pass = passLabels(s.Code.Passes)[s.pass]
	}
	return "#" + strconv.Itoa(s.Code.ID), pass
}

func (s *Sheet) legend(style scene.Style) (keys []figure.Key) {
	for _, m := range []mark{removed, added, altered} {
		if s.change.has(m) {
			keys = append(keys, figure.Key{Box: markTone(style, m), Dashed: m == removed, Text: markSign(m) + style.Words.Say("jit.mark."+markName(m))})
		}
	}
	if len(s.picture.frames) == 0 {
		ink := edgeInk(style, untouched)
		keys = append(keys, figure.Key{Arrow: ink, Text: style.Words.Say("jit.key.value")}, figure.Key{Arrow: ink, Dashed: true, Text: style.Words.Say("jit.key.order")})
	}
	return keys
}

func findCode(s *snapshot.Snapshot, method string) (*snapshot.Code, error) {
	if code := s.Compiler.Code(s.Event.Compilation); method == "" && code != nil && code.Status != snapshot.Declined {
		return code, nil
	}
	best := map[int]*snapshot.Code{} // by method; all count as one if none is asked for
	var names []string
	for i := 0; s.Compiler != nil && i < len(s.Compiler.Compilations); i++ {
		code := &s.Compiler.Compilations[i]
		if code.Status == snapshot.Declined {
			continue
		}
		key := code.Method
		if method == "" {
			key = 0
		}
		if names = append(names, code.Class+"."+code.Site.Method); isCalled(code, method) && (best[key] == nil || rank(code) >= rank(best[key])) {
			best[key] = code
		}
	}
	found := slices.SortedFunc(maps.Values(best), func(a, b *snapshot.Code) int { return a.ID - b.ID })
	switch slices.Sort(names); {
	case len(names) == 0:
		return nil, errors.New("none of the program's methods has been compiled by then; call one more often, or give the option -Xcomp")
	case len(found) == 0:
		return nil, fmt.Errorf("%s has not been compiled by then; these have: %s", method, strings.Join(slices.Compact(names), ", "))
	case len(found) > 1:
		var choices []string
		for _, code := range found {
			choices = append(choices, fmt.Sprintf("%s.%s(%s) is #%d", code.Class, code.Site.Method, caption.Parameters(code.Descriptor), code.ID))
		}
		return nil, fmt.Errorf("%s names several compiled methods; give one with its parameters, or by its number: %s", method, strings.Join(choices, "; "))
	}
	return found[0], nil
}

// rank prefers code for calls, which tells the whole method, to that for a loop, which tells only its rest.
func rank(code *snapshot.Code) int {
	if code.ForLoop {
		return 2 * code.Tier
	}
	return 2*code.Tier + 1
}

func isCalled(code *snapshot.Code, method string) bool {
	name, parameters, hasParameters := strings.Cut(strings.ReplaceAll(method, " ", ""), "(")
	spellings := []string{"", code.Class + "." + code.Site.Method, caption.Method(code.Site), methodName(code.Place), code.Site.Method, "#" + strconv.Itoa(code.ID)}
	return slices.Contains(spellings, name) && (!hasParameters || parameters == strings.ReplaceAll(caption.Parameters(code.Descriptor), " ", "")+")")
}

// figureName tells overloads apart, where several have been compiled.
func figureName(c *snapshot.Compiler, code *snapshot.Code) string {
	if slices.ContainsFunc(c.Compilations, func(other snapshot.Code) bool {
		return methodName(other.Place) == methodName(code.Place) && other.Descriptor != code.Descriptor
	}) {
		return signature(code.Place)
	}
	return methodName(code.Place)
}

func passLabels(passes []snapshot.Pass) (labels []string) {
	runs := map[string]int{}
	for _, pass := range passes {
		label := pass.Name
		if runs[pass.Name]++; runs[pass.Name] > 1 {
			label += ":" + strconv.Itoa(runs[pass.Name])
		}
		labels = append(labels, label)
	}
	return labels
}

func findChange(code *snapshot.Compilation, pass string, detailed bool) (*change, error) {
	labels := passLabels(code.Passes)
	switch i := slices.Index(labels, pass); {
	case len(labels) == 0:
		return nil, fmt.Errorf("the graphs of %s were not kept: the run had kept as many as it may", methodName(code.Place))
	case pass == "":
		final := *code
		final.Passes = []snapshot.Pass{{Graph: code.Passes[len(labels)-1].Graph}}
		return compare(&final, 0, detailed), nil
	case i < 0:
		return nil, fmt.Errorf("no pass %q ran on %s at tier %d; these did: %s", pass, methodName(code.Place), code.Tier, strings.Join(labels, ", "))
	default:
		return compare(code, i, detailed), nil
	}
}

func inliningGraph(style scene.Style, code *snapshot.Compilation) *graph.Graph {
	g := &graph.Graph{Name: "inlining", Direction: graph.Right, Ordered: true, Nodes: []graph.Node{{Title: methodName(code.Place), Tone: tierTone(style, code.Tier)}}}
	callers := []int{0} // by depth
	for _, call := range code.Calls {
		tone := callTone(style, call)
		g.Edges = append(g.Edges, graph.Edge{From: callers[call.Depth], To: len(g.Nodes), Kind: "call", Label: caption.Place(call.At.Site), Color: tone.Ink, Dashed: !call.Done})
		callers = append(callers[:call.Depth+1], len(g.Nodes))
		g.Nodes = append(g.Nodes, graph.Node{
			Title: call.Subject, Lines: []string{callVerdict(style, call)}, Tone: tone, Dashed: !call.Done,
			Facts: []graph.Fact{graph.NewFact("inlined", call.Done), graph.NewFact("reason", call.Reason), graph.NewFact("bytes", call.Bytes)},
		})
	}
	return g
}
