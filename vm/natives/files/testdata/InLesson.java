import java.nio.file.*;
import java.util.*;

/** Asks about its surroundings, which a lesson hides. */
public class InLesson {
    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile(null, null);
        System.out.println(file.getParent() + " " + Files.getOwner(file));
        System.out.println(file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("student").equals(Files.getOwner(file)));
        System.out.println(Files.getFileStore(file).getTotalSpace() > 0);
        System.out.println(UUID.randomUUID().version());
    }
}
