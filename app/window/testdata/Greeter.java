import java.util.Scanner;

public class Greeter {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int letters = 0;
        System.out.print("Name? ");
        while (in.hasNextLine()) {
            String name = in.nextLine();
            letters += name.length();
            System.out.println("Hello, " + name);
        }
        System.exit(letters);
    }
}
