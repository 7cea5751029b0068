package viz_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-graphviz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/viz"
	"jvmscope/viz/viztest"
	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
)

func render(t *testing.T, diagram, path string, s *snapshot.Snapshot) []byte {
	t.Helper()
	data, err := viz.Render(diagram, path, s)
	require.NoError(t, err)
	return data
}

// svgTexts parses an SVG file and returns what it says.
func svgTexts(t *testing.T, data []byte) []string {
	t.Helper()
	var file struct {
		Own     []string `xml:"text"`
		Grouped []string `xml:"g>g>text"` // as Graphviz nests them
	}
	require.NoError(t, xml.Unmarshal(data, &file))
	texts := slices.Concat(file.Own, file.Grouped)
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	return texts
}

// dotTexts has Graphviz draw a DOT file and returns what the drawing says.
func dotTexts(t *testing.T, data []byte) []string {
	t.Helper()
	instance, err := graphviz.New(t.Context())
	require.NoError(t, err)
	parsed, err := graphviz.ParseBytes(data)
	require.NoError(t, err)
	var out bytes.Buffer
	require.NoError(t, instance.Render(t.Context(), parsed, graphviz.SVG, &out))
	return svgTexts(t, out.Bytes())
}

func TestLoadersShowNameTypeSourcesAndClasses(t *testing.T) {
	want := []string{"bootstrap", "447 JDK classes", "plugin-b", "PluginLoader", "plugins/b", "shop.Cart", "module java.sql"}
	assert.Subset(t, svgTexts(t, render(t, "loaders", "a.svg", viztest.Delegation())), want)
	dot := render(t, "loaders", "a.DOT", viztest.Delegation())
	assert.Subset(t, dotTexts(t, dot), want)
	assert.Contains(t, string(dot), "n4 -> n2")
}

func TestDelegationNumbersItsHops(t *testing.T) {
	texts := svgTexts(t, render(t, "delegation", "a.svg", viztest.Delegation()))
	assert.Subset(t, texts, []string{"1  ask", "4  ask", "5  not found", "6  searching…", "The request for shop.Cart"})
	assert.Contains(t, string(render(t, "delegation", "a.dot", viztest.Delegation())), "5  not found")
}

func TestLifecycleAndStack(t *testing.T) {
	assert.Subset(t, svgTexts(t, render(t, "lifecycle", "a.svg", viztest.Delegation())), []string{"Main", "9/14", "count = 2", "Unload"})
	assert.Subset(t, svgTexts(t, render(t, "stack", "a.svg", viztest.Addition(2))), []string{"Sum.add", "7", "total", "10L", "Point#7"})
}

func TestUsersTextStaysText(t *testing.T) {
	s := viztest.Delegation()
	s.Loaders[3].Name = viztest.Awkward
	s.Loaders[3].Defined = []string{"x" + viztest.Awkward}
	s.Loaders[3].Sources = []string{`C:\new\lib\`, "\xff\uFFFE"}
	want := []string{viztest.AwkwardShown, "x" + viztest.AwkwardShown, `C:\new\lib\`, "\uFFFD\\ufffe"}
	assert.Subset(t, svgTexts(t, render(t, "loaders", "a.svg", s)), want)
	assert.Subset(t, dotTexts(t, render(t, "loaders", "a.dot", s)), want)
}

func crowd(loaders int) *snapshot.Snapshot {
	s := viztest.Delegation()
	for id := len(s.Loaders); id < loaders; id++ {
		s.Loaders = append(s.Loaders, snapshot.Loader{Loader: event.Loader{ID: id, Name: fmt.Sprint("web-", id)}, Type: "Web", Parent: 2})
	}
	return s
}

func TestManyLoadersFoldAndNoneIsLost(t *testing.T) {
	texts := svgTexts(t, render(t, "loaders", "a.svg", crowd(1003)))
	assert.Subset(t, texts, []string{"web-1002", "989 more loaders"}) // 11 of app's 1,000 children show
}

func TestConcurrentExportsGiveTheSameBytes(t *testing.T) {
	want := render(t, "loaders", "a.svg", viztest.Delegation())
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			got, err := viz.Render("loaders", "a.svg", viztest.Delegation())
			assert.NoError(t, err)
			assert.Equal(t, want, got)
		})
	}
	group.Wait()
}

func TestRefusalsNameTheCauseAndKeepTheFile(t *testing.T) {
	require.ErrorContains(t, viz.Check("loader", "a.svg"), "loaders, delegation")
	require.ErrorContains(t, viz.Check("stack", "a.dot"), "must end in .svg")

	path := filepath.Join(t.TempDir(), "tree.svg")
	require.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))
	require.ErrorIs(t, viz.Export("delegation", path, viztest.Addition(0)), viz.ErrNoRequest)
	require.ErrorIs(t, viz.Export("stack", path, &snapshot.Snapshot{}), viz.ErrNoStack)
	require.ErrorIs(t, viz.Export("loaders", path, &snapshot.Snapshot{}), viz.ErrNoLoaders)
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "mine", string(kept))

	missing := filepath.Join(t.TempDir(), "missing", "tree.svg")
	require.EqualError(t, viz.Export("loaders", missing, viztest.Delegation()), "cannot write "+missing+": no such file or directory")

	require.NoError(t, viz.Export("loaders", path, viztest.Delegation()))
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestGraphvizLeavesTheSharedTempFolderAlone(t *testing.T) {
	const marker = "JVMSCOPE_TEST_TEMP"
	if want := os.Getenv(marker); want != "" {
		assert.Equal(t, want, os.TempDir(), "the folder is restored")
		return
	}
	temp := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "TMPDIR="+temp, marker+"="+temp)
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.NoDirExists(t, filepath.Join(temp, "go-graphviz"))
}

func BenchmarkExportLoaders(b *testing.B) {
	for _, loaders := range []int{5, 1000} {
		b.Run(fmt.Sprint(loaders), func(b *testing.B) {
			s := crowd(loaders)
			for b.Loop() {
				_, err := viz.Render("loaders", "a.svg", s)
				require.NoError(b, err)
			}
		})
	}
}
