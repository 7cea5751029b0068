import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Core reflection: calls before and after inflation, fields, annotations, generics, proxies and nests. */
public class Reflection {
    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Tags.class)
    @interface Tag {
        String value() default "é\0";
        long[] numbers() default {1, -1L << 40};
        Class<?> type() default int[].class;
        Colour colour() default Colour.GREEN;
        Deprecated nested() default @Deprecated;
        char letter() default 'x';
        float weight() default -0.5f;
    }
    @Retention(RetentionPolicy.RUNTIME) @Inherited @interface Tags { Tag[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER}) @interface Use { int value(); }

    enum Colour { RED { @Override int shade() { return 1; } }, GREEN; int shade() { return 0; } }
    sealed interface Shape permits Circle, Square { default String name() { return "shape"; } }
    record Circle(@Tag("r") double radius, List<@Use(1) String> labels, int... marks) implements Shape {}
    @Tag("a") @Tag("b") static non-sealed class Square implements Shape {
        static final Integer SIDES = 4;
        private final int size = Integer.parseInt("3");
        transient volatile char mark;
        public static long widen(long a, float b, char c) { return (long) (a + b + c); }
        private byte secret() { throw new UnsupportedOperationException("secret"); }
    }
    static abstract class Box<@Use(2) T extends Number & Comparable<T>> extends @Use(3) Square implements Supplier<Map<String, ? super T[]>> {
        protected abstract <E extends Exception> @Use(4) T[] convert(@Tag List<? extends T> items, int @Use(5) [] sizes) throws E;
    }
    class Inner {}

    interface Query { Object get() throws Throwable; }

    static void show(String what, Query query) {
        Object result;
        try { result = query.get(); } catch (Throwable e) { result = e + (e.getCause() == null ? "" : " <- " + e.getCause()); }
        System.out.println(what + ": " + Arrays.deepToString(new Object[] {result}).replaceAll("@\\p{XDigit}{5,}|/0x\\p{XDigit}+|\\$\\d\\d+", ""));
    }

    static Object[] sorted(Object[] members) { return Arrays.stream(members).map(String::valueOf).sorted().toArray(); }

    static void calls() throws Exception {
        Method widen = Square.class.getMethod("widen", long.class, float.class, char.class), secret = Square.class.getDeclaredMethod("secret");
        Constructor<Circle> circle = Circle.class.getDeclaredConstructor(double.class, List.class, int[].class);
        for (String stage : List.of("native", "inflated")) {
            show(stage, () -> widen.invoke(null, (byte) -1, 'a', 'b'));
            show("narrowing", () -> widen.invoke(null, 1.0, 1, 'b'));
            show("count", () -> widen.invoke(null));
            show("thrown", () -> secret.invoke(new Square()));
            show("construct", () -> circle.newInstance(2, null, null));
            for (int i = 0; i < 20; i++) {
                widen.invoke(null, 1, 1, 'c');
                circle.newInstance(1f, null, null);
                try { secret.invoke(new Square()); } catch (InvocationTargetException expected) { }
            }
        }
        show("receiver", () -> Shape.class.getMethod("name").invoke("text"));
        show("virtual", () -> Colour.class.getDeclaredMethod("shade").invoke(Colour.RED));
        show("abstract", () -> Box.class.getDeclaredConstructor().newInstance());
        show("enum", () -> { Constructor<?> made = Colour.class.getDeclaredConstructors()[0]; made.setAccessible(true); return made.newInstance("BLUE", 2); });
        show("closed module", () -> { String.class.getDeclaredField("value").setAccessible(true); return null; });
    }

    static Object set(Class<?> type, String name, Object target, Object value) throws Exception {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        field.set(target, value);
        return field.get(target);
    }

    public static void main(String[] args) throws Exception {
        calls();
        show("final", () -> set(Square.class, "size", new Square(), 'a'));
        show("static final", () -> set(Square.class, "SIDES", null, 5));
        show("record field", () -> set(Circle.class, "radius", new Circle(1, null), 2));
        show("mismatch", () -> set(Square.class, "mark", new Square(), 1));
        show("fields", () -> Square.class.getDeclaredFields());
        show("filtered", () -> Class.class.getDeclaredField("classLoader"));
        show("arrays", () -> List.of(Array.getDouble(new char[] {'a'}, 0), Array.newInstance(int.class, 2, 3).getClass(), Array.get(new byte[] {-1}, 0)));
        show("array errors", () -> Array.getInt(new long[1], 0));
        show("array errors", () -> { Array.setInt(new Integer[1], 0, 1); return null; });
        show("array errors", () -> { Array.set(new int[1], 0, null); return null; });
        show("array errors", () -> { Array.set(new int[1], 0, "1"); return null; });
        show("array errors", () -> Array.get(new int[1], 1));
        show("array errors", () -> Array.newInstance(void.class, 1));
        show("array errors", () -> Array.newInstance(int.class, new int[0]));

        Tag tag = Box.class.getAnnotationsByType(Tag.class)[1];
        show("annotation", () -> new Object[] {tag.value(), tag.numbers(), tag.type(), tag.colour(), tag.nested().since(), tag.letter(), tag.weight()});
        show("a proxy in the bootstrap loader", () -> Tag.class.getAnnotation(Retention.class));
        show("default", () -> Tag.class.getMethod("value").getDefaultValue().toString().codePoints().toArray());
        Method convert = Box.class.getDeclaredMethod("convert", List.class, int[].class);
        show("generics", () -> List.of(Box.class.toGenericString(), convert.toGenericString(), Box.class.getGenericInterfaces()[0]));
        show("type annotations", () -> new Object[] {Box.class.getAnnotatedSuperclass(), convert.getAnnotatedReturnType(), convert.getAnnotatedParameterTypes(), Box.class.getTypeParameters()[0].getAnnotations()});
        show("parameters", () -> new Object[] {convert.getParameters(), convert.getParameterAnnotations()[0].length, Circle.class.getDeclaredConstructors()[0].getParameters()});
        show("record", () -> Arrays.stream(Circle.class.getRecordComponents()).map(c -> c.getAnnotatedType() + " " + c.getAccessor() + " " + c.getAnnotations().length).toArray());
        show("sealed", () -> new Object[] {Shape.class.getPermittedSubclasses(), Colour.class.isSealed(), Square.class.getPermittedSubclasses(), Colour.class.getEnumConstants()});
        show("nest", () -> new Object[] {Inner.class.getNestHost(), Reflection.class.getDeclaredClasses(), Reflection.class.getNestMembers()});
        show("methods", () -> sorted(Colour.class.getMethods()));

        class Local {}
        Runnable lambda = () -> {};
        for (Class<?> type : List.of(Local.class, new Object() {}.getClass(), Inner.class, Colour.RED.getClass(), Tag.class, Inner[][].class, int[].class, void.class)) {
            show(type.getName(), () -> new Object[] {type.getSimpleName(), type.getCanonicalName(), type.getModifiers(), type.getEnclosingMethod(), type.getDeclaringClass(),
                type.getSuperclass(), type.getInterfaces(), type.descriptorString(), type.isAnonymousClass(), type.isMemberClass(), type.getPackageName(), type.getModule().getName()});
        }
        show("lambda", () -> List.of(lambda.getClass().isHidden(), lambda.getClass().isSynthetic(), lambda.getClass().getNestHost(), lambda.getClass().getModifiers()));

        Object proxy = Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {IntUnaryOperator.class, Runnable.class, Comparable.class}, (self, method, arguments) -> {
            if (method.isDefault()) return InvocationHandler.invokeDefault(self, method, arguments);
            if (method.getName().equals("run")) throw new Exception("checked");
            return method.getName().equals("applyAsInt") ? (Object) ((int) arguments[0] * 2) : null;
        });
        show("proxy", () -> List.of(proxy.getClass().getPackageName(), ((IntUnaryOperator) proxy).andThen(n -> n + 1).applyAsInt(20)));
        show("no null package", () -> Arrays.asList(Package.getPackages()).indexOf(null));
        show("undeclared", () -> { ((Runnable) proxy).run(); return null; });
        show("null for int", () -> { try { return proxy.hashCode(); } catch (NullPointerException e) { return e.getMessage(); } });
    }
}
