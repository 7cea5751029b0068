package vm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/classfile/classtest"
	"jvmscope/loader/jdk/jdktest"
	"jvmscope/vm/vmtest"
)

// TestStaleClassesFailAsOnHotSpot runs a program against a later version of its library.
func TestStaleClassesFailAsOnHotSpot(t *testing.T) {
	t.Parallel()
	program := jdktest.Compile(t, map[string]string{
		"Lib.java": `
			class Shape { int sides; static int count; void draw() { } static void reset() { } }
			class Gone { } class Kind { } enum Color { RED, GREEN } record Point(int x) { }
			interface Task { void run(); } interface Marker { } class Failure extends RuntimeException { }
			class Lib { static void run(Task task) { } }`,
		"Main.java": `
			public class Main {
				static class Square extends Shape { @Override void draw() { } }
				static class Marked implements Marker { }
				static class Catches { static void run() { try { Lib.run(null); } catch (Failure e) { } } }
				public static void main(String[] args) {
					for (Runnable use : new Runnable[] {
						() -> new Shape().sides++, () -> Shape.count++, () -> new Square(), () -> new Marked(), () -> new Kind(),
						() -> { Runnable reset = Shape::reset; }, () -> { java.util.function.Consumer<Gone> use2 = gone -> { }; },
						() -> System.out.println(new Gone[0]), () -> Lib.run(() -> { }), () -> Catches.run(), () -> new Point(1),
						() -> System.out.println(switch (Color.values()[1]) { case RED -> 1; case GREEN -> 2; }),
					}) {
						try { use.run(); } catch (LinkageError e) { e.printStackTrace(); }
					}
				}
			}`,
	}, "-g")
	later := jdktest.Compile(t, map[string]string{"Lib.java": `
		class Shape { long sides; private static int count; final void draw() { } void reset() { } }
		interface Kind { } enum Color { RED, BLUE } record Point(int x, int y) { }
		class Task { } class Marker { } class Failure { }
		class Lib { static void run(Task task) { } }`})
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(program)))
	require.NoError(t, os.Remove(filepath.Join(dir, "Gone.class")))

	command := vmtest.Command{Args: []string{"-cp", later + string(filepath.ListSeparator) + dir, "Main"}}
	want := command.Oracle(t)
	require.Equal(t, 12, strings.Count("\n"+want.Stderr, "\njava.lang."), want.Stderr)
	assert.Equal(t, want, command.Run(t))
}

func TestUnverifiedCodeStopsWhereItIsIllTyped(t *testing.T) {
	t.Parallel()
	command := vmtest.Source(t, `public class Main {
		public static void main(String[] args) throws Exception {
			for (boolean misuse : new boolean[] {false, true}) {
				try {
					System.out.println(Class.forName("Test").getMethod("test", boolean.class).invoke(null, misuse));
				} catch (java.lang.reflect.InvocationTargetException e) {
					System.out.println(e.getCause());
				}
			}
		}
	}`)
	command.Dir = t.TempDir()
	command.Args[1] += string(filepath.ListSeparator) + command.Dir
	file := classtest.Assembly{
		Descriptor: "(Z)I", MaxStack: 1, MaxLocals: 1,
		Code: "iload_0 | ifne misuse | iconst_5 | ireturn | misuse: | iconst_1 | arraylength | ireturn",
	}.Bytes(t)
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "Test.class"), file, 0o600))

	assert.Regexp(t, `^5\njava.lang.VerifyError: unverified code is ill-typed at Test.test\(Z\)I @7: .+\n$`, command.With("-Xverify:none").Run(t).Stdout)
	assert.Equal(t, command.Oracle(t), command.Run(t))
}
