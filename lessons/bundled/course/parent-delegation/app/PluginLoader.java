import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

class PluginLoader extends ClassLoader {
    PluginLoader(String name, ClassLoader parent) {
        super(name, parent);
    }

    // The inherited steps, spelled out for us to watch.
    @Override
    public Class<?> loadClass(String name)
            throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) { // @lock
            Class<?> c = findLoadedClass(name); // @cache
            if (c == null) {
                try {
                    c = getParent().loadClass(name);
                } catch (ClassNotFoundException e) { // @down
                    c = findClass(name);
                }
            }
            return c;
        }
    }

    @Override
    protected Class<?> findClass(String name)
            throws ClassNotFoundException {
        String file = "plugins/" + name.replace('.', '/') + ".class";
        try (InputStream in = new FileInputStream(file)) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name);
        }
    }
}
