import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Method handles of every kind, their combinators, and call sites that change. */
public class Handles {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Throwable thrown) {
            outcome = thrown + " at " + thrown.getStackTrace()[0].getMethodName() + (thrown.getCause() == null ? "" : ", caused by " + thrown.getCause());
        }
        System.out.println(label + " -> " + outcome.replaceAll("(@|0x)+[0-9a-f]{4,}", "@"));
    }

    interface Shape {
        String name();
        default String both() { return "Shape " + name(); }
        private String hidden() { return "private"; }
        static String make() { return "static"; }
    }

    abstract static class Base implements Shape {
        static long total;
        final int fixed = Integer.parseInt("1");
        volatile double size;
        String over() { return "Base"; }
        final String last() { return "final"; }
        abstract String none();
    }

    static class Box extends Base {
        Box() { }
        Box(double size) { this.size = size; }
        @Override public String name() { return "Box"; }
        @Override String over() { return "Box"; }
        @Override String none() { return "some"; }
        static Lookup own() { return lookup(); }
    }

    static String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) { return "" + z + b + c + s + i + j + f + d + o; }
    static int add(int a, int b) { return a + b; }
    static String trace() { return Arrays.toString(new Throwable().getStackTrace()); }
    static synchronized boolean locked() { return Thread.holdsLock(Handles.class); }

    static final Lookup LOOKUP = lookup();
    static final MethodType TEXT = methodType(String.class);

    static void direct(String label, Action finder, Object... arguments) {
        show(label, () -> {
            MethodHandle handle = (MethodHandle) finder.run();
            return LOOKUP.revealDirect(handle) + " gives " + handle.invokeWithArguments(arguments);
        });
    }

    public static void main(String[] args) throws Throwable {
        kinds();
        refusals();
        combinators();
        sites();
        callers();
    }

    static void kinds() {
        Box box = new Box();
        direct("virtual", () -> LOOKUP.findVirtual(Base.class, "over", TEXT), box);
        direct("final", () -> LOOKUP.findVirtual(Box.class, "last", TEXT), box);
        direct("abstract", () -> LOOKUP.findVirtual(Base.class, "none", TEXT), box);
        direct("interface", () -> LOOKUP.findVirtual(Shape.class, "name", TEXT), box);
        direct("miranda", () -> LOOKUP.findVirtual(Base.class, "name", TEXT), box);
        direct("default", () -> LOOKUP.findVirtual(Base.class, "both", TEXT), box);
        direct("private in an interface", () -> LOOKUP.findVirtual(Shape.class, "hidden", TEXT), box);
        direct("static in an interface", () -> LOOKUP.findStatic(Shape.class, "make", TEXT));
        direct("Object's through an interface", () -> LOOKUP.findVirtual(List.class, "toString", TEXT), List.of(1));
        direct("Object's final through an interface", () -> LOOKUP.findVirtual(Shape.class, "getClass", methodType(Class.class)), box);
        direct("special", () -> Box.own().findSpecial(Base.class, "over", TEXT, Box.class), box);
        direct("special default", () -> Box.own().findSpecial(Base.class, "both", TEXT, Box.class), box);
        direct("special abstract", () -> Box.own().findSpecial(Base.class, "none", TEXT, Box.class), box);
        direct("constructor", () -> LOOKUP.findConstructor(StringBuilder.class, methodType(void.class, String.class)), "new");
        direct("abstract constructor", () -> LOOKUP.findConstructor(Base.class, methodType(void.class)));
        direct("setter", () -> LOOKUP.findSetter(Box.class, "size", double.class), box, 2.5);
        direct("getter", () -> LOOKUP.findGetter(Box.class, "size", double.class), box);
        direct("static setter", () -> LOOKUP.findStaticSetter(Box.class, "total", long.class), 1L << 40);
        direct("static getter", () -> LOOKUP.findStaticGetter(Box.class, "total", long.class));
        direct("native", () -> LOOKUP.findStatic(System.class, "identityHashCode", methodType(int.class, Object.class)), (Object) null);
        direct("synchronized", () -> LOOKUP.findStatic(Handles.class, "locked", methodType(boolean.class)));
        direct("unreflected", () -> LOOKUP.unreflect(Shape.class.getMethod("both")), box);
        direct("unreflected field", () -> LOOKUP.unreflectGetter(Base.class.getDeclaredField("fixed")), box);
        direct("unreflected special", () -> Box.own().unreflectSpecial(Base.class.getDeclaredMethod("over"), Box.class), box);
        direct("null receiver", () -> LOOKUP.findVirtual(Base.class, "last", TEXT), (Object) null);
        direct("null interface receiver", () -> LOOKUP.findVirtual(Shape.class, "name", TEXT), (Object) null);
        show("stranger as receiver", () -> explicitCastArguments(LOOKUP.findVirtual(Shape.class, "name", TEXT), methodType(String.class, Object.class)).invoke("x"));
        show("stranger for a private method", () -> explicitCastArguments(LOOKUP.findVirtual(Shape.class, "hidden", TEXT), methodType(String.class, Object.class)).invoke("x"));
        show("clone", () -> ((int[]) LOOKUP.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[3])).length);
        show("every kind", () -> (String) LOOKUP.unreflect(Arrays.stream(Handles.class.getDeclaredMethods()).filter(m -> m.getName().equals("mix")).findAny().get())
            .invokeExact(true, (byte) -1, 'c', (short) -2, 3, 4L, 5f, 6d, (Object) null));
        show("trace", () -> LOOKUP.findStatic(Handles.class, "trace", TEXT).asType(methodType(Object.class)).invoke());
        show("reflected", () -> reflectAs(java.lang.reflect.Method.class, LOOKUP.findVirtual(Box.class, "both", TEXT)));
    }

    static void refusals() {
        show("no method", () -> LOOKUP.findVirtual(Box.class, "gone", TEXT));
        show("no field", () -> LOOKUP.findGetter(Box.class, "size", int.class));
        show("no constructor", () -> LOOKUP.findConstructor(Box.class, methodType(void.class, int.class)));
        show("an interface's constructor", () -> LOOKUP.findConstructor(Shape.class, methodType(void.class)));
        show("an array's constructor", () -> LOOKUP.findConstructor(int[].class, methodType(void.class)));
        show("not static", () -> LOOKUP.findStatic(Box.class, "name", TEXT));
        show("static", () -> LOOKUP.findVirtual(Shape.class, "make", TEXT));
        show("static field", () -> LOOKUP.findGetter(Box.class, "total", long.class));
        show("instance field", () -> LOOKUP.findStaticGetter(Box.class, "size", double.class));
        show("final field", () -> LOOKUP.findSetter(Box.class, "fixed", int.class));
        show("private", () -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        show("private field", () -> LOOKUP.findGetter(String.class, "hash", int.class));
        show("protected", () -> LOOKUP.findVirtual(Object.class, "finalize", methodType(void.class)));
        show("public lookup", () -> publicLookup().findVirtual(Object.class, "clone", methodType(Object.class)));
        show("primitive", () -> LOOKUP.findVirtual(int.class, "toString", TEXT));
        show("initializer", () -> LOOKUP.findStatic(Handles.class, "<clinit>", methodType(void.class)));
        show("odd name", () -> LOOKUP.findStatic(Handles.class, "no such name!", TEXT));
        show("invokeBasic", () -> LOOKUP.findVirtual(MethodHandle.class, "invokeBasic", methodType(Object.class)));
        show("reflective invoke", () -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(zero(int.class), (Object) null));
        show("reflective invokeExact", () -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(zero(int.class), (Object) null));
        show("reflective get", () -> VarHandle.class.getMethod("get", Object[].class).invoke(arrayElementVarHandle(int[].class), (Object) null));
        show("unreflected invoke", () -> LOOKUP.unreflect(MethodHandle.class.getMethod("invoke", Object[].class)).invoke(zero(int.class)));
    }

    static void combinators() throws Throwable {
        MethodHandle add = LOOKUP.findStatic(Handles.class, "add", methodType(int.class, int.class, int.class));
        MethodHandle parse = LOOKUP.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        show("inexact", () -> (long) add.invokeExact(1, 2));
        show("unconvertible", () -> add.invoke("1", 2));
        show("spread", () -> add.asSpreader(int[].class, 2).invoke(new int[] {1, 2}));
        show("varargs", () -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, 2L, 'c'));
        show("filter and fold", () -> foldArguments(filterArguments(add, 1, parse), parse).invoke("21"));
        show("catch", () -> catchException(parse, NumberFormatException.class, dropArguments(constant(int.class, -1), 0, Exception.class)).invoke("x"));
        show("loop", () -> countedLoop(constant(int.class, 200), null, add).invoke());
        show("switch", () -> tableSwitch(identity(int.class), insertArguments(add, 0, 10), insertArguments(add, 0, 20)).invoke(1));
        show("invoker", () -> exactInvoker(add.type()).invoke(add, 3, 4));
        show("widest", () -> identity(Object[].class).asCollector(Object[].class, 254).invokeWithArguments(new Object[254]).getClass());
        show("proxy", () -> MethodHandleProxies.asInterfaceInstance(IntBinaryOperator.class, add).applyAsInt(5, 6));
        int sum = 0;
        for (int i = 0; i < 300; i++) sum = (int) add.invokeExact(sum, i); // past the point where the JDK customizes a handle
        System.out.println(sum);
    }

    static void sites() throws Throwable {
        for (CallSite site : List.of(new MutableCallSite(TEXT), new VolatileCallSite(TEXT))) {
            MethodHandle invoker = site.dynamicInvoker();
            show("no target", () -> invoker.invoke());
            for (String text : List.of("one", "two")) {
                site.setTarget(constant(String.class, text));
                show("target", () -> invoker.invoke());
            }
        }
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(constant(String.class, "valid"), constant(String.class, "invalid"));
        show("before", () -> guarded.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        show("after", () -> guarded.invoke());
    }

    static void callers() {
        show("lookup by handle", () -> LOOKUP.findStatic(MethodHandles.class, "lookup", methodType(Lookup.class)).invoke());
        show("forName by handle", () -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("Handles$Box"));
        show("forName by public lookup", () -> publicLookup().findStatic(Class.class, "forName", methodType(Class.class, String.class)));
        show("lookup by reference", () -> ((Supplier<Lookup>) MethodHandles::lookup).get().lookupClass().isHidden());
        show("lookup by reflection", () -> {
            Set<Object> seen = new HashSet<>();
            for (int i = 0; i < 20; i++) seen.add(MethodHandles.class.getMethod("lookup").invoke(null).toString());
            return seen;
        });
    }
}
