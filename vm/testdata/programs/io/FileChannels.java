import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;

/** FileChannel: positions, scatter and gather, transfers, locks and interruption. */
public class FileChannels {
    public static void main(String[] args) throws Exception {
        Path path = Path.of("channels.a"), other = Path.of("channels.b");
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
        show("gather", () -> channel.write(new ByteBuffer[] {text("alpha "), text(""), ByteBuffer.allocateDirect(5).put(text("beta ")).flip(), text("gamma")}));
        show("write at", () -> channel.write(text("B"), 6) + " " + channel.position() + " " + channel.size());
        show("end", () -> channel.read(ByteBuffer.allocate(1)) + " " + channel.read(ByteBuffer.allocate(1), 99) + " " + channel.read(new ByteBuffer[] {ByteBuffer.allocate(1)}));
        ByteBuffer[] parts = {ByteBuffer.allocate(4), ByteBuffer.allocateDirect(3), ByteBuffer.allocate(50)};
        show("scatter", () -> channel.position(2).read(parts) + " " + text(parts[0]) + "|" + text(parts[1]) + "|" + text(parts[2]));
        ByteBuffer part = ByteBuffer.allocate(5);
        show("read at", () -> channel.read(part, 13) + " " + text(part));
        show("truncate", () -> channel.truncate(10).position() + " " + channel.size());
        channel.force(true);

        try (FileChannel target = new RandomAccessFile(other.toFile(), "rw").getChannel()) {
            show("transferTo", () -> channel.transferTo(6, 100, target) + " " + channel.position() + " " + target.position());
            show("transferFrom", () -> target.transferFrom(channel.position(0), 4, 5) + " " + channel.position());
            show("to a stream", () -> channel.transferTo(0, 6, Channels.newChannel(System.out)));
            show("to itself", () -> channel.position(10).transferTo(0, 3, channel) + " " + Files.readString(path));
        }
        try (FileChannel appending = FileChannel.open(other, StandardOpenOption.APPEND)) {
            show("append", () -> channel.transferTo(0, 2, appending) + " " + appending.position() + " " + Files.readString(other));
            show("not readable", () -> appending.read(part.clear()));
        }
        FileLock lock = channel.lock(0, 5, false);
        try (FileChannel second = FileChannel.open(path)) {
            show("overlap", () -> second.tryLock(4, 2, true));
            show("apart", () -> second.tryLock(5, 2, true));
            lock.release();
            show("released", () -> lock.isValid() + " " + second.tryLock(0, 5, true));
        }
        try (FileChannel folder = FileChannel.open(Path.of("."))) {
            show("read a folder", () -> folder.read(part.clear()));
            attempt("force a folder", () -> folder.force(true));
        }
        try (AsynchronousFileChannel later = AsynchronousFileChannel.open(path)) {
            show("asynchronous", () -> later.read(part.clear(), 1).get() + " " + text(part));
        }
        Thread.currentThread().interrupt();
        show("interrupted", () -> channel.read(part.clear()));
        show("closed", () -> Thread.interrupted() + " " + channel.isOpen());
        Files.delete(path);
        Files.delete(other);
    }

    static ByteBuffer text(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    static String text(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.flip().remaining()];
        buffer.get(bytes);
        return new String(bytes);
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
