import java.util.function.IntUnaryOperator;

// A custom loader, a static initializer, recursion, objects, an exception, a lambda and String.format.
public class Tour {
    static long calls = 0;

    static class Point {
        static final Point ORIGIN = new Point(0, 0, null);
        final int x, y;
        final Point previous;

        Point(int x, int y, Point previous) {
            this.x = x;
            this.y = y;
            this.previous = previous;
        }
    }

    static class Empty extends ClassLoader {
        Empty() {
            super("空的 <loader>", Tour.class.getClassLoader());
        }
    }

    static int factorial(int n) {
        calls++;
        return n < 2 ? 1 : n * factorial(n - 1);
    }

    public static void main(String[] args) {
        int product = factorial(3);
        double half = product / 2.0;
        Point p = new Point(3, 4, Point.ORIGIN);
        int[] pair = {p.x, p.y};
        for (int i = 0; i < pair.length; i++) {
            pair[i] += i;
        }
        try {
            new Empty().loadClass("shop.Missing");
        } catch (ClassNotFoundException e) {
            System.err.println("没有 " + e.getMessage());
        }
        IntUnaryOperator twice = n -> 2 * n;
        System.out.println(String.format("%d %.1f", twice.applyAsInt(product), half));
    }
}
