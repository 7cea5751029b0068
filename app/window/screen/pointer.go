package screen

import (
	"slices"
	"strconv"
	"strings"

	"jvmscope/viz/draw"
	"jvmscope/viz/scene"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/when"
)

// pointers is what the lesson's page is talking about, if the run is at that page's moment.
func (r *Run) pointers() []*when.Selector {
	if r.Lesson == nil || r.Lesson.At != r.Snapshot.Event.Step {
		return nil
	}
	return r.Lesson.Pointers
}

func (r *Run) pointedClass() *snapshot.Class {
	for _, selector := range r.pointers() {
		if class := selector.Locate(r.Snapshot).Class; class != nil {
			return class
		}
	}
	return nil
}

func (r *Run) pointsAtStack() bool {
	return slices.ContainsFunc(r.pointers(), func(s *when.Selector) bool { return s.Thing == when.Stack || s.Locate(r.Snapshot).Frame != nil })
}

// ring marks what the lesson points at.
func (c *composer) ring(p scene.Pen, run *Run) {
	for i, selector := range run.pointers() {
		id := target(selector, run)
		k := slices.IndexFunc(c.Shapes, func(s scene.Shape) bool { return id != "" && strings.HasSuffix(s.ID, id) })
		if k < 0 {
			continue // this view does not show it
		}
		shape, pen := c.Shapes[k], p.Nth("page", run.Lesson.Page)
		if !shape.Clip.Empty() {
			pen = pen.Clipped(shape.Clip.Inset(0, -4))
		}
		// The ring goes just beneath its target, so that it covers no label.
		pen.Add(strconv.Itoa(i), scene.Shape{
			Rect: shape.Rect.Inset(-4.5, -4.5), Radius: shape.Radius + 4.5, Stroke: p.Colors.Pointer, Width: 3.5,
		})
		last := len(c.Shapes) - 1
		c.Shapes = slices.Insert(c.Shapes[:last], k, c.Shapes[last])
	}
}

// target is the end of the ID of the shape that a selector names.
func target(selector *when.Selector, run *Run) string {
	switch place := selector.Locate(run.Snapshot); {
	case selector.Thing == when.Output:
		return "console/sheet"
	case selector.Thing == when.Request:
		return "loaders/sheet"
	case selector.Thing == when.Stack && run.View == Loading:
		return "calls/sheet"
	case selector.Thing == when.Stack:
		return "frames/sheet"
	case place.Frame != nil:
		return draw.FrameShape(place.Frame)
	case place.Class != nil:
		return draw.LaneShape(place.Class)
	case place.Loader != nil:
		return draw.LoaderShape(place.Loader)
	default:
		return ""
	}
}
