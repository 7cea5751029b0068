import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.*;

/** A mapped buffer, its file and other buffers of that file all agree. */
public class MappedFiles {
    public static void main(String[] args) throws Exception {
        Path path = Path.of("mapped.bin");
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        FileChannel channel = file.getChannel();
        file.setLength(10_000);
        MappedByteBuffer reader = channel.map(MapMode.READ_ONLY, 0, 10_000);
        MappedByteBuffer inner = channel.map(MapMode.READ_WRITE, 5000, 100);
        inner.put(0, (byte) 1);
        show("another buffer", () -> reader.get(5000));
        file.seek(5000);
        show("the file", file::read);
        file.write(2);
        channel.write(ByteBuffer.wrap(new byte[] {3}), 5002);
        show("written to the file", () -> inner.get(1) + " " + inner.get(2) + " " + reader.get(5001));

        MappedByteBuffer longer = channel.map(MapMode.READ_WRITE, 4000, 200_000);
        show("grown", () -> channel.size() + " " + longer.get(1000) + " " + longer.get(199_999));
        longer.put(1010, (byte) 4);
        inner.put(11, (byte) 5);
        longer.force();
        inner.force(11, 1);
        show("overlapping", () -> inner.get(10) + " " + inner.get(11) + " " + longer.get(1010) + " " + longer.get(1011));
        MappedByteBuffer own = channel.map(MapMode.PRIVATE, 5000, 10);
        own.put(0, (byte) 99).position(1);
        own.force();
        show("private", () -> own.get(0) + " " + own.get() + " " + inner.get(0) + " " + Files.readAllBytes(path)[5000]);
        show("loaded", () -> inner.load().isLoaded());
        show("empty", () -> channel.map(MapMode.READ_WRITE, 0, 0).force().capacity());
        show("read only", () -> reader.put((byte) 1));
        file.close();

        longer.putLong(199_992, 0x0102030405060708L);
        show("after closing", () -> Long.toHexString(ByteBuffer.wrap(Files.readAllBytes(path)).getLong(203_992)));
        longer.put(100_000, (byte) 6);
        Path copy = Files.copy(path, Path.of("mapped.copy"));
        show("copied", () -> Files.readAllBytes(copy)[104_000]);
        try (FileChannel readOnly = FileChannel.open(copy)) {
            show("cannot grow", () -> readOnly.map(MapMode.READ_ONLY, 0, 300_000));
            show("cannot write", () -> readOnly.map(MapMode.READ_WRITE, 0, 1));
        }
        storeAndForget(copy);
        System.gc();
        Thread.sleep(20);
        show("collected", () -> Files.readAllBytes(copy)[0]);
        Files.delete(path);
        Files.delete(copy);
    }

    static void storeAndForget(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.getChannel().map(MapMode.READ_WRITE, 0, 1).put((byte) 7);
        }
    }

    interface Action { Object run() throws Exception; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Exception e) {
            System.out.println(label + " threw " + e);
        }
    }
}
