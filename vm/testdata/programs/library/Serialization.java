import java.io.*;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.function.Function;

/** Object streams: their bytes, default versions, hooks, records and lambdas. */
public class Serialization {
    static class Base { int constructed = 7; }

    static class Node extends Base implements Serializable {
        static { System.out.println("Node initialized"); }
        Node next = this;
        final double[] weights = {1.5, Double.NaN};
        transient String note = "lost";
        long stamp = -2;
        float ratio = 0.25f;

        private void writeObject(ObjectOutputStream out) throws IOException { out.defaultWriteObject(); out.writeUTF("\0€"); }
        private void readObject(ObjectInputStream in) throws Exception { in.defaultReadObject(); note = in.readUTF().substring(1); }
        @Override public String toString() { return constructed + " " + (next == this) + Arrays.toString(weights) + note + stamp + " " + ratio; }
    }

    public static class External implements Externalizable {
        int value;
        @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeInt(42); }
        @Override public void readExternal(ObjectInput in) throws IOException { value = in.readInt(); }
        Object readResolve() { return "resolved " + value; }
    }

    record Range(int low, String name) implements Serializable { Range { System.out.println("constructing " + name); } }

    static byte[] write(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(object); }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T object) throws Exception {
        byte[] bytes = write(object);
        System.out.println(bytes.length + " bytes, hash " + Arrays.hashCode(bytes));
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> type : List.of(Node.class, External.class, Range.class, int[][].class, Node[].class, Thread.State.class)) {
            System.out.println(ObjectStreamClass.lookup(type));
        }
        Node node = new Node();
        node.constructed = 0;
        for (Object object : List.of(node, new External(), new Range(1, "range"), Thread.State.NEW, new TreeMap<>(Map.of("a", List.of(1L))),
                new BigDecimal("1.50"), LocalDate.of(2024, 2, 29), new java.util.concurrent.ConcurrentHashMap<>(Map.of(1, 'c')), String.class)) {
            System.out.println(copy(object));
        }
        int captured = 5;
        System.out.println(copy((Function<Integer, Integer> & Serializable) n -> n + captured).apply(1));
        System.out.println(copy(Comparator.comparing((Function<String, Integer> & Serializable) String::length)).compare("a", "bb"));
        copy(new IllegalStateException("travels")).printStackTrace(System.out);
        try { write(List.of(new Base())); } catch (NotSerializableException e) { System.out.println(e); }
        ObjectInputStream filtered = new ObjectInputStream(new ByteArrayInputStream(write(node)));
        filtered.setObjectInputFilter(ObjectInputFilter.Config.createFilter("!*"));
        try { filtered.readObject(); } catch (InvalidClassException e) { System.out.println(e); }
    }
}
