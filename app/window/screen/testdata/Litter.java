public class Litter {
    static class Node {
        Node next;
    }

    static class Broken {
        static int value = Integer.parseInt("one");
    }

    public static void main(String[] args) {
        Node head = new Node();
        head.next = new Node();
        head.next.next = new Node();
        head.next.next.next = new Node();
        head.next = null;
        System.gc();
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                Broken.value++;
            } catch (LinkageError e) {
                System.out.println(e);
            }
        }
    }
}
