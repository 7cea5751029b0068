import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Makes 1,000 loaders, each with a class of its own: 100 applications with nine pages each. */
public class Crowd {
    static final List<Class<?>> ALIVE = new ArrayList<>();

    static ClassLoader load(String name, ClassLoader parent, String type) throws Exception {
        URL here = Crowd.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader loader = new URLClassLoader(name, new URL[] {here}, parent) {
            {
                ALIVE.add(findClass(type));
            }
        };
        return loader;
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 100; i++) {
            ClassLoader application = load("web-" + i, Crowd.class.getClassLoader(), "Servlet");
            for (int k = 0; k < 9; k++) {
                load("page-" + i + "-" + k, application, "Page");
            }
        }
    }
}

class Servlet {
}

class Page {
}
