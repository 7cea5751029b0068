import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Overflowing the stack in every way, and going on afterwards. */
public class StackExhaustion {
    interface Action { void run() throws Throwable; }

    static class Endless { Endless inner = new Endless(); }
    static class Deep { static { plain(); } }

    static int depth, unwound;
    static final Object LOCK = new Object();

    static void plain() { depth++; plain(); }
    static void counted() { depth++; try { counted(); } finally { unwound++; } }
    static synchronized void locking() { synchronized (LOCK) { locking(); } }
    public static void reflective() throws Exception { StackExhaustion.class.getMethod("reflective").invoke(null); }
    static void handled(MethodHandle self) throws Throwable { self.invokeExact(self); }
    static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

    /** Retries an action in ever higher frames, so that it overflows at each of its own depths. */
    static void onTheBrink(Runnable action) {
        try { onTheBrink(action); } catch (StackOverflowError e) { action.run(); }
    }

    static void overflow(String how, Action action) {
        try {
            action.run();
            System.out.println(how + ": returned");
        } catch (Throwable e) {
            while (e.getCause() != null) e = e.getCause();
            System.out.println(how + ": " + e.getClass().getName());
        }
    }

    static void onStack(long size, Runnable action) throws InterruptedException {
        Thread thread = new Thread(null, action, "sized", size);
        thread.start();
        thread.join();
    }

    static int depthWith(long stackSize) throws InterruptedException {
        depth = 0;
        onStack(stackSize, () -> { try { plain(); } catch (StackOverflowError expected) { } });
        return depth;
    }

    public static void main(String[] args) throws Throwable {
        try {
            plain();
        } catch (StackOverflowError e) {
            System.out.println(e + " " + e.getStackTrace().length + " " + e.getStackTrace()[1] + " " + e.getCause() + " deep: " + (depth > 5000));
        }
        depth = 0;
        overflow("finally", StackExhaustion::counted);
        System.out.println("every finally ran: " + (depth == unwound));
        overflow("locks", StackExhaustion::locking);
        System.out.println("locks released: " + !Thread.holdsLock(LOCK) + " " + !Thread.holdsLock(StackExhaustion.class));
        overflow("constructor", Endless::new);
        overflow("initializer", Deep::new);
        onStack(150 << 10, () -> overflow("reflection", StackExhaustion::reflective));
        overflow("handle", () -> handled(MethodHandles.lookup().findStatic(StackExhaustion.class, "handled", MethodType.methodType(void.class, MethodHandle.class))));
        List<Object> ring = new ArrayList<>();
        ring.add(List.of(ring));
        overflow("hashCode", ring::hashCode);
        overflow("regex", () -> "ab".repeat(50_000).matches("(a|b)*"));
        overflow("natives on the brink", () -> onTheBrink(() -> new int[1].clone().getClass().hashCode()));
        overflow("throws on the brink", () -> onTheBrink(() -> { try { depth /= args.length; } catch (ArithmeticException expected) { } }));
        System.out.println("a larger stack goes deeper: " + (depthWith(4 << 20) > 2 * depthWith(256 << 10)) + " " + (depthWith(1) > 100));
        System.out.println(sum(8000));
        onStack(1 << 28, () -> System.out.println(sum(500_000)));
    }
}
