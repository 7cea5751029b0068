package jit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/vm/event"
	"jvmscope/vm/snapshot"
	"jvmscope/vm/vmtest"
)

// countWhileOptimized counts the events of a kind from when a method's tier 4 code is installed
// until the first line of output, which follows the warm-up loop.
func countWhileOptimized(t *testing.T, command vmtest.Command, method string, kind event.Kind) (count int) {
	isOptimized := false
	for e := range command.Configure(t).Machine(t).Steps(vmtest.Context(t), event.SetOf(kind, event.JITCompile, event.Output)) {
		if e.Kind == event.Output {
			break
		}
		if isOptimized = isOptimized || e.Kind == event.JITCompile && e.Tier == 4 && e.Compiled == method; isOptimized && e.Kind == kind {
			count++
		}
	}
	require.True(t, isOptimized)
	return count
}

func TestAllocationsAndLocksStopAtTierFour(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		program, method string
		kind            event.Kind
		off             string
	}{
		{"ScalarReplacement", "step", event.Alloc, "-XX:-EliminateAllocations"},
		{"LockElision", "work", event.Alloc, "-XX:-Inline"},
		{"LockElision", "work", event.MonitorEnter, "-XX:-EliminateLocks"},
	} {
		t.Run(test.program+" "+test.kind.String(), func(t *testing.T) {
			t.Parallel()
			count := func(vmOptions ...string) int {
				return countWhileOptimized(t, example(t, test.program).With(vmOptions...).With("--seed", "1"), test.program+"."+test.method, test.kind)
			}
			assert.LessOrEqual(t, count(), 3, "only the call that was under way may go on")
			assert.Greater(t, count("-XX:-DoEscapeAnalysis"), 190_000)
			assert.Greater(t, count(test.off), 190_000)
		})
	}
}

func TestTheTraceTellsOfInliningLoopsAndDeoptimization(t *testing.T) {
	t.Parallel()
	w := watch(t, example(t, "ChaDeopt"), compilerKinds)
	w.find(t, "inlining", func(e event.Event) bool {
		return e.Kind == event.JITInline && e.Done && e.Tier == 4 && e.Target == "ChaDeopt$Tax.on"
	})
	w.find(t, "loop entry", func(e event.Event) bool { return e.Kind == event.JITOSR && e.Compiled == "ChaDeopt.run" && e.Tier == 4 })
	w.find(t, "broken assumption", func(e event.Event) bool {
		return e.Kind == event.JITInvalidate && e.Compiled == "ChaDeopt.bill" && e.Reason == "ChaDeopt$LuxuryTax has its own on"
	})
	w.find(t, "failed guard", func(e event.Event) bool { return e.Kind == event.JITDeopt && e.Reason == "new_receiver" })

	rebuilt := watch(t, example(t, "LockElision"), compilerKinds).find(t, "trap", func(e event.Event) bool {
		return e.Kind == event.JITDeopt && e.Compiled == "LockElision.work"
	}).Rebuilt
	assert.Equal(t, event.Rebuilt{Frames: 1, Objects: 1, Locks: 1}, rebuilt)
}

// deoptimizations runs a program as HotSpot does, and returns how its compiled frames were undone.
func deoptimizations(t *testing.T, source string) watched {
	command := vmtest.Source(t, source)
	w := watch(t, command.With(lowAnd("-Xbatch", "-XX:CompileCommand=dontinline,Main::pause")...), event.SetOf(event.JITDeopt))
	assert.Equal(t, command.Oracle(t).Stdout, w.stdout)
	return w
}

func TestANewClassUndoesFramesDeepInAnotherThread(t *testing.T) {
	t.Parallel()
	w := deoptimizations(t, `import java.util.concurrent.*;
	public class Main {
		static class Base { int id() { return 1; } }
		static class Late extends Base { int id() { return 2; } }
		static class Pair { Pair other; int n; }
		static volatile Base current = new Base();
		static final SynchronousQueue<Integer> meeting = new SynchronousQueue<>();
		static int pause(int i) throws Exception { return i < 0 ? meeting.take() + meeting.take() : 0; }
		static int inner(int i, Pair a) throws Exception { return pause(i) + current.id() + a.n; }
		static int outer(int i) throws Exception {
			Pair a = new Pair(), b = new Pair();
			a.other = b; b.other = a; a.n = i;
			synchronized (b) { return inner(i, a) + (i < -5 && Thread.holdsLock(b) && a.other.other == a ? 100 : 0); }
		}
		public static void main(String[] args) throws Exception {
			FutureTask<Integer> task = new FutureTask<>(() -> { for (int i = 0; i < 300; i++) outer(i); return outer(-9); });
			new Thread(task, "worker").start();
			meeting.put(10);
			current = (Base) Class.forName("Main$Late").getDeclaredConstructor().newInstance();
			meeting.put(20);
			System.out.println(task.get());
		}
	}`)
	e := w.find(t, "deoptimization", func(e event.Event) bool { return e.Reason == "assumption" && e.Rebuilt.Objects > 0 })
	assert.Equal(t, "worker", e.Thread)
	assert.GreaterOrEqual(t, e.Rebuilt.Frames, 2)
	assert.Equal(t, [2]int{2, 1}, [2]int{e.Rebuilt.Objects, e.Rebuilt.Locks})
}

func TestANewTargetUndoesTheCodeThatInlinedACallSite(t *testing.T) {
	t.Parallel()
	deoptimizations(t, `import java.lang.invoke.*;
	public class Main {
		static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
		static final MethodHandle CALL = SITE.dynamicInvoker();
		static volatile int rounds;
		public static void main(String[] args) throws Throwable {
			new Thread(() -> { while (rounds < 5000) Thread.yield(); SITE.setTarget(MethodHandles.constant(int.class, 2)); }).start();
			while ((int) CALL.invokeExact() == 1) rounds++;
			System.out.println("seen");
		}
	}`).find(t, "deoptimization", func(e event.Event) bool { return e.Reason == "assumption" && e.Compiled == "Main.main" })
}

func TestWhatKeepsFailingIsNotGuessedAgain(t *testing.T) {
	t.Parallel()
	w := deoptimizations(t, `public class Main {
		static int risky(int[] a, int i) { try { return a[i] / i; } catch (RuntimeException e) { return -1; } }
		public static void main(String[] args) {
			long sum = 0;
			for (int i = 0; i < 20_000; i++) sum += risky(i > 999 && i % 7 == 0 ? null : new int[] {5, 6, 7}, i < 500 ? 1 : i % 5);
			System.out.println(sum);
		}
	}`)
	assert.NotEmpty(t, w.events)
	assert.Less(t, len(w.events), 15)
}

func TestCodeGoesWhenItsClassIsUnloaded(t *testing.T) {
	t.Parallel()
	command := vmtest.Source(t, `import java.lang.ref.*; import java.net.*; import java.util.function.*;
	public class Main {
		public static class Plugin implements IntSupplier { static final Object OWN = new Plugin(); public int getAsInt() { return OWN == this ? 0 : 1; } }
		static int use(IntSupplier s) { return s.getAsInt(); }
		static WeakReference<?> warm() throws Exception {
			URLClassLoader loader = new URLClassLoader(new URL[] {Main.class.getProtectionDomain().getCodeSource().getLocation()}, null);
			IntSupplier plugin = (IntSupplier) loader.loadClass("Main$Plugin").getConstructor().newInstance();
			for (int i = 0; i < 500; i++) use(plugin);
			return new WeakReference<>(loader);
		}
		public static void main(String[] args) throws Exception {
			WeakReference<?> loader = warm();
			for (int i = 0; i < 3; i++) System.gc();
			System.out.println(loader.get() + " " + use(() -> 7));
		}
	}`)
	w := watch(t, command.With(lowAnd("-Xbatch", "-XX:CompileCommand=exclude,Main::warm")...), event.SetOf(event.JITInvalidate))
	assert.Equal(t, "null 7\n", w.stdout)
	w.find(t, "dropped code", func(e event.Event) bool {
		return e.Compiled == "Main.use" && e.Reason == "a class or object in it has been collected"
	})
}

func TestAPausedCompiledFrameIsReadWithoutDeoptimizing(t *testing.T) {
	t.Parallel()
	machine := vmtest.Source(t, `public class Main {
		static class Box { int n; }
		static Object kept;
		static int keep(int x) { kept = new int[1]; return x; }
		static int work(int x) { Box box = new Box(); box.n = x; return keep(x * 2) + box.n; }
		public static void main(String[] args) { for (int i = 0; i < 300; i++) work(21); }
	}`).With(lowAnd("-Xbatch", "-XX:CompileCommand=exclude,Main::main")...).Configure(t).Machine(t)
	var frames []snapshot.Frame
	for e := range machine.Steps(vmtest.Context(t), event.SetOf(event.Alloc, event.JITDeopt)) {
		require.Equal(t, event.Alloc, e.Kind)
		frames = machine.Snapshot().Current().Frames
	}
	require.Len(t, frames, 3)
	assert.Equal(t, []string{"keep", "x", "42"}, []string{frames[0].Method, frames[0].Locals[0].Name, frames[0].Locals[0].Value.Text})
	assert.True(t, frames[0].Inlined)
	assert.Equal(t, 4, frames[1].Tier)
	assert.Contains(t, frames[1].Locals[1].Value.Text, "Box (removed)")
}
