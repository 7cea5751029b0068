import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Creating, walking, copying, moving and deleting with java.nio.file.Files. */
public class FilesAndFolders {
    public static void main(String[] args) throws Exception {
        Path root = Path.of("tree.dir"), a = root.resolve("a.txt"), sub = root.resolve("sub"), none = root.resolve("none");
        Files.createDirectories(sub.resolve("deep"));
        Files.write(a, List.of("one", "two"));
        Files.writeString(a, "three\n", StandardOpenOption.APPEND);
        show("lines", () -> Files.readAllLines(a) + " " + Files.size(a));
        show("read missing", () -> Files.readString(none));
        show("read folder", () -> Files.readString(sub));
        show("write folder", () -> Files.writeString(sub, ""));
        show("below a file", () -> Files.readString(a.resolve("x")));
        show("create again", () -> Files.createFile(a));
        show("mkdir again", () -> Files.createDirectory(sub));
        show("mkdirs over a file", () -> Files.createDirectories(a));
        show("list a file", () -> Files.list(a));
        show("list missing", () -> Files.list(none));
        show("long name", () -> Files.size(root.resolve("n".repeat(256))));
        show("tests", () -> Files.exists(a) + " " + Files.notExists(none) + " " + Files.isDirectory(sub) + " " + Files.isRegularFile(sub)
                + " " + Files.isReadable(a) + " " + Files.isWritable(none) + " " + Files.isExecutable(a));

        Path b = sub.resolve("b.txt");
        show("copy", () -> Files.mismatch(a, Files.copy(a, b)));
        show("copy again", () -> Files.copy(a, b));
        show("copy over", () -> Files.copy(a, b, StandardCopyOption.REPLACE_EXISTING));
        show("copy over a full folder", () -> Files.copy(a, sub, StandardCopyOption.REPLACE_EXISTING));
        show("copy folder", () -> Files.copy(sub, root.resolve("empty"), StandardCopyOption.COPY_ATTRIBUTES));
        show("copy to stream", () -> Files.copy(a, System.out));
        show("move", () -> Files.move(b, sub.resolve("c.txt")));
        show("move missing", () -> Files.move(b, none));
        show("move onto", () -> Files.move(sub.resolve("c.txt"), a));
        show("move into itself", () -> Files.move(sub, sub.resolve("deep/inner")));
        show("atomic move", () -> Files.move(sub.resolve("c.txt"), a, StandardCopyOption.ATOMIC_MOVE));

        Path link = Files.createSymbolicLink(root.resolve("link"), Path.of("a.txt"));
        Path dangling = Files.createSymbolicLink(root.resolve("dangling"), Path.of("none"));
        Path loop = Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
        Files.createSymbolicLink(sub.resolve("up"), Path.of(".."));
        show("link", () -> Files.readSymbolicLink(link) + " " + Files.isSameFile(link, a) + " " + link.toRealPath().getFileName());
        show("dangling", () -> Files.exists(dangling) + " " + Files.exists(dangling, LinkOption.NOFOLLOW_LINKS));
        show("real path of dangling", dangling::toRealPath);
        show("loop", () -> Files.size(loop));
        show("not a link", () -> Files.readSymbolicLink(a));
        show("open without following", () -> Files.newInputStream(link, LinkOption.NOFOLLOW_LINKS));
        show("copy link", () -> Files.isSymbolicLink(
                Files.copy(link, root.resolve("link2"), LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES)));
        show("hard link", () -> Files.getAttribute(Files.createLink(root.resolve("hard"), a), "unix:nlink"));
        show("cycle", () -> Files.walk(sub, FileVisitOption.FOLLOW_LINKS).map(Path::toString).filter(p -> p.endsWith("never")).count() > 0,
                UncheckedIOException.class);
        try (DirectoryStream<Path> found = Files.newDirectoryStream(root, "*.txt")) {
            found.forEach(System.out::println);
        }
        Path temporary = Files.createTempFile(Files.createTempDirectory("tree"), null, null);
        Files.newOutputStream(temporary, StandardOpenOption.DELETE_ON_CLOSE).close();
        show("temporary", () -> Files.exists(temporary) + " " + Files.deleteIfExists(temporary.getParent()));

        attempt("delete full", () -> Files.delete(sub));
        attempt("delete missing", () -> Files.delete(none));
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                attempt("delete " + path, () -> Files.delete(path));
            }
        }
    }

    /** For a failure whose message depends on the order of a folder. */
    static void show(String label, Action action, Class<?> expected) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Exception e) {
            System.out.println(label + " threw " + expected.isInstance(e));
        }
    }

    interface Action { Object run() throws Exception; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Exception e) {
            System.out.println(label + " threw " + e);
        }
    }

    interface Step { void run() throws Exception; }

    static void attempt(String label, Step step) {
        show(label, () -> { step.run(); return "done"; });
    }
}
