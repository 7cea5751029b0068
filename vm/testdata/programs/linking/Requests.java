import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Which classes the VM asks a loader for, and when, as ordinary compiled code runs. */
public class Requests {
    static class Logging extends ClassLoader {
        final List<String> asked = new ArrayList<>();

        @Override public Class<?> loadClass(String name) throws ClassNotFoundException {
            asked.add(name.substring(name.lastIndexOf('.') + 1).replace("Requests$", ""));
            if (!name.startsWith("Requests")) return super.loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] file = in.readAllBytes();
                return loaded != null ? loaded : defineClass(name, file, 0, file.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static class Animal { }
    static class Dog extends Animal { }
    static class Cat extends Animal { }
    static class Oops extends RuntimeException { }
    static class Unthrown extends RuntimeException { }
    enum Color { RED }
    record Pair(Dog dog, List<Cat> cats) { }
    sealed interface Pet permits Fish { }
    record Fish() implements Pet { }
    @Retention(RetentionPolicy.RUNTIME) @interface Tag { Color value(); Class<?> type() default Dog.class; }

    public static class Verifies implements Runnable {
        Cat unused;
        public void run() { }
        Animal pick() { try { return new Dog(); } catch (Oops e) { return null; } }
    }

    public static class Lambdas implements Runnable {
        public void run() {
            Dog dog = null;
            Function<Cat, Animal> f = cat -> dog;
            f.apply(null);
            Supplier<Dog> s = Dog::new;
            s.get();
        }
    }

    public static class Concatenates implements Runnable {
        public void run() { Cat cat = null; String s = "a" + cat + 1.5 + toString().length(); }
    }

    public static class Switches implements Runnable {
        public void run() { switch (Color.valueOf("RED")) { case RED: } }
    }

    public static class Records implements Runnable {
        public void run() { new Pair(null, null).toString(); Pair.class.getRecordComponents(); Pet.class.getPermittedSubclasses(); }
    }

    public static class Casts implements Runnable {
        public void run() {
            Object none = null, some = this;
            boolean b = none instanceof Dog || (Dog) none != null || some instanceof Cat[];
            Object grid = new Fish[1][0];
        }
    }

    public static class Throws implements Runnable {
        public void run() {
            try {
                try { Objects.requireNonNull(null); } catch (Unthrown e) { } finally { toString(); }
            } catch (NullPointerException e) { }
        }
    }

    @Tag(Color.RED)
    public static class Reflects implements Runnable {
        Cat[] field;
        Fish method(Animal a) throws Oops { return null; }
        public void run() {
            getClass().getDeclaredFields();
            getClass().getDeclaredMethods();
            getClass().getAnnotations();
        }
    }

    public static class Proxies implements Runnable {
        interface Vet { Dog treat(Cat cat) throws Oops; }
        public void run() { ((Vet) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Vet.class}, (proxy, method, arguments) -> null)).treat(null); }
    }

    public static class Inflates implements Runnable {
        public static void often(Dog dog) { }
        public void run() {
            try {
                Method often = getClass().getMethod("often", Dog.class);
                for (int i = 0; i < 20; i++) often.invoke(null, (Object) null);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        for (String name : "Verifies Lambdas Concatenates Switches Records Casts Throws Reflects Proxies Inflates".split(" ")) {
            Logging loader = new Logging();
            Runnable program = (Runnable) loader.loadClass("Requests$" + name).getConstructor().newInstance();
            loader.asked.add("|");
            program.run();
            // HotSpot verifies a class's methods in the order of their names' addresses, which shows in a proxy.
            if (loader.asked.contains("Proxy")) Collections.sort(loader.asked);
            System.out.println(String.join(" ", loader.asked));
        }
    }
}
