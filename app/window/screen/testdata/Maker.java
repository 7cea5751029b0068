public class Maker {
    static int[] latest;

    static void make(int length) { latest = new int[length]; }

    static void work(int n) { make(n & 3); }

    public static void main(String[] args) {
        for (int i = 0; i < 50_000; i++) work(i);
    }
}
