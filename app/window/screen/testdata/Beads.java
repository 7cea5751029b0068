public class Beads {
    int weight;
    Beads next;

    public static void main(String[] args) {
        Beads head = null;
        for (int i = 0; i < 8; i++) {
            Beads bead = new Beads();
            bead.next = head;
            head = bead;
        }
        head.weight = -1;
    }
}
