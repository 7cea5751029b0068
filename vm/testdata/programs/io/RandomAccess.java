import java.io.*;

/** RandomAccessFile seeks, grows and shrinks. */
public class RandomAccess {
    public static void main(String[] args) throws Exception {
        File file = new File("random.bin");
        attempt("missing", () -> new RandomAccessFile(file, "r").close());
        attempt("folder", () -> new RandomAccessFile(".", "r").close());
        try (RandomAccessFile f = new RandomAccessFile(file, "rw")) {
            f.writeInt(42);
            f.writeUTF("text");
            f.seek(100);
            show("seek alone", () -> f.length() + " " + f.getFilePointer() + " " + f.read());
            f.writeDouble(1.5);
            f.seek(0);
            show("values", () -> f.readInt() + " " + f.readUTF() + " " + f.read() + " " + f.length());
            f.seek(50);
            f.setLength(20);
            show("shrunk", () -> f.length() + " " + f.getFilePointer());
            f.setLength(40);
            show("grown", () -> f.length() + " " + f.getFilePointer());
            attempt("negative length", () -> f.setLength(-1));
            attempt("negative seek", () -> f.seek(-1));
            attempt("too much", () -> f.readFully(new byte[100]));
        }
        for (String mode : new String[] {"rws", "rwd", "r"}) {
            RandomAccessFile f = new RandomAccessFile(file, mode);
            attempt(mode + " write", () -> f.writeBytes("line\n"));
            attempt(mode + " setLength", () -> f.setLength(5));
            f.seek(0);
            show(mode + " read", f::readLine);
            f.close();
            show("length closed", f::length);
            show("pointer closed", f::getFilePointer);
            attempt("seek closed", () -> f.seek(0));
            attempt("setLength closed", () -> f.setLength(0));
        }
        show("deleted", file::delete);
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
