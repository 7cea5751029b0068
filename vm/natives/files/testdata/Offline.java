import java.net.*;
import java.nio.channels.*;
import java.nio.file.*;

/** Meets the natives that are refused on purpose. It is not meant for HotSpot. */
public class Offline {
    public static void main(String[] args) throws Exception {
        System.out.println(InetAddress.getLocalHost());
        refused(() -> InetAddress.getByName("elsewhere.invalid"));
        refused(SocketChannel::open);
        refused(() -> new ServerSocket().getReuseAddress());
        refused(() -> new DatagramSocket(null));
        refused(Selector::open);
        refused(Pipe::open);
        refused(() -> FileSystems.getDefault().newWatchService());
    }

    static void refused(java.util.concurrent.Callable<Object> action) {
        try {
            System.out.println("allowed: " + action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e);
        }
    }
}
