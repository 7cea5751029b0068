package lessons

import (
	"slices"

	"jvmscope/vm/when"
)

// readScript reads the steps and tasks. Their ids are headings in one file, so they share one namespace.
func (l *Lesson) readScript(steps, tasks []node) {
	taken := map[string]bool{summaryID: true}
	claimID := func(n node, id string) {
		if taken[id] && id != "" {
			n.fail("the id %q is taken; give each step and task its own", id)
		}
		taken[id] = true
	}
	for i, n := range steps {
		step := l.readStep(n)
		claimID(n, step.ID)
		if step.Prediction != nil && i == len(steps)-1 {
			n.fail("the last step has a prediction, so nothing reveals its answer; add a step after it")
		}
		l.Steps = append(l.Steps, step)
	}
	for _, n := range tasks {
		task := l.readTask(n)
		claimID(n, task.ID)
		l.Tasks = append(l.Tasks, task)
	}
}

func (l *Lesson) readStep(n node) *Step {
	step := &Step{Run: l.Runs[0], View: Loading, line: n.line, atLine: n.line}
	if len(l.Steps) > 0 {
		previous := l.Steps[len(l.Steps)-1]
		step.Run, step.View = previous.Run, previous.View
	}
	n.mapping(keys{
		"id":      func(n node) { step.ID = n.text() },
		"run":     func(n node) { step.Run = l.runNamed(n) },
		"at":      func(n node) { step.At, step.atLine = n.condition(), n.line },
		"view":    func(n node) { step.View = n.view() },
		"point":   func(n node) { step.Pointers, step.pointerLine = n.pointers(), n.line },
		"claims":  func(n node) { step.Claims = n.claims() },
		"predict": func(n node) { step.Prediction = n.prediction() },
	}, "id")
	return step
}

func (l *Lesson) runNamed(n node) *Run { return l.Runs[max(0, n.oneOf(l.runIDs()))] }

func (n node) view() View {
	views := []string{string(Loading), string(Execution), string(Memory), string(JIT)}
	return View(views[max(0, n.oneOf(views))])
}

func (n node) condition() *when.Condition {
	c := parsed(n, when.Parse)
	if c != nil && c.Brittle() {
		n.fail(`a step or line number shifts whenever the program is edited; end the line with "// @name" and write marker=name`)
	}
	return c
}

func (n node) pointers() []*when.Selector {
	var pointers []*when.Selector
	for _, item := range n.list("a pointer") {
		switch s := parsed(item, when.ParseSelector); {
		case s == nil:
		case s.Property != "" || slices.Contains([]when.Thing{when.Count, when.Event, when.Exit}, s.Thing):
			item.fail("%s is a value, not something on the screen; point at a thing such as loader(app) or class(Main)", s)
		default:
			pointers = append(pointers, s)
		}
	}
	return pointers
}

func (n node) claims() []Claim {
	var claims []Claim
	for _, item := range n.list("a claim") {
		claims = append(claims, Claim{Test: parsed(item, when.ParseTest), line: item.line})
	}
	return claims
}

func (n node) prediction() *Prediction {
	p := &Prediction{line: n.line}
	n.mapping(keys{
		"ask": func(n node) { p.Ask = parsed(n, when.ParseSelector) },
		"choices": func(n node) {
			p.Choices = n.texts()
			if distinct := slices.Compact(slices.Sorted(slices.Values(p.Choices))); len(distinct) < max(2, len(p.Choices)) {
				n.fail("a prediction needs two or more choices, all different")
			}
		},
		"answer": func(node) {}, // read below, once the choices are known
	}, "ask", "choices", "answer")
	if answer, ok := n.get("answer"); ok && p.Choices != nil {
		p.Answer, p.line = answer.oneOf(p.Choices), answer.line
	}
	return p
}

func (l *Lesson) readTask(n node) *Task {
	task := &Task{Run: l.Runs[0], line: n.line}
	task.At, _ = when.Parse("end") // it is well-formed
	n.mapping(keys{
		"id":   func(n node) { task.ID = n.text() },
		"run":  func(n node) { task.Run = l.runNamed(n) },
		"at":   func(n node) { task.At = n.condition() },
		"goal": func(n node) { task.Goal = n.claims() },
		"solution": func(n node) {
			for _, item := range n.list("an edit") {
				task.Solution = append(task.Solution, l.readEdit(item))
			}
		},
	}, "id", "goal", "solution")
	return task
}

func (l *Lesson) readEdit(n node) Edit {
	edit := Edit{line: n.line}
	n.mapping(keys{
		"file":    func(n node) { edit.File = n.text(); n.oneOf(l.SourceNames()) },
		"replace": func(n node) { edit.Replace = n.text() },
		"with":    func(n node) { edit.With = n.text() },
	}, "file", "replace", "with")
	return edit
}
