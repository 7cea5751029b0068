import java.io.*;
import java.nio.*;
import java.util.*;

/** Standard input and output by their different names. */
public class StandardStreams {
    public static void main(String[] args) throws Exception {
        FileInputStream raw = new FileInputStream(FileDescriptor.in);
        System.out.println((char) raw.read());
        ByteBuffer some = ByteBuffer.allocate(3);
        raw.getChannel().read(some);
        System.out.println(new String(some.array()).trim());
        try (InputStream named = new FileInputStream("/dev/stdin")) {
            System.out.println((char) named.read());
        }
        Scanner scanner = new Scanner(System.in);
        int sum = 0;
        while (scanner.hasNextInt()) {
            sum += scanner.nextInt();
        }
        System.out.println(sum + " " + scanner.next() + "|" + scanner.nextLine() + "|" + scanner.nextLine());
        show("no more", scanner::nextLine);
        show("end", () -> System.in.read() + " " + System.in.available());
        show("console", System::console);
        show("inherited", System::inheritedChannel);
        try (OutputStream named = new FileOutputStream("/dev/stdout", true)) {
            named.write("by name\n".getBytes());
        }
        new FileOutputStream(FileDescriptor.out).getChannel().write(ByteBuffer.wrap("by channel\n".getBytes()));
        scanner.close();
        show("closed", System.in::read);
        System.out.close();
        System.out.println("lost");
        System.exit(System.out.checkError() ? 3 : 4);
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
