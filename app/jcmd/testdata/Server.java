import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Makes some loaders, and waits for its input to end. */
public class Server {
    static final List<ClassLoader> ALIVE = new ArrayList<>();

    static class Web extends URLClassLoader {
        Web(String name, ClassLoader parent) throws Exception {
            super(name, new URL[] {Server.class.getProtectionDomain().getCodeSource().getLocation()}, parent);
            Class.forName("java.util.List", false, this); // HotSpot lists only the loaders that it has used
            ALIVE.add(this);
        }
    }

    static class Page {
    }

    public static void main(String[] args) throws Exception {
        Web common = new Web("common", Server.class.getClassLoader());
        for (int i = 0; i < 3; i++) {
            new Web(null, common);
        }
        new Web("web \"a\", b", null).loadClass("Server$Page");
        System.out.println("ready");
        System.in.read();
    }
}
