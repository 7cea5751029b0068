package vm_test

import (
	"context"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jvmscope/vm"
	"jvmscope/vm/host"
	"jvmscope/vm/vmtest"
)

func TestSeedsPickTheInterleaving(t *testing.T) {
	t.Parallel()
	racy := vmtest.Source(t, `
		public class Main {
			static int count;
			public static void main(String[] args) throws Exception {
				Runnable work = () -> { for (int i = 0; i < 10_000; i++) count++; };
				Thread a = new Thread(work), b = new Thread(work);
				a.start(); b.start(); a.join(); b.join();
				System.out.print(count);
			}
		}`)
	counts := map[string]bool{}
	for seed := range 6 {
		command := racy.With("--seed", strconv.Itoa(seed))
		result := command.Run(t)
		assert.Equal(t, result, command.Run(t), "seed %d", seed)
		counts[result.Stdout] = true
	}
	delete(counts, "20000")
	assert.GreaterOrEqual(t, len(counts), 3, "most seeds should lose updates, each its own: %v", counts)
}

// twoThreads is a program whose threads "a" and "b" run first and second. They can wait for each other in meet.
func twoThreads(t *testing.T, members, first, second string) vmtest.Command {
	t.Helper()
	return vmtest.Source(t, `
		import java.util.concurrent.*;
		import java.util.concurrent.locks.*;
		public class Main {
			static final Phaser PHASER = new Phaser(2);
			static void meet() { PHASER.arriveAndAwaitAdvance(); }
			`+members+`
			public static void main(String[] args) throws Exception {
				Thread a = new Thread(() -> { `+first+` }, "a"), b = new Thread(() -> { `+second+` }, "b");
				a.start(); b.start(); a.join();
			}
		}`)
}

func TestADeadlockEndsTheRunAndSaysWhoWaitsForWhom(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ members, first, second, a, b string }{
		"monitors": {
			members: `static class Fork {} static class Knife {} static Object fork = new Fork(), knife = new Knife();`,
			first:   `synchronized (fork) { meet(); synchronized (knife) {} }`,
			second:  `synchronized (knife) { meet(); synchronized (fork) {} }`,
			a:       `the monitor of Main\$Knife#\d+`, b: `the monitor of Main\$Fork#\d+`,
		},
		"a lock and a monitor": {
			members: `static Lock lock = new ReentrantLock(); static Object plate = new Object();`,
			first:   `synchronized (plate) { meet(); lock.lock(); }`,
			second:  `lock.lock(); meet(); synchronized (plate) {}`,
			a:       `.*ReentrantLock\$NonfairSync#\d+`, b: `the monitor of .*Object#\d+`,
		},
		"class initialization": {
			members: `static class Hen { static { meet(); new Egg(); } } static class Egg { static { meet(); new Hen(); } }`,
			first:   `new Hen();`, second: `new Egg();`,
			a: `the initialization of Main\$Egg`, b: `the initialization of Main\$Hen`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ending, err := twoThreads(t, c.members, c.first, c.second).Configure(t).Machine(t).Run(vmtest.Context(t))
			require.NoError(t, err)
			assert.Regexp(t, `^"main" waits for "a" to end\n"a" waits for `+c.a+`, which "b" holds\n"b" waits for `+c.b+`, which "a" holds$`,
				strings.Join(ending.Deadlock, "\n"))
		})
	}
}

func TestAWatchedRunEndsOnlyIfNoThreadCanEverGoOn(t *testing.T) {
	t.Parallel()
	deadlockOf := func(command vmtest.Command) []string {
		machine := command.With("--seed", "1").Configure(t).Machine(t)
		machine.Observe(vmtest.Context(t), vm.Observer{})
		require.NotNil(t, machine.Ending())
		return machine.Ending().Deadlock
	}
	assert.Equal(t, []string{`"main" waits for "a" to end`, `"a" waits for an unpark`, `"b" waits for a resume`},
		deadlockOf(twoThreads(t, ``, `LockSupport.park();`, `Thread.currentThread().suspend();`)))
	assert.Empty(t, deadlockOf(twoThreads(t,
		`static class Slow { protected void finalize() throws Exception { Thread.sleep(5000); meet(); } }`,
		`new Slow(); System.gc(); meet();`, ``)), "a finalizer that sleeps will wake")
}

// onOutput calls a function with all that a program has printed, each time it prints.
type onOutput struct {
	text strings.Builder
	then func(soFar string)
}

func (o *onOutput) Write(data []byte) (int, error) {
	o.text.Write(data)
	o.then(o.text.String())
	return len(data), nil
}

// converse runs a program whose input comes only when react, which sees its output, sends some.
func converse(t *testing.T, command vmtest.Command, react func(soFar string, machine *vm.Machine, input io.Writer)) (output string, status int) {
	t.Helper()
	setup, stdout := command.Configure(t), &onOutput{}
	stdin, input := io.Pipe()
	world, err := host.NewOS(host.Config{Dir: t.TempDir(), Stdin: stdin, Stdout: stdout, Stderr: stdout})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, input.Close()); assert.NoError(t, world.Close()) })
	setup.Host = world
	machine := setup.Machine(t)
	stdout.then = func(soFar string) { react(soFar, machine, input) }
	ending, err := machine.Run(vmtest.Context(t))
	require.NotErrorIs(t, err, context.DeadlineExceeded, stdout.text.String())
	return stdout.text.String(), ending.Status
}

func TestAReaderOfStdinStopsNoOtherThread(t *testing.T) {
	t.Parallel()
	command := twoThreads(t, `static volatile String line;`,
		`meet(); line = new java.util.Scanner(System.in).nextLine();`,
		`meet(); LockSupport.parkNanos(100_000_000); System.out.print("ready "); while (line == null) {} System.out.print(line);`)
	output, _ := converse(t, command, func(soFar string, _ *vm.Machine, input io.Writer) {
		if soFar == "ready " {
			go func() { _, _ = io.WriteString(input, "typed\n") }() // the output shows whether it came
		}
	})
	assert.Equal(t, "ready typed", output)
}

func TestSignalsDumpTheThreadsAndRunTheHooks(t *testing.T) {
	t.Parallel()
	const interrupt, quit = 2, 3
	command := vmtest.Source(t, `
		public class Main {
			public static synchronized void main(String[] args) {
				Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("hook")));
				System.out.print("ready");
				for (;;) {}
			}
		}`)
	output, status := converse(t, command, func(soFar string, machine *vm.Machine, _ io.Writer) {
		if soFar == "ready" {
			machine.Signal(quit)
			machine.Signal(interrupt)
		}
	})
	assert.Regexp(t, `"main" #1 prio=5\n   java.lang.Thread.State: RUNNABLE\n\tat Main.main\(Main.java:6\)\n\t- locked .*Main`, output)
	assert.Regexp(t, `"Finalizer" #\d+ daemon prio=8\n   java.lang.Thread.State: WAITING\n\tat java.lang.Object.wait\(Native Method\)\n\t- waiting for a notify on `, output)
	assert.True(t, strings.HasSuffix(output, "hook"), output)
	assert.Equal(t, 128+interrupt, status)
}

func TestTooManyThreadsIsAnErrorThatCanBeCaught(t *testing.T) {
	t.Parallel()
	result := vmtest.Source(t, `
		public class Main {
			public static void main(String[] args) {
				int started = 0;
				try {
					for (;; started++) new Thread(() -> java.util.concurrent.locks.LockSupport.park()).start();
				} catch (OutOfMemoryError e) {
					System.out.print(started / 1000 + " thousand, " + e.getMessage());
					System.exit(0);
				}
			}
		}`).Run(t)
	assert.Contains(t, result.Stdout, "29 thousand, unable to create native thread")
}
