package screen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/app/window/screen"
	"jvmscope/vm/event"
)

func TestADeadChainStandsInOneColumnApartFromTheRoots(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Litter.java", "-Xint")
	x.visit(x.at(kind(event.GCMark, ""), screen.Memory, func(s *screen.Screen) {
		first, second, third := shapeOf(t, s, "object2/box").Rect, shapeOf(t, s, "object3/box").Rect, shapeOf(t, s, "object4/box").Rect
		assert.Equal(t, []float64{first.X, first.X}, []float64{second.X, third.X})
		assert.IsIncreasing(t, []float64{first.Y, second.Y, third.Y})
		assert.Greater(t, first.X, shapeOf(t, s, " main/box").Rect.Right())
		next := shapeOf(t, s, "object2/0→3")
		assert.False(t, next.Dashed, "it is a strong reference")
		assert.Equal(t, x.style.Colors.Bad.Ink, next.Stroke)
	}))
}

func TestALongListGoesOnInTheNextColumn(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Beads.java", "-Xint")
	x.visit(x.at(opcode("iconst_m1"), screen.Memory, func(s *screen.Screen) {
		head, tail := shapeOf(t, s, "object8/box"), shapeOf(t, s, "object1/box")
		assert.Greater(t, tail.Rect.X, head.Rect.Right())
		assert.True(t, tail.Clip.Contains(tail.Rect.At(0.5, 1)))
	}))
}

func TestAClassThatFailedToInitializeStaysMarked(t *testing.T) {
	t.Parallel()
	x := exhibitOf(t, "testdata/Litter.java", "-Xint")
	isMarked := func(s *screen.Screen) {
		assert.Contains(t, texts(s), "|Broken|<clinit> failed|value|0|")
	}
	x.visit(
		x.at(opcode("iinc"), screen.Execution, isMarked),
		x.at(opcode("iinc"), screen.Memory, func(s *screen.Screen) {
			assert.Equal(t, x.style.Colors.Bad.Ink, shapeOf(t, s, "statics3/box").Stroke)
		}),
	)
}
