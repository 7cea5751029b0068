package figure_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"jvmscope/viz/figure"
)

func TestOnlyTheStarIsSpecialInAGlob(t *testing.T) {
	for glob, want := range map[string]bool{
		"*": true, "lib/a[1].jar": true, "lib/*": true, "*.jar": true, "l*[1]*r": true, "lib/a[1].jar*": true,
		"": false, "lib": false, "lib/a1.jar": false, "lib/a???.jar": false, "*.jar*.jar": false,
	} {
		assert.Equal(t, want, figure.Matches(glob, "lib/a[1].jar"), glob)
	}
}
