package viz

import (
	"errors"

	"jvmscope/viz/draw"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
)

// The ways in which a moment can lack what a diagram shows.
var (
	ErrNoLoaders = errors.New("there are no class loaders to draw, because the VM did not start")
	ErrNoRequest = errors.New("no class is being requested at this moment; choose one such as --at 'class.load class=Main'")
	ErrNoStack   = errors.New("no method is running at this moment; choose one such as --at 'frame.push method=main'")
)

// Diagram is one kind of figure.
type Diagram struct {
	Name    string
	Summary string
	// Formats holds the file extensions that it can be written as.
	Formats []string

	compose func(style scene.Style, s *snapshot.Snapshot) (figure, error)
}

// figure is a diagram of one moment.
type figure struct {
	title, legend string
	draw          func(p scene.Pen)
	tree          *draw.Tree // of a graph
}

// Diagrams lists what can be exported.
func Diagrams() []Diagram {
	picture, graph := []string{".svg"}, []string{".svg", ".dot"}
	return []Diagram{
		{"loaders", "the class loaders, with their parents, sources and classes", graph, loaders},
		{"delegation", "one request's numbered way through the loaders", graph, delegation},
		{"lifecycle", "how far each class has come, from loading to unloading", picture, lifecycle},
		{"stack", "the running thread's frames, and the objects that they refer to", picture, stack},
		{"heap", "the roots, and the objects that they lead to", picture, heap},
	}
}

func loaders(style scene.Style, s *snapshot.Snapshot) (figure, error) {
	return treeFigure(style, s, nil, style.Words.Say("diagram.loaders"))
}

func delegation(style scene.Style, s *snapshot.Snapshot) (figure, error) {
	request := draw.CurrentRequest(s)
	if request == nil {
		return figure{}, ErrNoRequest
	}
	return treeFigure(style, s, request, style.Words.Say("diagram.delegation", "class", request.Class))
}

func treeFigure(style scene.Style, s *snapshot.Snapshot, request *snapshot.Request, title string) (figure, error) {
	if len(s.Loaders) == 0 {
		return figure{}, ErrNoLoaders
	}
	tree, err := draw.NewTree(style, new(graph.Engine), s, request, draw.Full())
	if err != nil {
		return figure{}, err
	}
	return figure{title: title, legend: style.Words.Say("diagram.legend"), draw: tree.Draw, tree: tree}, nil
}

func lifecycle(style scene.Style, s *snapshot.Snapshot) (figure, error) {
	return figure{title: style.Words.Say("diagram.lifecycle"), draw: func(p scene.Pen) {
		draw.Lanes(p, scene.R(0, 0, 1000, draw.LanesHeight(len(s.Classes)+len(s.Arriving))), s, &draw.Attention{}, nil)
	}}, nil
}

func stack(style scene.Style, s *snapshot.Snapshot) (figure, error) {
	thread := s.Current()
	if thread == nil || len(thread.Frames) == 0 {
		return figure{}, ErrNoStack
	}
	return figure{title: style.Words.Say("diagram.stack", "thread", thread.Name), draw: func(p scene.Pen) {
		frames, objects := scene.R(0, 0, 860, draw.FramesHeight(style, s)).CutLeft(520, 20)
		draw.Frames(p, frames, objects, s, &draw.Attention{})
	}}, nil
}

func heap(style scene.Style, s *snapshot.Snapshot) (figure, error) {
	const width = 1100
	return figure{title: style.Words.Say("diagram.heap"), draw: func(p scene.Pen) {
		draw.Objects(p, scene.R(0, 0, width, max(draw.ObjectsHeight(style, s, width), 80)), s, &draw.Attention{})
	}}, nil
}

// scene draws the figure between its title and its legend.
func (f figure) scene(style scene.Style) *scene.Scene {
	picture := &scene.Scene{Background: style.Colors.Paper}
	pen := scene.NewPen(picture, style)
	f.draw(pen)
	picture.Crop(0)
	pen.Text("title", 0, -30, f.title, scene.Bold(18, style.Colors.Text))
	pen.Text("legend", 0, picture.Size.Y+26, f.legend, scene.Sans(12, style.Colors.Muted))
	picture.Crop(24)
	return picture
}
