package java.lang;

// A home-made Object. It compiles, but will it load?
public class Object {
    public String toString() {
        return "forged";
    }
}
