import java.util.*;

public class Shop {
    interface Priced { long price(); }

    static class Item implements Priced {
        static int made;
        static final String UNIT = "cent";
        static int limit = 99;
        String name;
        byte aisle = 3;
        long cents;
        Item next;

        Item(String name, long cents, Item next) {
            this.name = name;
            this.cents = cents;
            this.next = next;
            made++;
        }

        public long price() { return cents; }
    }

    static class Offer extends Item {
        Offer(Item next) { super("offer", 50, next); }

        @Override
        public long price() { return cents / (made - 4); }
    }

    static long total(Priced item) {
        try {
            return item.price();
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }

    public static void main(String[] args) {
        Item head = new Offer(new Item("tea", 300, new Item("jam", 250, null)));
        List<Integer> counts = new ArrayList<>(List.of(1, 2, 300));
        Map<String, Item> byName = new HashMap<>();
        byName.put("tea", head.next);
        int[] big = new int[1_000_000];
        String copy = new String("tea");
        big[765_432] = (int) head.price();
        new Item("lost", 1, null);
        try {
            total(head);
        } catch (NullPointerException e) {
            return;
        } catch (RuntimeException e) {
            System.out.println("no price");
        }
        System.gc();
        deep(10_000);
    }
}
