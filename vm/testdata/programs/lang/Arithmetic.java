import java.util.Arrays;
import java.util.function.*;

/** Every arithmetic, comparing and converting instruction, on the values at which they go wrong. */
public class Arithmetic {
    static final int[] INTS = {0, 1, -1, 2, -7, 31, 32, 33, 63, 64, 127, 128, 255, -129, 32768, 65535, 16777217, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 3, -7, 63, 64, 65, 1L << 31, 1L << 32, (1L << 53) + 1, 0x7fffffbfffffffffL, 0x4000004000000001L, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0, -0.0, 1, -1, 0.1, -2.5, 3, 0x1p31, -0x1p31 - 1, 0x1p63, -0x1p63, 1e39, 1e-46, Float.MIN_VALUE, Float.MAX_VALUE,
        Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static long hash;

    static void mix(LongSupplier result) {
        try {
            hash = hash * 1_000_003 + result.getAsLong();
        } catch (ArithmeticException e) {
            hash = hash * 1_000_003 + e.getMessage().hashCode();
        }
    }

    static void report(String name) {
        System.out.println(name + " " + Long.toHexString(hash));
        hash = 0;
    }

    static void ints(String name, IntBinaryOperator op) {
        for (int a : INTS) for (int b : INTS) mix(() -> op.applyAsInt(a, b));
        report(name);
    }

    static void longs(String name, LongBinaryOperator op) {
        for (long a : LONGS) for (long b : LONGS) mix(() -> op.applyAsLong(a, b));
        report(name);
    }

    static void doubles(String name, DoubleBinaryOperator op) {
        for (double a : DOUBLES) for (double b : DOUBLES) mix(() -> Double.doubleToLongBits(op.applyAsDouble(a, b)));
        report(name);
    }

    static int bits(boolean... flags) { return Arrays.hashCode(flags); }

    public static void main(String[] args) {
        ints("iadd isub imul", (a, b) -> (a + b) ^ (a - b) * 3 ^ a * b);
        ints("idiv", (a, b) -> a / b);
        ints("irem", (a, b) -> a % b);
        ints("ishl", (a, b) -> a << b);
        ints("ishr", (a, b) -> a >> b);
        ints("iushr", (a, b) -> a >>> b);
        ints("logic", (a, b) -> (a & b) * 5 + (a | b) * 3 + (a ^ b) - a);
        ints("constants", (a, b) -> a / -1 + a % -1 + a / 8 + a % 8 + a / Integer.MIN_VALUE + (a << 33) + (a >> -1) + (a >>> 32) + (7 - b) + b * 65537);
        ints("constant zero", (a, b) -> a / 0);
        ints("if_icmp", (a, b) -> bits(a < b, a <= b, a > b, a >= b, a == b, a != b, a < 0, a <= 0, 0 < a, a >= 32768, -129 >= a));
        ints("i2b i2c i2s", (a, b) -> (byte) a * 31 + (char) a * 7 + (short) b);
        ints("i2f i2d i2l", (a, b) -> Float.floatToIntBits(a) + Double.hashCode(a) + Long.hashCode(b));
        ints("iinc", (a, b) -> { a += 127; a -= 129; b += 32767; b -= 32768; a += 40000; return a++ + ++a + b-- - --b; });
        ints("narrow compound", (a, b) -> { byte x = (byte) a; x >>>= 1; char c = (char) a; c -= b; short s = (short) a; s *= 1.5; return x + c + s; });
        longs("ladd lsub lmul lneg", (a, b) -> (a + b) ^ (a - b) * 3 ^ -a * b);
        longs("ldiv", (a, b) -> a / b);
        longs("lrem", (a, b) -> a % b);
        longs("lshl", (a, b) -> a << b);
        longs("lshr", (a, b) -> a >> b);
        longs("lushr", (a, b) -> a >>> b);
        longs("long constants", (a, b) -> a / -1 + a % -1 + a / 8 + a % 8 + (a << 65) + (a >> -1) + (a >>> 64) + (b & -2) + (b | 0xffffffffL) + (b ^ 1L << 40));
        longs("lcmp", (a, b) -> bits(a < b, a <= b, a > b, a >= b, a == b, a != b, a < 0, a == 1L << 32));
        longs("l2i l2f l2d", (a, b) -> (int) a + Float.floatToIntBits(a) + Double.doubleToLongBits(b));
        doubles("dadd", (a, b) -> a + b);
        doubles("dsub dneg", (a, b) -> -a - b);
        doubles("dmul", (a, b) -> a * b);
        doubles("ddiv", (a, b) -> a / b);
        doubles("drem", (a, b) -> a % b);
        doubles("no fused multiply-add", (a, b) -> a * b - 0.30000000000000004);
        doubles("dcmp", (a, b) -> bits(a < b, a <= b, a > b, a >= b, a == b, a != b, !(a < b), !(a >= b)));
        doubles("d2i", (a, b) -> (int) a + (double) (char) a + (byte) b);
        doubles("d2l", (a, b) -> Long.hashCode((long) a));
        doubles("fadd", (a, b) -> (float) a + (float) b);
        doubles("fsub fneg", (a, b) -> -(float) a - (float) b);
        doubles("fmul", (a, b) -> (float) a * (float) b);
        doubles("fdiv", (a, b) -> (float) a / (float) b);
        doubles("frem", (a, b) -> (float) a % (float) b);
        doubles("fcmp", (a, b) -> { float x = (float) a, y = (float) b; return bits(x < y, x <= y, x > y, x >= y, x == y, x != y, !(x > y), !(x <= y)); });
        doubles("f2i f2l", (a, b) -> (int) (float) a + (double) Long.hashCode((long) (float) b));

        doubles("min max", (a, b) -> Double.hashCode(Math.min(a, b)) + 3.0 * Float.hashCode(Math.max((float) a, (float) b)));
        doubles("rounding", (a, b) -> Arrays.hashCode(new double[] {Math.floor(a), Math.ceil(a), Math.rint(a), Math.round(a), Math.abs(a), Math.signum(a), Math.ulp(a)}));
        doubles("pow", Math::pow);
        doubles("hypot atan2", (a, b) -> Double.hashCode(Math.hypot(a, b)) + 3.0 * Double.hashCode(Math.atan2(a, b)));
        doubles("IEEEremainder", Math::IEEEremainder);
        doubles("trigonometry", (a, b) -> Arrays.hashCode(new double[] {Math.sin(a), Math.cos(a), Math.tan(a), Math.asin(a), Math.acos(a), Math.atan(a), Math.tanh(a)}));
        doubles("exponents", (a, b) -> Arrays.hashCode(new double[] {Math.exp(a), Math.log(a), Math.log10(a), Math.sqrt(a), Math.cbrt(a), Math.expm1(a), Math.sinh(a)}));
        ints("exact", Math::multiplyExact);
        longs("floorMod multiplyHigh", (a, b) -> Math.floorMod(a, b) + Math.multiplyHigh(a, b) + Long.divideUnsigned(a, b));
        longs("bits", (a, b) -> Long.numberOfLeadingZeros(a) + 64 * Long.numberOfTrailingZeros(a) + Long.bitCount(b) + Long.reverseBytes(a) + Integer.rotateLeft((int) a, (int) b));
        System.out.println(Math.fma(0.1, 3, -0.3) + " " + 1.0f / 3 + " " + 2e-323 + " " + Double.parseDouble("0x1.8p1") + " " + Double.toHexString(Math.PI));
        System.out.println(Integer.toHexString(Float.floatToRawIntBits(Float.intBitsToFloat(0x7fc12345))));
    }
}
