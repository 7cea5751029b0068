package cli

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExportDrawsTheLoaderTree(t *testing.T) {
	f := newFolder(t)
	assert.Empty(t, f.succeed("export loaders -o tree.svg -cp out Main").Stderr)
	f.succeed("export loaders -o tree.dot -cp out Main")
	var root struct{ XMLName xml.Name }
	require.NoError(t, xml.Unmarshal([]byte(f.read("tree.svg")), &root))
	assert.Equal(t, "svg", root.XMLName.Local)
	assert.Contains(t, f.read("tree.dot"), "digraph")
	for _, name := range []string{"bootstrap", "platform", "app", "plugins", "Plugin"} {
		assert.Contains(t, f.read("tree.svg"), name)
		assert.Contains(t, f.read("tree.dot"), name)
	}
}

func TestFilesDoNotNameTheCacheFolder(t *testing.T) {
	f := newFolder(t)
	f.succeed("export loaders -o tree.dot src/Main.java")
	f.succeed("trace -o t.jsonl --events loader,class src/Main.java")
	for _, name := range []string{"tree.dot", "t.jsonl"} {
		assert.Contains(t, f.read(name), "compiled/")
		assert.NotContains(t, f.read(name), "/compiled/")
	}
}

func TestExportAtAMoment(t *testing.T) {
	f := newFolder(t)
	for at, hasPlugins := range map[string]bool{"1": false, "frame.push~method=fib~if~local(n)==0": false, "marker=loaded": true, "loader.create": true} {
		f.succeed("export loaders -o tree.dot --at " + at + " -cp out Main")
		if hasPlugins {
			assert.Contains(t, f.read("tree.dot"), "plugins", at)
		} else {
			assert.NotContains(t, f.read("tree.dot"), "plugins", at)
		}
	}
}

func TestAFailedExportKeepsTheOldFile(t *testing.T) {
	f := newFolder(t)
	f.write("tree.svg", "old")
	for line, want := range map[string]string{
		"-o tree.svg --at class.load~class=Plugn -cp out Main": "did you mean Plugin?",
		"-o tree.svg --at gc --max-steps 9 -cp out Main":       "raise --max-steps",
		"-o tree.svg --lesson parent-delegation --step 99":     "its steps are 1 to 12",
		"-o none/tree.svg -cp out Main":                        "cannot write none/tree.svg",
	} {
		result := f.jvmscope("export loaders " + line)
		assert.Contains(t, result.Stderr, want)
		assert.Equal(t, statusFailed, result.Exit)
	}
	assert.Equal(t, "old", f.read("tree.svg"))
	assert.Equal(t, []string{"out", "src", "tree.svg"}, f.names())
}

func TestExportOfAProgramThatFailsWarns(t *testing.T) {
	f := newFolder(t)
	assert.Contains(t, f.succeed("export loaders -o a.dot -cp out Ends throw").Stderr, "warning: the program failed with java.lang.IllegalStateException")
	assert.Contains(t, f.succeed("export loaders -o b.dot --max-steps 900 -cp out Ends spin").Stderr, "warning: --max-steps")
	assert.Contains(t, f.read("a.dot"), "Ends")
	assert.Contains(t, f.read("b.dot"), "Ends")
}

func TestExportOfALesson(t *testing.T) {
	f := newFolder(t)
	f.succeed("export loaders --lesson parent-delegation -o end.dot")
	f.succeed("export loaders --lesson parent-delegation --step 1 -o first.dot")
	assert.Contains(t, f.read("end.dot"), "loner")
	assert.Contains(t, f.read("first.dot"), "plugin")
	assert.NotContains(t, f.read("first.dot"), "loner")
}
