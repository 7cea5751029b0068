import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.*;

/** Times, permissions, owners and file stores. */
public class FileAttributes {
    public static void main(String[] args) throws Exception {
        Path file = Path.of("attributes.txt"), copy = Path.of("attributes.copy"), none = Path.of("attributes.none");
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.writeString(file, "12345");
        for (String time : new String[] {"1969-07-20T20:17:40Z", "1969-07-20T20:17:40.250Z", "2001-02-03T04:05:06.123456789Z"}) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse(time)));
            show("modified", () -> Files.getLastModifiedTime(file) + " " + file.toFile().lastModified());
        }
        Files.setAttribute(file, "lastAccessTime", FileTime.fromMillis(86_400_000));
        PosixFileAttributes all = Files.readAttributes(file, PosixFileAttributes.class);
        show("all", () -> all.size() + " " + all.lastAccessTime() + " " + all.lastModifiedTime() + " " + all.isOther()
                + " " + PosixFilePermissions.toString(all.permissions()));
        Files.setAttribute(file, "unix:mode", 0640);
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
        show("copied", () -> Files.getLastModifiedTime(copy) + " " + Integer.toOctalString((int) Files.getAttribute(copy, "unix:mode")));
        show("keys differ", () -> !all.fileKey().equals(Files.getAttribute(copy, "fileKey")));
        show("dos", () -> Files.getAttribute(file, "dos:hidden"));
        show("missing", () -> Files.getLastModifiedTime(none));
        show("set missing", () -> Files.setPosixFilePermissions(none, all.permissions()));

        UserPrincipalLookupService accounts = file.getFileSystem().getUserPrincipalLookupService();
        show("owner", () -> all.owner().getName().equals(System.getProperty("user.name")));
        show("owner by name", () -> accounts.lookupPrincipalByName(all.owner().getName()).equals(all.owner()));
        show("group by name", () -> accounts.lookupPrincipalByGroupName(all.group().getName()).equals(all.group()));
        show("root", () -> accounts.lookupPrincipalByName("root").hashCode());
        show("nobody such", () -> accounts.lookupPrincipalByName("no such user"));
        show("set owner", () -> Files.setOwner(file, all.owner()));
        attempt("set group", () -> Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS).setGroup(all.group()));

        FileStore store = Files.getFileStore(file);
        show("store", () -> store + " " + store.type() + " " + store.isReadOnly() + " " + store.getBlockSize() + " " + store.supportsFileAttributeView("posix"));
        show("space", () -> store.getTotalSpace() == file.toFile().getTotalSpace() && store.getUsableSpace() <= store.getTotalSpace());
        show("stores", () -> file.getFileSystem().getFileStores().iterator().hasNext());
        show("store of missing", () -> Files.getFileStore(none));
        show("content type", () -> Files.probeContentType(file));
        Files.delete(file);
        Files.delete(copy);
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
