package jitview

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/viz/figure"
	"jvmscope/viz/graph"
	"jvmscope/viz/scene"
	"jvmscope/vm/event"
)

func TestALargeFigureHoldsItsOperations(t *testing.T) {
	t.Parallel()
	all, style := moments(t, example(t, "OsrLoop")), scene.DefaultStyle()
	for _, diagram := range []string{"cfg", "ir"} {
		made, err := Figure(style, new(graph.Engine), all[len(all)-1], diagram, "OsrLoop.main", "", figure.Normal)
		require.NoError(t, err)
		picture := made.Compose(style, 10)
		assert.Equal(t, diagram, made.Graph.Name)
		assert.Contains(t, prose(picture), "* 31")
		assert.NotRegexp(t, `\d+ nodes`, prose(picture))
		var labels []scene.Rect
		for _, shape := range picture.Shapes {
			if diagram == "cfg" && (shape.Text == "yes" || shape.Text == "no") {
				for _, other := range labels {
					assert.False(t, other.Overlaps(shape.Rect), "labels at %v", other)
				}
				labels = append(labels, shape.Rect)
			}
		}
	}
}

func TestAnInlinedCallKeepsClearOfItsCaller(t *testing.T) {
	t.Parallel()
	sheet, picture := newViewer(t).showPass(first(t, moments(t, example(t, "LockElision")), event.JITCompile, "LockElision.text"), "inline", AsStory)
	box := func(call int) scene.Rect {
		return picture.Find(fmt.Sprintf("pass/code%d/inlining/picture/call%d/card", sheet.Code.ID, call)).Rect
	}
	require.Equal(t, 1, sheet.Code.Calls[1].Depth)
	assert.Greater(t, box(0).Right()-box(1).Right(), 6.0)
}
