import java.lang.invoke.*;
import java.util.*;
import java.util.stream.*;

/** Stack traces, StackWalker and the messages of NullPointerException. */
public class StackTraces {
    interface Action { void run() throws Throwable; }

    static class Node { Node next; int[][] grid; long value; static Node root; Node self() { return next; } }
    static class Broken { static final int VALUE = 1 / Integer.parseInt("0"); }
    static class Quiet extends RuntimeException { Quiet() { super("quiet", null, false, false); } }

    static void trace(Action action) {
        try { action.run(); } catch (Throwable e) { e.printStackTrace(System.out); }
    }

    static void message(Action action) {
        try { action.run(); } catch (Throwable e) { System.out.println(e); }
    }

    public static void fail() { throw new IllegalStateException("failed"); }
    static void descend(int depth, Runnable atBottom) { if (depth == 0) atBottom.run(); else descend(depth - 1, atBottom); }
    public static Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }

    public static void walk() {
        StackWalker.getInstance().forEach(f -> System.out.println("  " + f + " @" + f.getByteCodeIndex() + " " + f.isNativeMethod()));
        StackWalker.getInstance(Set.of(StackWalker.Option.SHOW_REFLECT_FRAMES, StackWalker.Option.RETAIN_CLASS_REFERENCE))
            .forEach(f -> System.out.println("  " + f.getDeclaringClass() + " " + f.getMethodName() + f.getDescriptor() + " " + f.getMethodType()));
    }

    public static void main(String[] args) throws Throwable {
        Node node = new Node();
        Integer boxed = null;
        message(() -> node.next.value++);
        message(() -> node.self().self());
        message(() -> { node.grid = new int[1][]; node.grid[0][0] = 1; });
        message(() -> Node.root.grid.clone());
        message(() -> System.out.println(boxed + 1));
        message(() -> { synchronized (node.next) { fail(); } });
        message(() -> { throw null; });
        message(() -> { throw new NullPointerException(); });
        message(() -> { switch (System.getProperty("none")) { default: } });
        message(() -> "text".contains(null));
        message(() -> System.arraycopy(null, 0, null, 0, 0));
        message(() -> Stream.of((String) null).map(String::length).toList());
        message(() -> ((MethodHandle) null).invoke());
        message(() -> Node.class.getDeclaredMethod("self").invoke(null));

        trace(() -> Stream.of(1).map(n -> n / 0).collect(Collectors.toList()));
        trace(() -> StackTraces.class.getMethod("fail").invoke(null));
        trace(() -> MethodHandles.lookup().findStatic(StackTraces.class, "fail", MethodType.methodType(void.class)).invokeWithArguments());
        trace(() -> System.out.println(Broken.VALUE));
        trace(() -> System.out.println(Broken.VALUE));
        trace(() -> Class.forName("Missing"));
        trace(() -> new Object().notify());
        trace(() -> System.arraycopy(args, 0, args, 0, 1));
        trace(() -> { throw new Quiet(); });
        trace(() -> { try (AutoCloseable resource = StackTraces::fail) { throw new Error("outer", new Exception("inner")); } });
        descend(2000, () -> System.out.println(new Throwable().getStackTrace().length + " " + Thread.currentThread().getStackTrace().length
            + " " + StackWalker.getInstance().walk(Stream::count)));
        Runnable print = () -> System.out.println(Arrays.toString(Thread.currentThread().getStackTrace()));
        print.run();

        StackTraces.class.getMethod("walk").invoke(null);
        System.out.println(caller() + " " + StackTraces.class.getMethod("caller").invoke(null));
        message(() -> StackWalker.getInstance().walk(frames -> frames).count());
        descend(1, StackTraces::fail);
    }
}
