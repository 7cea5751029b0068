public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader app = ClassLoader.getSystemClassLoader();
        PluginLoader plugin = new PluginLoader("plugin", app);

        show(plugin.loadClass("shop.Cart"));
        show(plugin.loadClass("shop.Cart"));
        show(plugin.loadClass("shop.Price"));
        try {
            show(plugin.loadClass("shop.Coupon"));
        } catch (ClassNotFoundException e) {
            System.out.println(e);
        }

        show(plugin.loadClass("java.lang.Object"));
        try {
            show(plugin.findClass("java.lang.Object"));
        } catch (SecurityException e) {
            System.out.println(e);
        }

        ClassLoader loner = new PluginLoader("loner", app.getParent());
        Class<?> type = loner.getClass();
        System.out.println("parent: " + name(loner.getParent()));
        System.out.println("superclass: " + type.getSuperclass().getName());
        System.out.println("loaded by: " + name(type.getClassLoader()));
    }

    static void show(Class<?> c) {
        String loader = name(c.getClassLoader());
        System.out.println(c.getName() + " from " + loader);
    }

    static String name(ClassLoader loader) {
        return loader == null ? "bootstrap" : loader.getName();
    }
}
