import java.io.InputStream;

public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println("fib " + fib(3));
        ClassLoader plugins = new ClassLoader("plugins", null) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try (InputStream in = Main.class.getResourceAsStream(name + ".class")) {
                    byte[] bytes = in.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (java.io.IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
        Class<?> plugin = plugins.loadClass("Plugin");
        System.out.println(plugin.getClassLoader().getName()); // @loaded
    }

    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }
}

class Plugin {
}
