// What is folded from a constant method handle must neither let a load pass its check nor outlive a new target.
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

public class ConstantHandles {

    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
    static final MethodHandle CURRENT = SITE.dynamicInvoker();
    static final MethodHandle FIRST = find("first");

    int first, second;

    static MethodHandle find(String name) {
        try {
            return MethodHandles.lookup().findStatic(ConstantHandles.class, name, MethodType.methodType(int.class, ConstantHandles.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int first(ConstantHandles pair) {
        return pair.first;
    }

    static int sum(ConstantHandles pair, int rounds) throws Throwable {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += (int) FIRST.invokeExact(pair);
            sum += pair.second;
        }
        return sum;
    }

    static void retarget(boolean really) {
        if (really) SITE.setTarget(MethodHandles.constant(int.class, 2));
    }

    static int afterCall(boolean really, ConstantHandles pair) throws Throwable {
        retarget(really);
        int current = (int) CURRENT.invokeExact();
        return pair.first + current;
    }

    public static void main(String[] args) throws Throwable {
        ConstantHandles pair = new ConstantHandles();
        int total = 0;
        for (int i = 0; i < 50_000; i++) total += sum(pair, 5) + afterCall(false, pair);
        System.out.println(total + ", no rounds " + sum(null, 0) + ", new target " + afterCall(true, pair));
    }
}
