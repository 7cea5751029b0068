public class Ends {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "exit" -> System.exit(7);
            case "throw" -> throw new IllegalStateException("on purpose");
            case "deadlock" -> deadlock();
            case "echo" -> System.in.transferTo(System.err);
            default -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                System.out.println("spinning");
                while (true) {
                }
            }
        }
    }

    static synchronized void deadlock() {
        Object second = new Object();
        Thread other = new Thread(() -> {
            synchronized (second) {
                deadlock();
            }
        });
        other.start();
        while (other.getState() != Thread.State.BLOCKED) {
            Thread.yield();
        }
        synchronized (second) {
        }
    }
}
