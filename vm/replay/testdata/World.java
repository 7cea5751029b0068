import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Scanner;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Everything that is hard to repeat: clocks, entropy, stdin, files, inflaters, threads, collection and unloading. */
public class World {
    static int count;

    public static class Guest {
        static Object self = new Guest();
    }

    static WeakReference<Class<?>> loadGuest() throws Exception {
        URL home = World.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {home}, null)) {
            return new WeakReference<>(Class.forName("World$Guest", true, loader));
        }
    }

    static int unpack(byte[] data) throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            for (int i = 0; i < 8; i++) out.write(data);
        }
        int sum = 0;
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()), 8)) {
            for (int b; (b = in.read()) >= 0; ) sum += b;
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Scanner input = new Scanner(System.in);
        Path file = Path.of("note.txt");
        Files.writeString(file, input.nextLine() + new Random().nextInt() + System.nanoTime());
        WeakReference<Class<?>> guest = loadGuest();
        Runnable counter = () -> {
            for (int i = 0; i < 3000; i++) {
                count++;
                if (i % 1000 == 0) synchronized (World.class) { Thread.yield(); }
            }
        };
        Thread a = new Thread(counter, "a"), b = new Thread(counter, "b");
        a.start();
        b.start();
        Thread.sleep(2);
        System.gc();
        a.join();
        b.join();
        int sum = unpack(Files.readAllBytes(file));
        Files.delete(file);
        System.out.println(count + " " + sum + " " + input.nextLine() + " " + guest.get());
    }
}
