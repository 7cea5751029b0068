package jitview

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/viz/scene"
	"jvmscope/vm/event"
)

func prose(picture *scene.Scene) string { return strings.Join(picture.Texts(), " ") }

func TestAVerdictNamesTheBranchThatWasLeftOut(t *testing.T) {
	t.Parallel()
	for method, line := range map[string]string{"ScalarReplacement.step": "line 22", "LockElision.work": "line 21"} {
		class, _, _ := strings.Cut(method, ".")
		v, all := newViewer(t), moments(t, example(t, class))
		for _, pass := range []string{"escape", "scalars"} {
			_, picture := v.showPass(first(t, all, event.JITCompile, method), pass, AsStory)
			assert.Contains(t, prose(picture), "were left out, at "+line+".")
			assert.Subset(t, picture.Texts(), []string{"a bet", line})
		}
		sheet, _ := v.showPass(first(t, all, event.JITDeopt, method), "lower", AsStory)
		lead := sheet.cards(v.style)[0]
		assert.Equal(t, []string{"bet lost", line}, []string{lead.text, lead.title})
		assert.Contains(t, lead.body, "Now it is taken")
		assert.Empty(t, sheet.betCards(v.style), "the only bet is lost")
	}
}
