import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** 1,000 loaders with 5,000 classes, under 10,000 frames. */
public class Crowd {
    public static class A { static int a = 1; }
    public static class B { static int b = 2; }
    public static class C { static int c = 3; }
    public static class D { static int d = 4; }
    public static class E { static int e = 5; }

    static class Tenant extends ClassLoader {
        void define(byte[] bytes) throws Exception {
            Class.forName(defineClass(null, bytes, 0, bytes.length).getName(), true, this);
        }
    }

    static final List<Tenant> tenants = new ArrayList<>();

    static void bottom() { System.gc(); }

    static void deep(int n) {
        if (n == 0) bottom();
        else deep(n - 1);
    }

    public static void main(String[] args) throws Exception {
        List<byte[]> files = new ArrayList<>();
        for (char name = 'A'; name <= 'E'; name++) {
            try (InputStream in = Crowd.class.getResourceAsStream("Crowd$" + name + ".class")) {
                files.add(in.readAllBytes());
            }
        }
        for (int i = 0; i < 1000; i++) {
            Tenant tenant = new Tenant();
            tenants.add(tenant);
            for (byte[] file : files) tenant.define(file);
        }
        deep(10_000);
    }
}
