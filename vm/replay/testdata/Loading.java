import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntUnaryOperator;

/** A custom loader, static initializers, recursion, an exception, a lambda and String.format. */
public class Loading {
    static class Base {
        static int order = 1;
    }

    public static class Plugin extends Base implements Runnable {
        static long total = fib(4) + order;

        static int fib(int n) {
            return n < 2 ? n : fib(n - 1) + fib(n - 2);
        }

        public synchronized void run() {
            double[] halves = {total / 2.0, Double.NaN};
            System.out.println(halves[0]);
        }
    }

    static class Broken {
        static int value = Integer.parseInt("many");
    }

    static class ChildFirst extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.endsWith("$Plugin") && !name.endsWith("$Base")) return super.loadClass(name, resolve);
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Class<?> plugin = new ChildFirst().loadClass("Loading$Plugin");
        ((Runnable) plugin.getConstructor().newInstance()).run();
        IntUnaryOperator twice = x -> 2 * x;
        try {
            System.out.println(Broken.value);
        } catch (ExceptionInInitializerError e) {
            System.out.println(String.format("%s %03d", e.getCause().getMessage(), twice.applyAsInt(21)));
        }
    }
}
