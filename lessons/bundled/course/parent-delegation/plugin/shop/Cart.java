package shop;

// Only the plugin has a Cart.
public class Cart {
}
