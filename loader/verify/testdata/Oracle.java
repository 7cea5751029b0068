import java.io.*;
import java.lang.invoke.MethodHandles;
import java.util.*;

/** Defines and links each class that it is given, in a loader of its own, and reports what HotSpot said. */
public class Oracle {
    static class Loader extends ClassLoader {
        final Map<String, byte[]> files;
        final List<String> asked = new ArrayList<>();

        Loader(Map<String, byte[]> files) {
            super(null);
            this.files = files;
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name.replace('/', '.'), bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String binaryName, boolean resolve) throws ClassNotFoundException {
            String name = binaryName.replace('.', '/');
            asked.add(name);
            return files.containsKey(name) ? define(name, files.get(name)) : super.loadClass(binaryName, resolve);
        }
    }

    public static void main(String[] args) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(args[0])));
        Map<String, byte[]> files = new HashMap<>();
        for (int i = in.readInt(); i > 0; i--) files.put(new String(read(in)), read(in));
        for (int i = in.readInt(); i > 0; i--) {
            Loader loader = new Loader(files);
            String verdict = "";
            try {
                link(loader.define(new String(read(in)), read(in)));
            } catch (LinkageError | SecurityException e) {
                verdict = e.toString();
            }
            write(out, verdict);
            write(out, String.join(" ", loader.asked));
        }
        out.close();
    }

    /** Looking for a field links a class, but runs none of its code. */
    static void link(Class<?> c) {
        try {
            MethodHandles.privateLookupIn(c, MethodHandles.lookup()).findStaticGetter(c, "no such field", int.class);
        } catch (ReflectiveOperationException e) {
            if (!(e.getCause() instanceof NoSuchFieldError)) throw (LinkageError) e.getCause();
        }
    }

    static byte[] read(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    static void write(DataOutputStream out, String text) throws IOException {
        out.write(text.replace('\0', '?').getBytes("UTF-8"));
        out.write(0);
    }
}
