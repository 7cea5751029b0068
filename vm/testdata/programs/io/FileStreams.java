import java.io.*;
import java.util.*;

/** FileInputStream and FileOutputStream, used well and badly. */
public class FileStreams {
    public static void main(String[] args) throws Exception {
        File file = new File("streams.bin"), folder = new File("streams.dir");
        folder.mkdir();
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(0x1ff);
            out.write(new byte[] {1, 2, 3, 4, 5}, 1, 3);
            attempt("sync", () -> out.getFD().sync());
            attempt("null array", () -> out.write(null, 0, 1));
            attempt("past the end", () -> out.write(new byte[2], 1, 2));
            attempt("overflow", () -> out.write(new byte[2], 1, Integer.MAX_VALUE));
            show("read from output", () -> new FileInputStream(out.getFD()).read());
        }
        FileOutputStream appending = new FileOutputStream(file, true);
        appending.write(9);
        show("append position", () -> appending.getChannel().position());
        appending.close();
        attempt("write closed", () -> appending.write(1));
        attempt("write nothing closed", () -> appending.write(new byte[0]));
        attempt("sync closed", () -> appending.getFD().sync());

        FileInputStream in = new FileInputStream(file);
        show("available", in::available);
        show("first", in::read);
        show("skip", () -> in.skip(2));
        show("skip back", () -> in.skip(-1));
        show("skip before the start", () -> in.skip(-10));
        show("rest", () -> Arrays.toString(in.readAllBytes()));
        show("end", () -> in.read() + " " + in.read(new byte[3]) + " " + in.read(new byte[0]));
        show("skip past the end", () -> in.skip(100) + " " + in.available());
        show("negative offset", () -> in.read(new byte[2], -1, 1));
        attempt("write to input", () -> new FileOutputStream(in.getFD()).write(1));
        in.close();
        in.close();
        show("valid", () -> in.getFD().valid());
        show("read closed", in::read);
        show("available closed", in::available);
        show("skip closed", () -> in.skip(1));

        for (String name : List.of("streams.missing", "streams.dir", "streams.bin/below", "", "x".repeat(300), "a\0b")) {
            attempt("open input", () -> new FileInputStream(name).close());
        }
        for (String name : List.of("streams.missing/below", "streams.dir", "streams.bin/below", "")) {
            attempt("open output", () -> new FileOutputStream(name).close());
        }
        try (OutputStream nowhere = new FileOutputStream("/dev/null")) {
            nowhere.write(new byte[10]);
        }
        byte[] large = new byte[300_000];
        new Random(1).nextBytes(large);
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(large);
        }
        try (InputStream again = new FileInputStream(file)) {
            show("large", () -> Arrays.equals(large, again.readNBytes(400_000)));
        }
        show("deleted", () -> file.delete() && folder.delete());
    }

    interface Action { Object run() throws Exception; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Exception e) {
            System.out.println(label + " threw " + e);
        }
    }

    interface Step { void run() throws Exception; }

    static void attempt(String label, Step step) {
        show(label, () -> { step.run(); return "done"; });
    }
}
