package jitview

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/viz/scene"
	"jvmscope/vm/event"
)

func TestATallGraphScrollsBeforeItGetsSmall(t *testing.T) {
	t.Parallel()
	sheet, _ := newViewer(t).showPass(first(t, moments(t, example(t, "LockElision")), event.JITCompile, "LockElision.work"), "locks", AsBlocks)
	picture := &scene.Scene{}
	sheet.DrawPass(scene.NewPen(picture, scene.DefaultStyle()), scene.R(0, 0, 670, 436), noClicks, func(p scene.Pen, _ scene.Rect) scene.Pen { return p })
	assert.Contains(t, picture.Texts(), "lock t")
	for _, shape := range picture.Shapes {
		if shape.Text == "lock t" {
			assert.Greater(t, shape.Font.Size, 11.0)
		}
	}
}
