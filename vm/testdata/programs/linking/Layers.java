import java.lang.module.*;
import java.util.*;

/** Readability and exports between modules that are defined while the program runs (JVMS 5.3.6). */
public class Layers {
    static ModuleLayer.Controller layer(ClassLoader loader, ModuleDescriptor... descriptors) {
        Map<String, ModuleReference> references = new TreeMap<>();
        for (ModuleDescriptor descriptor : descriptors) {
            references.put(descriptor.name(), new ModuleReference(descriptor, null) {
                @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        }
        ModuleFinder finder = new ModuleFinder() {
            @Override public Optional<ModuleReference> find(String name) { return Optional.ofNullable(references.get(name)); }
            @Override public Set<ModuleReference> findAll() { return new HashSet<>(references.values()); }
        };
        Configuration configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), references.keySet());
        return ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader);
    }

    static ModuleDescriptor.Builder module(String name) { return ModuleDescriptor.newModule(name).packages(Set.of(name)); }

    public static void main(String[] args) throws Exception {
        Scenario.Loader loader = Scenario.run("modules", """
            class lib/A | static m | package static hid | PermittedSubclasses user/Sub | class inner/A | static m | class friend/A | static m
            class far/A | static m | class open/A | static m | class loose/A | static m | class early/A | load early.A
            class user/Sub extends lib/A | class user/Far extends far/A
            class user/T | static lib = invokestatic lib/A.m | static hid = invokestatic lib/A.hid | static inner = invokestatic inner/A.m
            static friend = invokestatic friend/A.m | static far = invokestatic far/A.m | static open = invokestatic open/A.m
            static loose = invokestatic loose/A.m | static cast = make lib/A; checkcast user/T | static sql = make java/sql/SQLException
            class user/U | static inner = invokestatic inner/A.m | static far = invokestatic far/A.m | static loose = invokestatic loose/A.m
            class loose/T | static lib = invokestatic lib/A.m | static friend = invokestatic friend/A.m | static open = invokestatic open/A.m
            """);
        ModuleLayer.Controller controller = layer(loader,
            module("lib").version("1.2").exports("lib").packages(Set.of("inner")).exports("friend", Set.of("user")).build(),
            module("far").exports("far").build(), ModuleDescriptor.newOpenModule("open").packages(Set.of("open")).build(),
            module("user").requires("lib").requires("open").opens("user").build());
        for (String call : "user.T lib,user.T hid,user.T inner,user.T friend,user.T far,user.T open,user.T loose,user.T cast,user.T sql,loose.T lib,loose.T friend,loose.T open".split(",")) call(loader, call);
        Scenario.show("sealed", () -> loader.loadClass("user.Sub"));
        Scenario.show("unread", () -> loader.loadClass("user.Far"));

        Module user = controller.layer().findModule("user").get(), lib = controller.layer().findModule("lib").get();
        controller.addExports(lib, "inner", user).addReads(user, controller.layer().findModule("far").get()).addReads(user, loader.getUnnamedModule());
        System.out.println("== after more reads and exports");
        for (String call : "user.T inner,user.U inner,user.U far,user.U loose".split(",")) call(loader, call);
        Scenario.show("array", () -> loader.loadClass("lib.A").arrayType().getModule() + " " + int[].class.getModule() + " " + void.class.getModule());

        Scenario.show("same name", () -> layer(loader, ModuleDescriptor.newModule("lib").build()));
        Scenario.show("same package", () -> layer(loader, module("other").packages(Set.of("inner")).build()));
        Scenario.show("package in use", () -> layer(loader, module("early").build()));
        Scenario.show("java.*", () -> layer(loader, module("java.mine").build()));
        Scenario.show("java.base", () -> layer(new ClassLoader() { }, ModuleDescriptor.newModule("java.base").build()));
        Scenario.show("platform", () -> (String) (Object) new java.sql.Date(0));
        var brief = new java.lang.ref.WeakReference<>(layer(new ClassLoader() { }, module("brief").build()).layer().findLoader("brief"));
        System.gc();
        System.out.println("a layer's loader is unloaded: " + (brief.get() == null));
    }

    static void call(ClassLoader loader, String call) {
        Scenario.show(call, () -> Scenario.call(loader.loadClass(call.split(" ")[0]), call.split(" ")[1]));
    }
}
