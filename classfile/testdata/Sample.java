package p;

import java.lang.annotation.*;
import java.util.*;

@Sample.Mark(7)
public sealed class Sample<T> implements Runnable permits Sample.Child {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE})
    @interface Mark {
        int value() default 1;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Rich {
        Mark[] marks();

        Class<?> type();

        Thread.State state();

        String text();
    }

    static final class Child extends Sample<String> {}

    record Pair(@Mark int left, List<String> right) {}

    static final long BIG = -1L << 40;
    static final double REAL = 1e-5;
    static final float SMALL = 2.5f;
    static final int WHOLE = -100000;
    static final String TEXT = "a\0\u00e9\u4e2d\ud83d\ude00\n";
    final int notStatic = 3;

    @Rich(marks = {@Mark, @Mark(2)}, type = int.class, state = Thread.State.NEW, text = "x")
    @Mark
    @Deprecated
    public void run() {
        new Object() {};
    }

    <R> Runnable work(@Mark final int count, List<R> items) throws java.io.IOException {
        long total = 0;
        try {
            for (int i = 0; i < count; i++) total += i;
        } catch (IllegalStateException e) {
            return null;
        }
        return this::run;
    }

    static int choose(int key) {
        key += 1000;
        switch (key) {
            case 1: case 2: case 3: return new int[2][3].length;
        }
        switch (key) {
            case -5: return new byte[-100].length;
            case 500: return (int) Math.abs(REAL);
        }
        return WHOLE;
    }
}
