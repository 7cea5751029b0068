package shop;

// The plugin brings a Price of its own.
public class Price {
    public static final int VERSION = 2;
}
