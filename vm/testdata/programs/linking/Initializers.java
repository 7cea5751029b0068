import java.lang.invoke.*;
import java.util.concurrent.CountDownLatch;

/** Initializers that fail, recurse and race (JVMS 5.5). */
public class Initializers {
    static int note(String text) { System.out.println("  initializing " + text); return 1; }

    static <T extends Throwable> int fail(T thrown) throws T { throw thrown; }

    static class Plain { static int x = fail(new IllegalStateException("plain", new Error("inner"))); }
    static class Sub extends Plain { static int y = note("Sub"); }
    static class SubSub extends Sub { static int z = note("SubSub"); }
    static class WithError { static int x = fail(new AssertionError()); }
    static class Uses { static int x = Used.x; }
    static class Used { static int x = 1 / Integer.parseInt("0"); }
    static class Null { static int x = ((String) null).length(); }
    static class Worded { static int x = fail(new RuntimeException("field") { @Override public String getMessage() { return "method"; } }); }
    static class Deep { static int x = down(); static int down() { return down() + 1; } }
    interface BadDefaults { int X = fail(new ArithmeticException("in an interface")); default void m() { } }
    static class Implements implements BadDefaults { }

    interface Top { int X = note("Top"); default void top() { } }
    interface Bare extends Top { int X = note("Bare"); }
    interface Private { int X = note("Private"); private void p() { } }
    interface Static { int X = note("Static"); static void s() { } }
    interface Low extends Private { int X = note("Low"); default void low() { } }
    static class Base implements Bare { static int x = note("Base"); }
    static class Derived extends Base implements Static, Low { static int x = note("Derived"); }

    static class Parent { static int x = Child.y + note("Parent"); }
    static class Child extends Parent { static int y = note("Child"); }
    static class Escapes { static { escaped = new Escapes(); fail(new RuntimeException("late")); } static int s() { return 1; } int m() { return 2; } int n() { return s(); } }
    static Escapes escaped;

    static class ByHandle { static int x = note("ByHandle"); static int m() { return x; } }
    static class ByGetter { static int x = note("ByGetter"); }
    static class ByVarHandle { static int x = note("ByVarHandle"); }
    static class ByConstructor { static int x = note("ByConstructor"); }
    static class BadByHandle { static int x = fail(new RuntimeException("handle")); static void m() { } }
    static class BadByReflection { static int x = fail(new RuntimeException("reflection")); }

    static final CountDownLatch begun = new CountDownLatch(1), release = new CountDownLatch(1);

    static class Slow {
        static int x;
        static {
            begun.countDown();
            try { release.await(); } catch (InterruptedException e) { throw new AssertionError(e); }
            fail(new RuntimeException("slow"));
        }
    }

    static void twice(String label, Scenario.Action action) {
        Scenario.show(label, action);
        Scenario.show("  again", action);
    }

    public static void main(String[] args) throws Throwable {
        twice("a superclass fails", () -> SubSub.z);
        Scenario.show("the class between", () -> Sub.y);
        try {
            System.out.println(Plain.x);
        } catch (NoClassDefFoundError e) {
            e.printStackTrace();
        }
        twice("an Error", () -> WithError.x);
        twice("nested", () -> Uses.x);
        twice("a helpful message", () -> Null.x);
        twice("getMessage overridden", () -> Worded.x);
        twice("overflow", () -> Deep.x);
        twice("a superinterface fails", Implements::new);
        Scenario.show("order", () -> Derived.x);
        Scenario.show("a circle", () -> Child.y + " " + Parent.x);
        Scenario.show("an instance escapes", () -> Escapes.s());
        Scenario.show("its instance method", () -> escaped.m());
        Scenario.show("its static method", () -> escaped.n());

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle method = lookup.findStatic(ByHandle.class, "m", MethodType.methodType(int.class));
        MethodHandle getter = lookup.findStaticGetter(ByGetter.class, "x", int.class);
        VarHandle variable = lookup.findStaticVarHandle(ByVarHandle.class, "x", int.class);
        MethodHandle constructor = lookup.findConstructor(ByConstructor.class, MethodType.methodType(void.class));
        MethodHandle bad = lookup.findStatic(BadByHandle.class, "m", MethodType.methodType(void.class));
        System.out.println("handles made");
        Scenario.show("handles used", () -> "" + method.invoke() + getter.invoke() + variable.get() + (constructor.invoke() != null));
        twice("through a handle", () -> bad.invoke());
        twice("through reflection", () -> BadByReflection.class.getDeclaredField("x").get(null));
        race();
    }

    static void race() throws InterruptedException {
        String[] outcomes = new String[2];
        Thread first = new Thread(() -> outcomes[0] = Scenario.outcome(() -> Slow.x), "first");
        Thread second = new Thread(() -> outcomes[1] = Scenario.outcome(() -> Slow.x) + ", interrupted: " + Thread.interrupted(), "second");
        first.start();
        begun.await();
        second.start();
        second.interrupt();
        second.join(50);
        System.out.println("a thread that waits for a class is " + second.getState());
        release.countDown();
        first.join();
        second.join();
        System.out.println(String.join("\n", outcomes));
    }
}
