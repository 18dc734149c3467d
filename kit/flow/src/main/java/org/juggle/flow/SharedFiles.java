package org.juggle.flow;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files that another build may be reading while this one replaces them. */
public final class SharedFiles {
    private SharedFiles() {}

    /** The copy has the user's usual permissions, also where the original is read-only. */
    public static void copyWhole(Path file, Path place) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(place.getParent()), "juggle-", "");
        try (InputStream content = Files.newInputStream(file)) {
            Files.copy(content, draft, REPLACE_EXISTING);
            Files.move(draft, place, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
