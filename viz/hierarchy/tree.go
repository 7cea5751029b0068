package hierarchy

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"jvmscope/viz/figure"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

const (
	// fewestAlike is how many look-alike siblings it takes to fold them.
	fewestAlike = 3
	// mostSiblings is how many boxes may have one parent before their type alone makes loaders alike.
	mostSiblings = 8
	// longestChain is how many look-alikes, each the only child of the last, have a box each.
	longestChain = 8
)

// node is a box: one loader, or several that look alike.
type node struct {
	index    int
	members  []*snapshot.Loader
	parent   *node
	children []*node
	depth    int
	// indirect says that hidden loaders lie between it and its parent.
	indirect bool
	// chained says that each member is the parent of the next, and not its sibling.
	chained bool

	card card
	box  scene.Rect
}

// tree is what shows of a snapshot's loaders.
type tree struct {
	style   scene.Style
	options figure.Options
	editor  *figure.Editor
	loaders []snapshot.Loader
	steps   []step // of the request

	shown    []bool  // by loader ID, as are the next three
	children [][]int // through any hidden loaders
	likeness []int   // equal for loaders that look alike, with all their descendants
	single   []bool  // it, or a descendant, must have a box of its own
	// definers counts the loaders that define each name.
	definers map[string]int

	// runOn says that a box's lists run on as text does, to be low rather than narrow.
	runOn bool

	roots, nodes []*node
	nodeOf       map[int]*node
}

func newTree(style scene.Style, loaders []snapshot.Loader, request *snapshot.Request, o figure.Options) *tree {
	count := len(loaders)
	t := &tree{
		style: style, options: o, editor: figure.NewEditor(o), loaders: loaders, steps: stepsOf(request),
		shown: make([]bool, count), children: make([][]int, count), likeness: make([]int, count), single: make([]bool, count),
		definers: map[string]int{}, nodeOf: map[int]*node{},
	}
	for _, s := range t.steps {
		t.single[s.loader] = true
	}
	t.roots = t.grow(t.choose(), nil)
	return t
}

// choose decides which loaders show, and returns those with no parent that does. Parents come first in a snapshot.
func (t *tree) choose() (roots []int) {
	hasChild := make([]bool, len(t.loaders))
	for _, l := range t.loaders[1:] {
		hasChild[max(l.Parent, 0)] = true
	}
	above := make([]int, len(t.loaders)) // the nearest loader that shows: itself or an ancestor
	for id := range t.loaders {
		l := &t.loaders[id]
		for _, name := range l.Defined {
			t.definers[name]++
		}
		if above[id] = snapshot.NoParent; id > 0 {
			above[id] = above[max(l.Parent, 0)]
		}
		isMachinery := l.Internal && !t.single[id] && !hasChild[id] && t.options.Detail != figure.Full
		if t.shown[id] = !t.editor.Hides(l.Name, l.Type, simple(l.Type)) && !isMachinery; !t.shown[id] {
			continue
		}
		if parent := above[id]; parent == snapshot.NoParent {
			roots = append(roots, id)
		} else {
			t.children[parent] = append(t.children[parent], id)
		}
		above[id] = id
	}
	kinds := map[string]int{}
	for id, l := range slices.Backward(t.loaders) {
		t.single[id] = t.single[id] || l.BuiltIn
		var family []int
		for _, child := range t.children[id] {
			family, t.single[id] = append(family, t.likeness[child]), t.single[id] || t.single[child]
		}
		slices.Sort(family)
		kind := fmt.Sprint(t.look(id), slices.Compact(family))
		if kinds[kind] == 0 {
			kinds[kind] = len(kinds) + 1
		}
		t.likeness[id] = kinds[kind]
	}
	return roots
}

// stem is a name without its numbers.
func stem(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return unicode.IsDigit(r) || r == '#' }), "")
}

// simple is a class's name without its package.
func simple(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// grow makes the boxes of some siblings, and of their descendants.
func (t *tree) grow(siblings []int, parent *node) (nodes []*node) {
	for _, group := range t.fold(siblings, parent != nil && len(parent.members) > 1 && !parent.chained) {
		n := &node{index: len(t.nodes), parent: parent}
		nodes, t.nodes = append(nodes, n), append(t.nodes, n)
		if chain := t.chainFrom(group[0]); len(group) == 1 && len(chain) > longestChain {
			group, n.chained = chain, true
		}
		var children []int
		for _, id := range group {
			n.members, t.nodeOf[id] = append(n.members, &t.loaders[id]), n
			if !n.chained || id == group[len(group)-1] {
				children = append(children, t.children[id]...)
			}
		}
		if parent != nil {
			n.depth, n.indirect = parent.depth+1, !t.shown[max(n.members[0].Parent, 0)]
		}
		slices.Sort(children) // oldest first, whichever member is their parent
		n.children = t.grow(children, n)
	}
	return nodes
}

// chainFrom follows a loader's line of only children for as long as they look like it.
func (t *tree) chainFrom(id int) (chain []int) {
	if t.options.Detail == figure.Full {
		return nil
	}
	for look := t.look(id); t.look(id) == look && !t.takesPart(id) && !t.loaders[id].BuiltIn; id = t.children[id][0] {
		if chain = append(chain, id); len(t.children[id]) != 1 || t.loaders[t.children[id][0]].Parent != id {
			break
		}
	}
	return chain
}

// look is equal for loaders that look alike, whatever their children.
func (t *tree) look(id int) string {
	l := &t.loaders[id]
	return fmt.Sprintf("%q %q %t", stem(t.editor.Name(l.Name)), l.Type, l.Unloaded)
}

func (t *tree) takesPart(id int) bool {
	return slices.ContainsFunc(t.steps, func(s step) bool { return s.loader == id })
}

// fold groups siblings, each group in the place of its oldest member.
func (t *tree) fold(siblings []int, ofFolded bool) [][]int {
	type key struct {
		id, likeness int
		class        string
		unloaded     bool
	}
	by := func(keyOf func(id int) key) (groups [][]int) {
		members := map[key][]int{}
		for _, id := range siblings {
			k := keyOf(id)
			if t.single[id] || t.options.Detail == figure.Full {
				k = key{id: id + 1}
			}
			members[k] = append(members[k], id)
		}
		for _, group := range members {
			if ofFolded || len(group) >= fewestAlike {
				groups = append(groups, group)
			} else {
				groups = slices.AppendSeq(groups, slices.Chunk(group, 1))
			}
		}
		slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
		return groups
	}
	if groups := by(func(id int) key { return key{likeness: t.likeness[id]} }); len(groups) <= mostSiblings {
		return groups
	}
	return by(func(id int) key {
		if name := t.loaders[id].Name; t.editor.Name(name) != name {
			return key{id: id + 1} // the user has picked it out
		}
		return key{class: t.loaders[id].Type, unloaded: t.loaders[id].Unloaded}
	})
}
