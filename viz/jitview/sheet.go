package jitview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// Form is a way to show a pass.
type Form int

// The forms, in the order of their tabs.
const (
	suitedForm Form = iota // whichever graph reads best
	AsStory
	AsValues
	AsBlocks
	AsText
	AsJava
	formCount
)

// Picks is what the user has chosen, under keys that a Sheet hands out in its Clicks.
type Picks struct {
	Selected string
	Opened   map[string]bool
	Tabs     map[string]int
}

// Click is what a place asks for. It has one of Reel, Select and Unfold.
type Click struct {
	// Reel holds the values that Picks.Tabs[Key] is to take, one after the other.
	Key  string
	Reel []int
	// Select is for Picks.Selected, and Unfold is a key to toggle in Picks.Opened.
	Select, Unfold string
}

// Offer makes a place clickable, and reports whether the pointer or the focus is on it.
type Offer func(p scene.Pen, name string, r scene.Rect, click Click) bool

// look is a pass, a form and a story's stage, which together are one pick. Stage 0 is the last.
type look struct {
	pass  int
	form  Form
	stage int
}

const mostStages = 4

func (l look) number() int { return 1 + (l.pass*int(formCount)+int(l.form))*mostStages + l.stage }

func lookOf(number int) look {
	number--
	return look{number / mostStages / int(formCount), Form(number / mostStages % int(formCount)), number % mostStages}
}

const (
	overview    = -1 // picked in place of a compilation
	detailedKey = "jit.bookkeeping"
)

// Sheet is the compiler at one step, laid out for drawing.
type Sheet struct {
	*snapshot.Snapshot
	// Code is the compilation on show. If it is nil, the hot methods are.
	Code *snapshot.Code

	look     // its pass is len(Code.Passes) for the lowered code
	picks    Picks
	asked    Form // before it was settled
	node     int  // the one that is selected, or that the step is about
	detailed bool
	isFigure bool  // it is for print, where nothing has moved
	listed   []int // the passes worth a row
	change   *change
	whole    *change // with all that is hidden too, for the text
	picture  *picture
}

// Concerns reports whether a step is the compiler's.
func Concerns(e *event.Event) bool { return event.JITDecay <= e.Kind && e.Kind <= event.JITDeopt }

// Prepare works out what to show, and lays it out. It may wait for Graphviz.
func Prepare(style scene.Style, layouts *graph.Engine, s *snapshot.Snapshot, picks Picks) (*Sheet, error) {
	sheet := choose(s, picks)
	if sheet.Code == nil || sheet.isLowered() {
		return sheet, nil
	}
	sheet.listed = listedPasses(sheet.Code.Passes, sheet.detailed, sheet.pass)
	sheet.change = compare(sheet.Code.Compilation, sheet.pass, sheet.detailed)
	if sheet.form == suitedForm || sheet.form == AsStory && sheet.story() == nil {
		sheet.form = suitedGraph(sheet.Code.Compilation)
	}
	var err error
	if sheet.form == AsValues || sheet.form == AsBlocks {
		sheet.picture, err = layOut(style, layouts, sheet.change, sheet.form, func(block int) bool { return picks.Opened[sheet.blockKey(block)] })
	}
	if sheet.form == AsText || sheet.picture != nil && sheet.picture.isTooLarge {
		sheet.whole = compare(sheet.Code.Compilation, sheet.pass, true)
	}
	return sheet, err
}

func choose(s *snapshot.Snapshot, picks Picks) *Sheet {
	sheet, e := &Sheet{Snapshot: s, picks: picks, detailed: picks.Opened[detailedKey], node: snapshot.NoNode}, &s.Event
	id := picks.Tabs[sheet.key("code")]
	if code := s.Compiler.Code(e.Compilation); id == 0 && code != nil && (e.Kind != event.JITInvalidate || code.Status == snapshot.Dropped) {
		id = code.ID
	}
	if sheet.Code = s.Compiler.Code(id); sheet.Code == nil {
		return sheet
	}
	passes := sheet.Code.Passes
	if sheet.pass = lastChange(passes); sheet.isAboutCode() {
		sheet.followEvent()
	}
	if number := picks.Tabs[sheet.lookKey()]; number > 0 {
		sheet.look = lookOf(number)
		sheet.pass = min(sheet.pass, len(passes))
	}
	if code, node := selectedNode(s, picks.Selected); code == id {
		sheet.node = node
	}
	if sheet.asked = sheet.form; sheet.isLowered() {
		sheet.listed = listedPasses(passes, sheet.detailed, sheet.pass)
	}
	return sheet
}

// lastChange is the last pass whose work can be seen at first sight.
func lastChange(passes []snapshot.Pass) int {
	last := max(len(passes)-1, 0)
	for last > 0 && slices.Equal(statements(passes[last].Graph), statements(passes[last-1].Graph)) {
		last--
	}
	return last
}

// isAboutCode reports whether the step is about the compilation on show.
func (s *Sheet) isAboutCode() bool { return Concerns(&s.Event) && s.Event.Compilation == s.Code.ID }

func (s *Sheet) followEvent() {
	switch e := &s.Event; {
	case e.Kind == event.JITInline:
		s.look, s.node = look{pass: s.passNamed("inline"), form: AsStory}, e.Index
	case e.Kind == event.JITEscape && e.Done:
		s.look, s.node = look{pass: s.passNamed("scalars"), form: AsStory}, e.Index
	case e.Kind == event.JITEscape:
		s.look, s.node = look{pass: s.passNamed("escape"), form: AsStory}, e.Index
	case e.Kind != event.JITCompile:
		s.look = look{pass: len(s.Code.Passes), form: AsStory}
	}
}

func (s *Sheet) passNamed(name string) int {
	if i := slices.IndexFunc(s.Code.Passes, func(p snapshot.Pass) bool { return p.Name == name }); i >= 0 {
		return i
	}
	return len(s.Code.Passes)
}

func (s *Sheet) isLowered() bool { return s.pass == len(s.Code.Passes) }

// PassName names the pass on show.
func (s *Sheet) PassName() string { return s.nameOf(s.pass) }

func (s *Sheet) nameOf(pass int) string {
	if pass == len(s.Code.Passes) {
		return "lower"
	}
	return s.Code.Passes[pass].Name
}

// key names a pick. At the compiler's own steps a pick lasts for that step, so the view follows the next.
func (s *Sheet) key(name string) string {
	if Concerns(&s.Event) {
		return fmt.Sprint("jit.", name, "@", s.Event.Step)
	}
	return "jit." + name
}

func (s *Sheet) lookKey() string { return s.key("look" + strconv.Itoa(s.Code.ID)) }

func (s *Sheet) blockKey(block int) string { return fmt.Sprint("jit.block", s.Code.ID, ".", block) }

func (s *Sheet) showCode(id int) Click { return Click{Key: s.key("code"), Reel: []int{id}} }

func (s *Sheet) show(looks ...look) Click {
	click := Click{Key: s.lookKey()}
	for _, l := range looks {
		click.Reel = append(click.Reel, l.number())
	}
	return click
}

// selectNode selects a node together with its source line, as the other views spell that.
func (s *Sheet) selectNode(n *snapshot.Node) Click {
	return Click{Select: s.nodeKey(s.Code.Scopes[n.Scope].File, n.Line, n.ID)}
}

func (s *Sheet) nodeKey(file string, line, node int) string {
	return fmt.Sprintf("line:%s:%d/ir:%d.%d.%d", file, line, s.Code.ID, node, s.Event.Step)
}

// selectedNode reads a nodeKey, which lasts for one step: after that the source follows the program again.
func selectedNode(s *snapshot.Snapshot, key string) (code, node int) {
	var step int64
	_, numbers, _ := strings.Cut(key, "/ir:")
	if _, err := fmt.Sscanf(numbers, "%d.%d.%d", &code, &node, &step); err != nil || step != s.Event.Step {
		return 0, snapshot.NoNode
	}
	return code, node
}

// isOnSelectedLine reports whether a line of a file has been selected as a whole, as in the source.
func (s *Sheet) isOnSelectedLine(file string, line int) bool {
	return line > 0 && s.picks.Selected == fmt.Sprintf("line:%s:%d", file, line)
}

func (s *Sheet) isMarked(n *snapshot.Node) bool {
	return n.ID == s.node || s.isOnSelectedLine(s.Code.Scopes[n.Scope].File, n.Line)
}

// SourcePlace is the code whose source belongs beside the view: that of the selected node, or what
// a step of the compiler is about. It is false if the running frame's does.
func SourcePlace(s *snapshot.Snapshot, selected string) (snapshot.Place, bool) {
	id, node := selectedNode(s, selected)
	if code := s.Compiler.Code(id); code != nil {
		for _, pass := range code.Passes {
			if n := nodesOf(pass.Graph)[node]; n != nil {
				place := code.Scopes[n.Scope].Place
				place.PC, place.Line = n.PC, n.Line
				return place, true
			}
		}
	}
	return snapshot.Place{Site: s.Event.Site, Loader: s.Event.Loader.ID}, Concerns(&s.Event)
}

// Line is the line of a source file that belongs beside the compilation on show, or 0.
func (s *Sheet) Line(file string) int {
	if s.Code == nil {
		return 0
	}
	place, ok := SourcePlace(s.Snapshot, s.picks.Selected)
	if code, _ := selectedNode(s.Snapshot, s.picks.Selected); !ok || code != s.Code.ID && !s.isAboutCode() {
		place = s.Code.Place
	}
	if place.File != file {
		return 0
	}
	return place.Line
}

// listedPasses leaves out the passes that have nothing to show, and those that only tidy up again.
func listedPasses(passes []snapshot.Pass, detailed bool, shown int) (listed []int) {
	seen := map[string]bool{}
	for i, pass := range passes {
		isNews := len(pass.Remarks) > 0 && !seen[pass.Name]
		if i == 0 || i == shown || detailed || isNews || !slices.Equal(statements(pass.Graph), statements(passes[i-1].Graph)) {
			listed, seen[pass.Name] = append(listed, i), true
		}
	}
	return append(listed, len(passes))
}

// statements is what a graph says at first sight.
func statements(g *snapshot.Graph) (texts []string) {
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			if n.Role < snapshot.Constant {
				texts = append(texts, n.Java)
			}
		}
	}
	return texts
}

// suitedGraph is the same for all passes, so that the picture morphs and does not jump.
func suitedGraph(c *snapshot.Compilation) Form {
	const mostValues = 28
	for _, pass := range c.Passes {
		if len(statements(pass.Graph)) > mostValues || slices.ContainsFunc(pass.Graph.Blocks, isOrderly) {
			return AsBlocks
		}
	}
	return AsValues
}

// isOrderly reports whether a block is more about what comes when than about what uses what.
func isOrderly(b snapshot.Block) bool {
	return b.IsHeader || slices.ContainsFunc(b.Nodes, func(n *snapshot.Node) bool { return n.Role == snapshot.Locking })
}

// Subject names the method that the user is looking at as an event does, or is empty.
func (s *Sheet) Subject() string {
	if s.Code != nil {
		return s.Code.Class + "." + s.Code.Site.Method
	}
	return cmp.Or(s.Event.Compiled, s.runningMethod())
}

func (s *Sheet) runningMethod() string {
	if site := s.Event.Site; site.Class != "" {
		return site.Class + "." + site.Method
	}
	return ""
}
