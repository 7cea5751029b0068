package bundled_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/app/javac"
	"jvmscope/lessons"
	"jvmscope/lessons/bundled"
	"jvmscope/loader/jdk/jdktest"
	"jvmscope/vm/event"
	"jvmscope/vm/when"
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

func TestLessonsAreTrue(t *testing.T) {
	j := jdktest.Find(t)
	all, err := bundled.All()
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, l := range all {
		assert.NoError(t, lessons.Check(t.Context(), l, j, javac.New(j)))
	}
}

func TestProgramsPrintTheSameOnHotSpot(t *testing.T) {
	all, err := bundled.All()
	require.NoError(t, err)
	end, err := when.Parse("end")
	require.NoError(t, err)
	for _, l := range all {
		player, err := lessons.NewPlayer(t.Context(), l, jdktest.Find(t), nil)
		require.NoError(t, err)
		workspace, err := l.Workspace()
		require.NoError(t, err)
		for _, run := range l.Runs {
			dir := t.TempDir()
			require.NoError(t, workspace.WriteTo(dir))
			args := slices.Concat(run.Options, []string{"-cp", strings.Join(l.ClassPath(), string(filepath.ListSeparator)), run.Main}, run.Args)
			hotSpot := jdktest.Command{Dir: dir, Args: args, Stdin: run.Stdin}.Run(t)

			moment, err := player.Find(t.Context(), run, end)
			require.NoError(t, err)
			progress := moment.Recording.Progress()
			printed := map[event.Stream]string{}
			for _, e := range progress.Landmarks {
				if e.Kind == event.Output {
					printed[e.Stream] += e.Text
				}
			}
			ours := jdktest.Result{Stdout: printed[event.Stdout], Stderr: printed[event.Stderr], Exit: progress.Ending.Status}
			assert.Equal(t, hotSpot, ours, "%s, run %s", l.Name, run.ID)
		}
		require.NoError(t, player.Close())
	}
}
