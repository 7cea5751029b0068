import java.io.*;
import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;

/** Code to mutate that uses what the class file format has gained since Java 5. */
@Modern.Note(text = "top", levels = {1, 2})
class Modern<T extends Comparable<T>> implements Greeter {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE})
    @interface Note {
        String text() default "";

        int[] levels() default {};
    }

    sealed interface Tree permits Leaf, Branch {}

    record Leaf(@Note int value) implements Tree {}

    record Branch(Tree left, List<Tree> rest) implements Tree {}

    enum Colour { RED, GREEN }

    @Deprecated
    @Note
    private List<@Note T> values = new ArrayList<>();

    @Override
    public String greet() {
        return Greeter.super.greet() + values.size() + Greeter.answer() + Modern.class;
    }

    <R> Supplier<R> lambdas(@Note Function<T, R> f, long n) {
        Supplier<List<T>> make = ArrayList::new;
        ToIntFunction<List<T>> size = List::size;
        return () -> f.apply(values.get((int) n + size.applyAsInt(make.get())));
    }

    static int sum(Tree tree, String... words) {
        for (String word : words) {
            if (switch (word) { case "a", "b" -> true; default -> false; }) return 0;
        }
        return tree instanceof Leaf leaf ? leaf.value() : sum(((Branch) tree).left());
    }

    static Object resources(File file) throws IOException {
        try (Reader in = new FileReader(file)) {
            return new StringBuilder(in.ready() ? "ready" : null);
        } catch (FileNotFoundException | SecurityException e) {
            return e;
        }
    }
}

interface Greeter {
    default String greet() {
        return secret();
    }

    private String secret() {
        return "hello";
    }

    static double answer() {
        return 42;
    }
}
