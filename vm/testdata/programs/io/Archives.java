import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import java.util.stream.*;
import java.util.zip.*;

/** Jars as streams, files, URLs and file systems; and the JDK's image as one. */
public class Archives {
    public static void main(String[] args) throws Exception {
        Path jar = Path.of("archives.jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", "Nobody");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            out.putNextEntry(new ZipEntry("notes/a.txt"));
            out.write("again and ".repeat(50).getBytes());
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            file.stream().forEach(e -> System.out.println(e + " " + e.getSize() + " " + e.getCompressedSize() + " " + e.getCrc()));
            show("main class", () -> file.getManifest().getMainAttributes().getValue("Main-Class"));
        }
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Files.writeString(zip.getPath("notes/b.txt"), "added");
            try (Stream<Path> all = Files.walk(zip.getPath("/"))) {
                show("zip file system", () -> all.sorted().toList());
            }
        }
        try (ZipInputStream in = new ZipInputStream(new FileInputStream(jar.toFile()))) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                System.out.println(entry + " " + in.readAllBytes().length);
            }
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            show("resource", () -> new String(loader.getResourceAsStream("notes/b.txt").readAllBytes()));
        }
        Path damaged = Files.writeString(Path.of("archives.zip"), "not an archive");
        show("not a zip", () -> new ZipFile(damaged.toFile()));
        show("missing", () -> new ZipFile("archives.none"));
        Files.delete(damaged);
        Files.delete(jar);

        FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
        show("jrt", () -> HexFormat.of().formatHex(Files.readAllBytes(image.getPath("/modules/java.base/java/lang/Object.class")), 0, 4));
        try (Stream<Path> classes = Files.list(image.getPath("/modules/java.base/java/lang/ref"))) {
            show("jrt folder", () -> classes.anyMatch(p -> p.endsWith("WeakReference.class")));
        }
        show("jrt URL", () -> Object.class.getResource("Object.class"));
    }

    interface Action { Object run() throws Exception; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Exception e) {
            System.out.println(label + " threw " + e);
        }
    }
}
