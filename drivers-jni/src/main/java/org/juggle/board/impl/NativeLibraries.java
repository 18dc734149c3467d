package org.juggle.board.impl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Loads this bundle's libraries. Each is unpacked under a fresh name and deleted once loaded, so a
 * refreshed bundle can load it again while its old class loader lives, on any framework.
 */
final class NativeLibraries {
    /** The system property that moves the folder that libraries load from, for {@code noexec} mounts. */
    static final String FOLDER_PROPERTY = "juggle.native.dir";

    private static final Set<String> LOADED = new HashSet<>();

    private NativeLibraries() {}

    static synchronized void load(String name) throws BoardException {
        if (LOADED.contains(name)) {
            return;
        }
        byte[] library = read(name);
        Path folder = Path.of(System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir")));
        try {
            Path file = Files.createTempFile(folder, name + "-", ".so");
            try {
                System.load(Files.write(file, library).toAbsolutePath().toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new BoardException("the native library " + name + " cannot load from " + folder + " (" + e + "); set "
                    + FOLDER_PROPERTY + " to a folder that is writable and not mounted noexec");
        }
        LOADED.add(name);
    }

    static byte[] read(String name) throws BoardException {
        String platform = platform();
        try (InputStream library =
                NativeLibraries.class.getResourceAsStream("/native/" + platform + "/" + name + ".so")) {
            if (library == null) {
                throw new BoardException("this build has no native library for " + platform);
            }
            return library.readAllBytes();
        } catch (IOException e) {
            throw new BoardException("the native library " + name + " cannot be read: " + e.getMessage());
        }
    }

    private static String platform() {
        String processor = System.getProperty("os.arch");
        return System.getProperty("os.name").toLowerCase(Locale.ROOT) + "-"
                + (processor.equals("amd64") ? "x86_64" : processor);
    }
}
