import java.lang.ref.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.*;

/** Weak, soft and phantom references, cleaners, finalizers, and what survives a collection. */
@SuppressWarnings("deprecation")
public class References {
    static final BlockingQueue<String> NEWS = new LinkedBlockingQueue<>();
    static volatile Object revived;

    static class Phoenix implements Cloneable {
        @Override protected void finalize() { revived = this; NEWS.add("finalized on " + Thread.currentThread().getName()); }
        Object twin() throws CloneNotSupportedException { return clone(); }
    }

    static class Sulky {
        Sulky() { throw new IllegalStateException(); }
        @Override protected void finalize() { NEWS.add("finalized though its constructor failed"); throw new Error("ignored"); }
    }

    static void collectAndTell() throws InterruptedException {
        System.gc();
        System.out.println(NEWS.take());
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object strong = new Object();
        int hash = strong.hashCode();
        WeakReference<Object> held = new WeakReference<>(strong, queue), dropped = new WeakReference<>(new Object(), queue);
        SoftReference<Object> soft = new SoftReference<>(new Object());
        WeakReference<Object> viaSoft = new WeakReference<>(soft.get());
        System.gc();
        System.out.println("weak: " + (held.get() == strong) + " " + dropped.get() + " " + (queue.remove() == dropped) + " " + queue.poll());
        System.out.println("soft: " + (soft.get() != null) + " " + (viaSoft.get() != null) + ", hash kept: " + (hash == strong.hashCode()));
        System.out.println("by hand: " + held.enqueue() + " " + held.enqueue() + " " + held.refersTo(null) + " " + (queue.remove() == held) + " " + queue.remove(5));

        Object phoenix = new Phoenix();
        WeakReference<Object> weak = new WeakReference<>(phoenix);
        PhantomReference<Object> phantom = new PhantomReference<>(phoenix, queue);
        System.out.println("phantom: " + phantom.get() + " " + phantom.refersTo(phoenix));
        phoenix = null;
        collectAndTell();
        System.out.println("revived: " + (revived != null) + ", weak " + weak.get() + ", phantom " + queue.poll());
        ((Phoenix) revived).twin();
        collectAndTell();
        do System.gc(); while (queue.remove(10) != phantom);
        System.out.println("finalized only once: " + NEWS.isEmpty());
        try { new Sulky(); } catch (IllegalStateException expected) { }
        System.gc();
        System.runFinalization();
        System.out.println(NEWS.take());

        Cleaner cleaner = Cleaner.create();
        cleaner.register(new Object(), () -> NEWS.add("cleaned on " + Thread.currentThread().getName()));
        collectAndTell();
        Cleaner.Cleanable early = cleaner.register(strong, () -> System.out.println("cleaned once"));
        early.clean();
        early.clean();

        Map<Object, Object> map = new WeakHashMap<>();
        Object selfish = new Object();
        map.put(strong, "kept");
        map.put(selfish, List.of(selfish));
        selfish = null;
        for (int i = 0; i < 100; i++) map.put(new Object(), i);
        while (map.size() > 2) { System.gc(); Thread.sleep(1); }
        System.out.println("weak map: " + map.size() + " " + map.get(strong));

        Object[] ring = {null};
        ring[0] = new Object[] {ring};
        Reference<Object> cycle = new WeakReference<>(ring), pooled = new WeakReference<>(("un" + args.length).intern()), literal = new WeakReference<>("literal");
        ring = null;
        System.gc();
        System.out.println("cycle " + cycle.get() + ", pooled " + pooled.get() + ", " + literal.get());
        String odd = new String(new char[] {0, '\ud800', 'é'});
        System.out.println("interning: " + (odd.intern() == odd) + " " + (odd == "\0\ud800é") + " " + (new String("").intern() == ""));

        ByteBuffer direct = ByteBuffer.allocateDirect(32);
        direct.putLong(0x0102030405060708L).order(ByteOrder.LITTLE_ENDIAN).putDouble(Math.E).order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(new int[] {1, 2, 3});
        byte[] bytes = new byte[32];
        direct.get(0, bytes);
        System.out.println(HexFormat.of().formatHex(bytes) + " " + direct.clear().mismatch(ByteBuffer.wrap(bytes)));
        Reference.reachabilityFence(strong);
    }
}
