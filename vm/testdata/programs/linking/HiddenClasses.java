import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.ref.WeakReference;
import java.util.*;

/** Classes that no loader knows by name, and other work of Lookup.defineClass. */
public class HiddenClasses {
    static final Lookup LOOKUP = MethodHandles.lookup();

    private static Object secret() { return "secret"; }

    static Object caller() { return StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES).walk(frames -> frames.skip(1).findFirst()).get(); }

    sealed interface Sealed permits Permitted { }
    record Permitted() implements Sealed { }

    static Class<?> hide(String source, ClassOption... options) throws IllegalAccessException {
        return LOOKUP.defineHiddenClass(Assembler.bytes(source), true, options).lookupClass();
    }

    static void run(String label, String source, ClassOption... options) { Scenario.show(label, () -> Scenario.call(hide(source, options), "m")); }

    public static void main(String[] args) throws Throwable {
        Class<?> h = hide("class H | field final f I | NestHost HiddenClasses"), array = h.arrayType().arrayType();
        for (Class<?> type : List.of(h, array)) {
            Scenario.show("names", () -> Arrays.asList(type.getName(), type.getSimpleName(), type.getCanonicalName(), type.getTypeName(),
                type.descriptorString(), type.isHidden(), type.getNestHost(), Arrays.asList(type.getNestMembers()), type.describeConstable(), type.getModifiers()));
            Scenario.show("forName", () -> Class.forName(type.getName()));
        }
        Scenario.show("final fields", () -> { var f = h.getField("f"); f.setAccessible(true); f.set(h.getConstructor().newInstance(), 1); return "set"; });
        Scenario.show("cast", () -> (String) (Object) h.getConstructor().newInstance());
        Scenario.show("nest", () -> Arrays.asList(hide("class N", ClassOption.NESTMATE).getNestHost(), HiddenClasses.class.getNestMembers().length));
        run("a stranger", "class H | static m = invokestatic HiddenClasses.secret");
        run("a nestmate", "class H | static m = invokestatic HiddenClasses.secret", ClassOption.NESTMATE);
        run("itself", "class H | field static f * | const c class H | static m = make H; checkcast H; putstatic H.f:*; ldc c");
        run("an array of itself", "class H | static m = iconst_0; anewarray H");
        run("its array by name", "class H | const c class [LH; | static m = ldc c");
        run("itself in a descriptor", "class H | static n(LH;)* = aload_0 | static m = aconst_null; invokestatic H.n(LH;)*");
        run("an instance in a descriptor", "class H | static n(LH;)* = aload_0 | static m = make H; invokestatic H.n(LH;)*");
        run("frames", "class H | static m = invokestatic HiddenClasses.caller");
        run("throws", "class H | static m = make java/lang/Error; athrow");
        run("null", "class H | field f * | static m = aconst_null; getfield H.f:*");
        run("missing member", "class H | static m = invokestatic H.none");
        run("missing field", "class H | static m = getstatic H.none:*");
        run("abstract", "class H implements java/lang/Runnable | static m = make H; invokeinterface java/lang/Runnable.run()V; aconst_null");
        run("unverifiable", "class H | static m = iconst_0");
        run("fails to initialize", "class H | static <clinit>()V = make java/lang/RuntimeException; athrow");
        run("extends itself", "class H extends H");
        run("extends its namesake", "class HiddenClasses extends HiddenClasses | static m");
        run("sealed", "class HiddenClasses$Permitted implements HiddenClasses$Sealed");
        run("malformed", "class H | m | m");
        run("elsewhere", "class p/H");
        Scenario.show("class data", () -> MethodHandles.classData(LOOKUP.defineHiddenClassWithClassData(Assembler.bytes("class H"), "data", false), "_", String.class));
        Scenario.show("defineClass", () -> LOOKUP.defineClass(Assembler.bytes("class Seen | static <clinit>()V = aconst_null; athrow")).getProtectionDomain()
            == HiddenClasses.class.getProtectionDomain());
        Scenario.show("defineClass again", () -> LOOKUP.defineClass(Assembler.bytes("class Seen")));
        Scenario.show("defineClass unverifiable", () -> LOOKUP.defineClass(Assembler.bytes("class Bad | m = iconst_0")));
        unloading();
    }

    static void unloading() throws Throwable {
        Object instance = hide("class H").getConstructor().newInstance(), elements = java.lang.reflect.Array.newInstance(hide("class H"), 0);
        MethodHandle handle = LOOKUP.findStatic(hide("class H | static m"), "m", MethodType.methodType(Object.class));
        Map<String, WeakReference<Class<?>>> watched = new TreeMap<>(Map.of(
            "unused", new WeakReference<>(hide("class H")), "strong", new WeakReference<>(hide("class H", ClassOption.STRONG)),
            "nestmate", new WeakReference<>(hide("class H", ClassOption.NESTMATE)), "with an instance", new WeakReference<>(instance.getClass()),
            "with an array", new WeakReference<>(elements.getClass().getComponentType()), "with a lost array", new WeakReference<>(hide("class H").arrayType().getComponentType())));
        System.gc();
        watched.forEach((label, reference) -> System.out.println(label + (reference.get() == null ? " is unloaded" : " stays")));
        System.out.println(handle.invoke() + " " + (instance != elements));
    }
}
