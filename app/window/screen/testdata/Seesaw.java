public class Seesaw {
    static final Object pivot = new Object();

    static int up(int n) {
        return 1 / n + down(n - 1);
    }

    static int down(int n) {
        return 1 + up(n - 1);
    }

    public static void main(String[] args) throws InterruptedException {
        Thread idler = new Thread(() -> {});
        idler.start();
        synchronized (pivot) {
            int height = 40;
            idler.join();
            up(height);
        }
    }
}
