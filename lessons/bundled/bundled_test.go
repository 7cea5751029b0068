package bundled_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/app/javac"
	"jvmscope/lessons"
	"jvmscope/lessons/bundled"
	"jvmscope/loader/jdk/jdktest"
)

var update = flag.Bool("update", false, "write the classes folder from the sources")

func TestClassesMatchSources(t *testing.T) {
	for _, name := range bundled.Names() {
		l, err := lessons.Open(filepath.Join("course", name))
		require.NoError(t, err)
		l, err = l.Build(t.Context(), javac.New(jdktest.Find(t)))
		require.NoError(t, err)
		if *update {
			require.NoError(t, os.RemoveAll(filepath.Join("classes", name)))
			require.NoError(t, l.Classes().WriteTo(filepath.Join("classes", name)))
			continue
		}
		embedded, err := bundled.Find(name)
		require.NoError(t, err)
		assert.Equal(t, l.Classes(), embedded.Classes(), "%s is stale: run go generate ./lessons/bundled", name)
	}
}

func TestUnknownLessonGetsTheNearestName(t *testing.T) {
	_, err := bundled.Find("parent-delgation")
	assert.ErrorContains(t, err, "did you mean parent-delegation?")
}
