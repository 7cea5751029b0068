package vm_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jvmscope/loader/jdk/jdktest"
	"jvmscope/vm/vmtest"
)

// BenchmarkPrograms runs whole programs, from the VM's start to its exit, side by side with HotSpot.
func BenchmarkPrograms(b *testing.B) {
	sources, err := filepath.Glob("testdata/benchmarks/*.java")
	require.NoError(b, err)
	classes := jdktest.CompileFiles(b, sources)
	engines := []struct {
		name, option string
		run          func(vmtest.Command, testing.TB) jdktest.Result
	}{
		{"jvmscope-Xint", "-Xint", vmtest.Command.Run},
		{"jvmscope", "-Xmixed", vmtest.Command.Run},
		{"java-Xint", "-Xint", vmtest.Command.Oracle},
		{"java-C1", "-XX:TieredStopAtLevel=1", vmtest.Command.Oracle},
	}
	for _, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), ".java")
		command := vmtest.Command{Args: []string{"-cp", classes, name}}
		want := command.Oracle(b)
		for _, engine := range engines {
			b.Run(name+"/"+engine.name, func(b *testing.B) {
				for b.Loop() {
					require.Equal(b, want, engine.run(command.With(engine.option), b))
				}
			})
		}
	}
}
