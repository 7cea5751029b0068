import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Each method whose name starts with "case" may throw; main prints where, and the message. */
public class Cases {
    static class Node {
        Node next, self = this, naïve;
        Node[] kids = {null, this};
        int[] ints, zeros = new int[1];
        long big;
        int zero;
        double real;

        Node none() { return null; }
        Node me(long a, String b, StringBuilder c, Object[] d, List<?> e, Objects f) { return this; }
        private void secret() {}
    }

    static Node nothing, root = new Node();
    static Node[][] grid = new Node[40000][1];
    static boolean yes = true;
    Node field;

    static Node nil() { return null; }
    static int index() { return 0; }

    void caseThis(Node p, long gap, Node q, int i) { field.zero++; }
    void caseParameter(Node p, long gap, Node q, int i) { q.big = 1; }
    static void caseStaticParameter(Node p, long gap, Node q, int i) { q.real += 1; }
    void caseAssigned(Node p, long gap, Node q, int i) { q = p.next; q.none(); }
    void caseAssignedOnOnePath(Node p, long gap, Node q, int i) { if (!yes) q = p; q.none(); }
    void caseAssignedOnOtherPath(Node p, long gap, Node q, int i) { if (yes) i = 1; else q = p; q.none(); }
    void caseAssignedLater(Node p, long gap, Node q, int i) { while (yes) { q.none(); q = p; } }
    void caseAssignedBeforeCatch(Node p, long gap, Node q, int i) { q = null; try { i /= i; } catch (Exception e) { q.none(); } }
    void caseAssignedBeforeSwitch(Node p, long gap, Node q, int i) { switch (i) { case 1: q = p; break; case 0: q.none(); } }
    void caseIncremented(Node p, long gap, Node q, int i) { i++; i--; p.kids[i].none(); }
    void caseLocal(Node p, long gap, Node q, int i) { { Node a = p; a.zero++; } { Node b = null; b.secret(); } }
    void caseLiteral(Node p, long gap, Node q, int i) { ((Node) null).none(); }
    void caseEither(Node p, long gap, Node q, int i) { (yes ? q : p).none(); }
    void caseThrow(Node p, long gap, Node q, int i) { RuntimeException e = null; throw e; }
    void caseLock(Node p, long gap, Node q, int i) { synchronized (q) { i++; } }
    void caseUnbox(Node p, long gap, Node q, int i) { i = new HashMap<String, Integer>().get(""); }
    void caseString(Node p, long gap, Node q, int i) { String s = null; s.equals(p); }
    void caseObject(Node p, long gap, Node q, int i) { q.hashCode(); }
    void caseInterface(Node p, long gap, Node q, int i) { Supplier<Node> s = null; s.get(); }
    void caseClone(Node p, long gap, Node q, int i) { String[][] a = null; a.clone(); }
    void caseForEach(Node p, long gap, Node q, int i) { for (int k : p.ints) i += k; }
    void caseEnumSwitch(Node p, long gap, Node q, int i) { Thread.State s = null; switch (s) { case NEW: i++; } }
    void caseUnicode(Node p, long gap, Node q, int i) { p.naïve.naïve = p; }
    void caseNested(Node p, long gap, Node q, int i) { p.self.self.self.self.self.self.next.none(); }
    void caseDeepArray(Node p, long gap, Node q, int i) { p.kids[1].kids[1].kids[1].kids[1].kids[0].none(); }
    void caseBigIndexes(Node p, long gap, Node q, int i) { grid[100][0].zero = grid[30000].length; }
    void caseHugeIndex(Node p, long gap, Node q, int i) { grid[39999][0].none(); }
    void caseByHand(Node p, long gap, Node q, int i) { throw new NullPointerException(); }
    void caseBytes(Node p, long gap, Node q, int i) { byte[] a = null; a[0] = 1; }
    void caseBooleans(Node p, long gap, Node q, int i) { boolean[] a = null; yes = a[0]; }
    void caseChars(Node p, long gap, Node q, int i) { char[] a = null; a[0]++; }
    void caseShorts(Node p, long gap, Node q, int i) { short[] a = null; a[0] = 1; }
    void caseLongs(Node p, long gap, Node q, int i) { long[] a = null; a[0] = gap; }
    void caseFloats(Node p, long gap, Node q, int i) { float[] a = null; i = (int) a[0]; }
    void caseDoubles(Node p, long gap, Node q, int i) { double[] a = null; double d = a[0] = 1; }
    // generated cases

    public static void main(String[] args) throws Exception {
        for (Method m : Cases.class.getDeclaredMethods()) {
            try {
                if (m.getName().startsWith("case")) m.invoke(new Cases(), new Node(), 0L, null, 0);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof NullPointerException n) {
                    String line = m.getName() + " " + Objects.toString(n.getMessage(), "") + "\n";
                    System.out.write(line.getBytes("UTF-8"));
                }
            }
        }
        System.out.flush();
    }
}
