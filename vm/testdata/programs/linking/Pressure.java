import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;

/** Loading and linking while other threads do the same, and with the stack all but full. */
public class Pressure {
    static final Semaphore inside = new Semaphore(0), decided = new Semaphore(0);

    /** The thread named "slow" finishes last. The thread with the name of the constant or call site fails. */
    public static Object boot(MethodHandles.Lookup lookup, String name, TypeDescriptor type) throws InterruptedException {
        String thread = Thread.currentThread().getName();
        if (thread.equals("slow")) {
            inside.release();
            decided.acquire();
        }
        if (thread.equals(name)) throw new IllegalStateException(thread + " fails");
        return type instanceof Class ? thread : new ConstantCallSite(MethodHandles.constant(Object.class, thread));
    }

    static void race(String instruction, String type, String failing) throws Exception {
        Class<?> user = MethodHandles.lookup().defineHiddenClass(Assembler.bytes("class T | const boot handle 6 Pressure.boot("
            + "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/TypeDescriptor;)* | const c dynamic "
            + failing + " " + type + " boot | static m = " + instruction + " c"), true).lookupClass();
        Callable<String> use = () -> Scenario.outcome(() -> Scenario.call(user, "m")).split(":")[0];
        FutureTask<String> slow = new FutureTask<>(use);
        new Thread(slow, "slow").start();
        inside.acquire();
        String first = use.call();
        decided.release();
        System.out.println(instruction + ", " + failing + " fails: " + first + ", " + slow.get() + ", " + use.call());
    }

    static int attempts;

    /** Tries the action in each frame on the way back from an overflow, until there is room for it. */
    static Object atTheBrink(Scenario.Action action) throws Throwable {
        try {
            return atTheBrink(action);
        } catch (StackOverflowError e) {
            attempts++;
            return action.run();
        }
    }

    static class Lean extends ClassLoader {
        final Map<String, byte[]> files = new HashMap<>();

        Lean(String... sources) { for (String source : sources) files.put(source.split(" ")[1], Assembler.bytes(source)); }

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            byte[] file = files.get(name);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : file == null ? super.loadClass(name) : defineClass(name, file, 0, file.length);
        }
    }

    static Object loadChain(boolean atTheBrink) throws Throwable {
        Lean loader = new Lean("class T implements java/util/concurrent/Callable | call = iconst_1; anewarray A; arraylength; box",
            "class A extends B implements I", "class B extends C", "class C", "interface I");
        Callable<?> user = (Callable<?>) loader.loadClass("T").getConstructor().newInstance();
        return atTheBrink ? atTheBrink(user::call) : user.call();
    }

    public static void main(String[] args) throws Throwable {
        race("ldc", "*", "neither");
        for (String failing : List.of("neither", "slow", "main")) race("invokedynamic", "()*", failing);
        System.out.println(loadChain(false) + " " + loadChain(true) + " after overflowing: " + (attempts > 1));
    }
}
