package jitview

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/viz/scene"
	"jvmscope/viz/viztest"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

func hotMethods(t *testing.T, s *snapshot.Snapshot, width float64) *scene.Scene {
	picture := &scene.Scene{Size: scene.Pt(width, 900)}
	choose(s, Picks{}).DrawMethods(scene.NewPen(picture, scene.DefaultStyle()), scene.R(0, 0, width, 900), noClicks)
	assert.Empty(t, viztest.Flaws(picture))
	return picture
}

func TestCountersSayWhenTheyBegan(t *testing.T) {
	t.Parallel()
	all := moments(t, example(t, "OsrLoop"))
	entered := all[slices.IndexFunc(all, func(s *snapshot.Snapshot) bool { return s.Event.Kind == event.JITOSR })]
	for _, width := range []float64{450, 900} {
		assert.Regexp(t, `since tier 3, after 1 call and 60,?\d{3} back edges`, prose(hotMethods(t, entered, width)))
	}
}

func TestALongHistorySaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	all := moments(t, example(t, "ChaDeopt"))
	picture := hotMethods(t, all[len(all)-1], 600)
	assert.Contains(t, picture.Texts(), "…")
	assert.Regexp(t, "since it came back to tier 3|since its code was last dropped", prose(picture))
}
