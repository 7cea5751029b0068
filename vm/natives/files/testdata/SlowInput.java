import java.util.*;

/** Prints from one thread while another waits for input. */
public class SlowInput {
    public static void main(String[] args) throws Exception {
        Thread reader = new Thread(() -> System.out.println("read " + new Scanner(System.in).nextLine()));
        reader.start();
        while (Arrays.stream(reader.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("readBytes"))) {
            Thread.sleep(1);
        }
        System.out.println("main goes on");
    }
}
