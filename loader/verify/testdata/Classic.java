import java.io.*;
import java.util.*;

/** Code to mutate, in the language of Java 1.4, so that old compilers' output can be had too. */
class Classic extends AbstractList implements Cloneable, Shape {
    static final int LIMIT = 100000;
    static final long BIG = 1L << 40;
    static final double HALF = 0.5;
    static final float THIRD = 0.33f;
    static final String GREETING = "h\u00e9llo";
    static long total;
    static Shape last = new Circle(2);

    private volatile int count;
    double weight;
    Object[] items = new Object[4];

    Classic(boolean big) {
        this(big ? 10L : 1L, new Circle(big ? 2 : 1));
    }

    Classic(long size, Shape shape) {
        weight = size * shape.area();
    }

    public Object get(int i) {
        return items[i];
    }

    public int size() {
        return count++ + modCount;
    }

    public double area() {
        return weight += HALF;
    }

    Object copy(Classic other, int[] numbers) throws CloneNotSupportedException {
        other.modCount = numbers.length;
        other.removeRange(0, 1);
        super.clear();
        return numbers == null ? other.clone() : ((int[]) numbers.clone());
    }

    static long arithmetic(int i, long l, float f, double d) {
        for (int k = 0; k < i; k += 3) {
            l = (l << k) ^ (l >>> 2) - BIG % -l;
            if (f > d || l == 7) f = (float) (d / f) * THIRD; else d = -d + (byte) i + (char) l;
        }
        i += 1000;
        return total = l + (long) d + (short) f + LIMIT;
    }

    static int arrays(byte[] b, char[] c, short[] s, boolean[] z, long[] l, float[] f, double[] d) {
        int[][] grid = new int[2][3];
        String[][] names = new String[2][];
        grid[0][1] = b[0] = (byte) (c[1]++ + s[2]--);
        l[0] = l[1]++;
        d[0] += f[0] = 2;
        z = new boolean[] {z[0]};
        names[0][0] = GREETING;
        return grid[1][0] + names.length;
    }

    static int switches(int key) {
        switch (key) {
            case 1: key++;
            case 2: key *= 2; break;
            case 3: return -1;
        }
        switch (key) {
            case -500: return 1;
            case 9: return 2;
            case 70000: return 3;
            default: return 4;
        }
    }

    static Shape joins(int choice, Circle circle, Square square, Circle[] circles, Square[] squares) {
        Figure figure = circle;
        Figure[] figures = circles;
        Object any = circles;
        while (choice-- > 0) {
            figure = choice == 1 ? (Figure) square : null;
            figures = squares;
            any = new long[1][1];
        }
        Serializable serial = figures;
        if (any instanceof Shape && any != serial) return (Shape) any;
        return figure == null ? figures[0] : figure;
    }

    int guarded(Reader in) throws IOException {
        int result = 0;
        try {
            try {
                if ((result = in.read()) < 0) return result;
                synchronized (this) {
                    count += result;
                }
            } catch (EOFException e) {
                throw new IllegalStateException("end " + result);
            } finally {
                long stamp = total++;
                try {
                    in.close();
                } finally {
                    weight = stamp;
                }
            }
        } catch (Throwable t) {
            result = t.hashCode();
        }
        return result;
    }

    static Object loopsAndFinally(Iterator source) {
        while (source.hasNext()) {
            try {
                Object next = source.next();
                if (next == null) continue;
                if (next == last) break;
                return next;
            } finally {
                if (total > 1) continue;
            }
        }
        return null;
    }

    class Inner extends Circle {
        Inner() {
            super(count);
        }

        Object anonymous(final long captured) {
            return new Square() {
                public double area() {
                    return captured + super.area();
                }
            };
        }
    }
}

interface Shape {
    int SIDES = 4;

    double area();
}

abstract class Figure implements Shape {
    native void draw();

    abstract int corners();
}

class Circle extends Figure {
    final float radius;

    Circle(float radius) {
        this.radius = radius;
    }

    int corners() {
        return 0;
    }

    public double area() {
        return Math.PI * radius * radius;
    }
}

class Square extends Figure {
    int corners() {
        return SIDES;
    }

    public double area() {
        return 1;
    }
}
