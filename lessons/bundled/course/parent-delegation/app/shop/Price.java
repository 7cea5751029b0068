package shop;

// The application's Price, on the class path.
public class Price {
    public static final int VERSION = 1;
}
