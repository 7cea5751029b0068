import java.io.*;
import java.nio.channels.FileChannel.MapMode;

/** Stores in a mapped file and ends without forcing it, in the way that the argument names. */
public class MapAndEnd {
    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            file.getChannel().map(MapMode.READ_WRITE, 0, 5).put("saved".getBytes());
        }
        switch (args[0]) {
            case "exit" -> System.exit(0);
            case "halt" -> Runtime.getRuntime().halt(0);
            default -> { }
        }
    }
}
