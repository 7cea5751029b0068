import java.lang.reflect.Field;
import java.util.*;
import sun.misc.*;

/** sun.misc, with which courses look at object layout, memory outside the heap and signals. */
public class RawMemory {
    static class Mixed { byte b; long l; Object o; int i; short s; boolean z; double d; }
    static class Child extends Mixed { char c; String name = "constructed"; }

    static int counter = 5;

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        for (Class<?> type : List.of(Mixed.class, Child.class, String.class, HashMap.class)) {
            Map<Long, String> layout = new TreeMap<>();
            for (Field field : type.getDeclaredFields()) {
                if (!java.lang.reflect.Modifier.isStatic(field.getModifiers())) layout.put(unsafe.objectFieldOffset(field), field.getName());
            }
            System.out.println(type.getName() + " " + layout);
        }
        System.out.println(Unsafe.ARRAY_LONG_BASE_OFFSET + " " + Unsafe.ARRAY_OBJECT_INDEX_SCALE + " " + unsafe.addressSize());
        System.out.println(((Child) unsafe.allocateInstance(Child.class)).name);
        Field field = RawMemory.class.getDeclaredField("counter");
        System.out.println(unsafe.getAndAddInt(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), 2) + " " + counter);

        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 0x80);
        unsafe.putShort(address + 1, (short) 0x1234);
        address = unsafe.reallocateMemory(address, 1 << 20);
        System.out.println(Long.toHexString(unsafe.getLong(address)) + " " + unsafe.getByte(address + 15) + " " + (int) unsafe.getChar(address + 8));
        unsafe.freeMemory(address);
        try { unsafe.allocateMemory(1L << 60); } catch (OutOfMemoryError e) { System.out.println(e); }
        for (Class<?> type : List.of(Number.class, Runnable.class, int.class, int[].class, Class.class)) {
            try { unsafe.allocateInstance(type); } catch (Exception e) { System.out.println(e); }
        }

        var delivered = new java.util.concurrent.SynchronousQueue<String>();
        SignalHandler handler = signal -> { while (!delivered.offer(signal + " on " + Thread.currentThread().getName())) Thread.yield(); };
        for (String name : List.of("USR1", "INT", "WINCH", "KILL", "QUIT", "SEGV", "CHLD", "NONE")) {
            try {
                Signal signal = new Signal(name);
                Signal.handle(signal, handler);
                Signal.raise(signal);
                System.out.println(signal.getNumber() + " " + delivered.take() + " " + (Signal.handle(signal, SignalHandler.SIG_IGN) == handler));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        System.out.println((Signal.handle(new Signal("ALRM"), SignalHandler.SIG_IGN) == SignalHandler.SIG_DFL) + " " + (Signal.handle(new Signal("ALRM"), handler) == SignalHandler.SIG_IGN));
    }
}
