import java.net.*;

/** Addresses and URLs work without a network. */
public class Addresses {
    public static void main(String[] args) throws Exception {
        show("loopback", InetAddress::getLoopbackAddress);
        show("localhost", () -> InetAddress.getByName("localhost").isLoopbackAddress());
        show("literal", () -> InetAddress.getByName("127.0.0.2"));
        show("version 6", () -> InetAddress.getByName("::1"));
        show("bad literal", () -> InetAddress.getByName("[1::2::3]"));
        show("bad length", () -> InetAddress.getByAddress(new byte[3]));
        show("socket address", () -> new InetSocketAddress("127.0.0.1", 80));
        show("URL", () -> new URL("http://127.0.0.1/a").hashCode() + " " + new URL("http://localhost/a").equals(new URL("http://LOCALHOST:80/a")));
        show("proxies", () -> ProxySelector.getDefault().select(URI.create("http://localhost/")));
        attempt("unconnected socket", () -> new Socket().close());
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
