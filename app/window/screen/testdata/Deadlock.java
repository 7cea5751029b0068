import java.util.concurrent.CountDownLatch;

public class Deadlock {
    static class Fork {}

    static void eat(Fork first, Fork second, CountDownLatch seated) {
        synchronized (first) {
            seated.countDown();
            try {
                seated.await();
            } catch (InterruptedException e) {
                return;
            }
            synchronized (second) {
                System.out.println("never");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Fork left = new Fork(), right = new Fork();
        CountDownLatch seated = new CountDownLatch(2);
        Thread ann = new Thread(() -> eat(left, right, seated), "Ann");
        new Thread(() -> eat(right, left, seated), "Bob").start();
        ann.start();
        ann.join();
    }
}
