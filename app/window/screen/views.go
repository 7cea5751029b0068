package screen

import (
	"slices"
	"sort"
	"strings"

	"jvmscope/classfile"
	"jvmscope/viz/caption"
	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

// View is an arrangement of panes.
type View int

// The views, in the order of their tabs.
const (
	Loading View = iota
	Execution
)

type viewRow struct {
	name    string
	arrange func(p scene.Pen, r scene.Rect, run *Run)
}

func views() []viewRow {
	return []viewRow{Loading: {"loading", loadingView}, Execution: {"execution", executionView}}
}

// ViewNamed finds a view by the name that lessons know it by.
func ViewNamed(name string) (View, bool) {
	for i, v := range views() {
		if v.name == name {
			return View(i), true
		}
	}
	return 0, false
}

// ViewOf is the view in which a step can be seen happening.
func ViewOf(s *snapshot.Snapshot) View {
	e := &s.Event
	running := draw.WatchedFrame(s) != nil
	if e.Kind == event.Exit || e.Kind <= event.LoaderDefine && (!resolves(e) || !running) {
		return Loading
	}
	return Execution
}

// Routine reports whether a step is too slight to change the view for. Resolution is lazy, so it keeps
// interrupting execution, as do its requests to the built-in loaders for the classes of java.*.
func Routine(e *event.Event) bool {
	const builtInLoaders = 3
	isHop := event.LoaderAsk <= e.Kind && e.Kind <= event.LoaderDefine
	return resolves(e) || isHop && e.Loader.ID < builtInLoaders && strings.HasPrefix(e.Class, "java.")
}

func resolves(e *event.Event) bool {
	return e.Kind == event.ClassResolve || e.Kind == event.ClassCheck && e.Check == event.CheckReferences
}

func (c *composer) runPage(p scene.Pen, r scene.Rect) {
	run := c.state.Run
	if run.Lesson != nil {
		var panel scene.Rect
		panel, r = r.CutLeft(r.W*0.235, gap)
		c.lessonPanel(p.In("lesson"), panel, run.Lesson)
	}
	views()[run.View].arrange(p, r, run)
	c.ring(p.In("pointer"), run)
}

// loadingView leaves the source and the console where executionView has them, if there is room.
func loadingView(p scene.Pen, r scene.Rect, run *Run) {
	var stack, source, console scene.Rect
	if run.Lesson == nil {
		source, console, r = sourceColumn(r)
		stack, r = r.CutRight(r.W*0.315, gap)
	} else {
		stack, r = r.CutRight(r.W*0.4, gap)
		stack, source = stack.CutTop(stack.H*0.47, gap)
		console, source = source.CutBottom(max(r.H*0.16, 100), gap)
	}
	lanes, tree := r.CutBottom(draw.LanesHeight(int(r.H/165))+paneHeader+paneFooter, gap)

	s, asked := run.Snapshot, ""
	if request := draw.CurrentRequest(s); request != nil {
		asked = p.Words.Say("pane.request", "class", request.Class)
	}
	run.Tree.Fit(p.In("loaders"), pane(p.In("loaders"), tree, p.Words.Say("pane.loaders"), asked))
	draw.Lanes(p.In("lanes"), pane(p.In("lanes"), lanes, p.Words.Say("pane.lanes"), p.Words.Say("pane.lanesNote")), s, run.pointedClass())
	draw.Calls(p.In("calls"), stackPane(p.In("calls"), stack, s), s)
	sourcePane(p, source, run)
	consolePane(p, console, run)
}

func executionView(p scene.Pen, r scene.Rect, run *Run) {
	var source, console, bytecode scene.Rect
	if run.Lesson == nil {
		source, console, r = sourceColumn(r)
		bytecode, r = r.CutLeft(r.W*0.275, gap)
	} else {
		source, r = r.CutLeft(r.W*0.39, gap)
		source, bytecode = source.CutTop(source.H*0.42, gap)
		console, r = r.CutBottom(max(r.H*0.16, 100), gap)
	}
	stack, heap := r.CutLeft(r.W*0.62, gap)

	s, method := run.Snapshot, ""
	if frame := draw.WatchedFrame(s); frame != nil {
		method = frame.Method + "(" + parameters(frame.Descriptor) + ")"
	}
	sourcePane(p, source, run)
	consolePane(p, console, run)
	draw.Bytecode(p.In("bytecode"), pane(p.In("bytecode"), bytecode, p.Words.Say("pane.bytecode"), method), s)
	draw.Memory(p.In("memory"), stackPane(p.In("frames"), stack, s), pane(p.In("heap"), heap, p.Words.Say("pane.heap"), ""), s)
}

func parameters(descriptor string) string {
	var types []string
	for parameter := range classfile.Parameters(descriptor) {
		types = append(types, caption.Simple(classfile.JavaType(parameter)))
	}
	return strings.Join(types, ", ")
}

func sourceColumn(r scene.Rect) (source, console, rest scene.Rect) {
	column, rest := r.CutLeft(r.W*0.3, gap)
	console, source = column.CutBottom(r.H*0.31, gap)
	return source, console, rest
}

func stackPane(p scene.Pen, r scene.Rect, s *snapshot.Snapshot) scene.Rect {
	note := ""
	if thread := s.Current(); thread != nil {
		note = p.Words.Say("pane.thread", "name", thread.Name)
	}
	return pane(p, r, p.Words.Say("pane.stack"), note)
}

func sourcePane(p scene.Pen, r scene.Rect, run *Run) {
	p = p.In("source")
	frame := draw.WatchedFrame(run.Snapshot)
	if run.Source == nil {
		message := p.Words.Say("source.empty")
		if frame != nil {
			message = p.Words.Say("source.missing", "class", frame.Class)
		}
		draw.Placeholder(p, pane(p, r, p.Words.Say("pane.source"), ""), message)
		return
	}
	var current int
	var callers []int
	if frame != nil {
		current = frame.Line
		for _, f := range run.Snapshot.Current().Frames {
			if f.Watched && f.File == frame.File && f.Depth < frame.Depth && !slices.Contains(callers, f.Line) {
				callers = append(callers, f.Line)
			}
		}
	}
	run.Source.Draw(p, pane(p, r, run.Source.Name, ""), current, callers)
}

func consolePane(p scene.Pen, r scene.Rect, run *Run) {
	p = p.In("console")
	step := run.Snapshot.Event.Step
	written := sort.Search(len(run.Output), func(i int) bool { return run.Output[i].Step > step })
	draw.Console(p, pane(p, r, p.Words.Say("pane.console"), ""), run.Output[:written], step)
}
