import java.io.*;
import java.util.*;
import java.util.zip.*;

/** Makes the calls that stdin lists, one a line, and prints what each did. */
public class Oracle {
    static Inflater inflater;
    static Deflater deflater;
    static byte[] data;
    static int at;

    public static void main(String[] args) throws IOException {
        var out = System.out;
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            try {
                out.print(call(new Scanner(line)) + "\n");
            } catch (IllegalArgumentException | InternalError e) {
                out.print("refused\n");
            }
        });
    }

    static String call(Scanner line) {
        switch (line.next()) {
            case "data" -> { data = bytes(line); at = 0; }
            case "inflater" -> inflater = new Inflater(line.nextBoolean());
            case "deflater" -> deflater = new Deflater(line.nextInt(), line.nextBoolean());
            case "inflater-dictionary" -> inflater.setDictionary(bytes(line));
            case "deflater-dictionary" -> deflater.setDictionary(bytes(line));
            case "params" -> { deflater.setLevel(line.nextInt()); deflater.setStrategy(line.nextInt()); }
            case "inflate" -> { return inflate(line.nextInt(), new byte[line.nextInt()]); }
            case "deflate" -> { return deflate(line.nextInt(), new byte[line.nextInt()], line.nextInt()); }
        }
        return "ok";
    }

    static byte[] bytes(Scanner line) {
        return Base64.getDecoder().decode(line.nextLine().trim());
    }

    static String inflate(int size, byte[] out) {
        long read = inflater.getBytesRead(), written = inflater.getBytesWritten();
        inflater.setInput(data, at, size);
        String ending;
        try {
            inflater.inflate(out);
            ending = inflater.finished() + " " + inflater.needsDictionary() + " " + inflater.getAdler();
        } catch (DataFormatException e) {
            ending = e.getMessage();
        }
        return report(inflater.getBytesRead() - read, out, inflater.getBytesWritten() - written) + ending;
    }

    static String deflate(int size, byte[] out, int flush) {
        long read = deflater.getBytesRead();
        deflater.setInput(data, at, size);
        if (flush == 4) deflater.finish();
        int written = deflater.deflate(out, 0, out.length, flush % 4);
        return report(deflater.getBytesRead() - read, out, written) + deflater.finished() + " false " + deflater.getAdler();
    }

    static String report(long read, byte[] out, long written) {
        var crc = new CRC32();
        crc.update(out, 0, (int) written);
        at += read;
        return read + " " + written + " " + crc.getValue() + " ";
    }
}
