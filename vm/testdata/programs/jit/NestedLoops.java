/** Loops that become hot while they run, so that compiled code is entered in the middle of a nest. */
public class NestedLoops {
    static long products(int size) {
        long[][] table = new long[size][size];
        long sum = 0;
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                for (int k = 0; k < size; k++) sum += table[row][k] ^ k;
                table[row][column] = sum % 1000;
            }
        }
        return sum;
    }

    static long labelled(int size) {
        long sum = 0;
        rows:
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                if (column > row) continue rows;
                if (sum < 0) break rows;
                sum += row * column;
            }
        }
        return sum;
    }

    static long locked(int size) {
        int[] cell = {0};
        long sum = 0;
        for (int row = 0; row < size; row++) {
            synchronized (cell) {
                for (int column = 0; column < size; column++) sum += cell[0]++ % 7;
            }
        }
        return Thread.holdsLock(cell) ? -1 : sum;
    }

    public static void main(String[] args) {
        System.out.println(products(70));
        System.out.println(labelled(800));
        System.out.println(locked(550));
    }
}
