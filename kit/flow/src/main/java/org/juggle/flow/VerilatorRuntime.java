package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.flow.hdl.DesignException;

/** Verilator's library and precompiled headers, which all of a user's projects share. */
final class VerilatorRuntime {
    private static final String HEADERS = "prelude.h.gch";

    private VerilatorRuntime() {}

    /** Gives a project the library that is named, or the one that this user's last project compiled, or a new one. */
    static void provide(BuildFolder folder, @Nullable Path given)
            throws IOException, DesignException, InterruptedException {
        Path shared = given != null && Files.exists(given) ? given : placeInCache(folder);
        Path library = folder.project.resolve(BuildFolder.RUNTIME);
        Path headers = library.resolveSibling(HEADERS);
        Files.deleteIfExists(headers);
        boolean isNew = !Files.exists(shared);
        if (isNew) {
            folder.make("runtime.mk", "--always-make", "-j2");
        } else {
            folder.write(BuildFolder.RUNTIME, Files.readAllBytes(shared));
        }
        try {
            if (isNew) {
                SharedFiles.copyWhole(headers, shared.resolveSibling(HEADERS));
                SharedFiles.copyWhole(library, shared);
                Files.delete(headers);
            }
            // They are too large for each project to have a copy.
            Files.createSymbolicLink(headers, shared.resolveSibling(HEADERS).toAbsolutePath());
        } catch (IOException e) {
            // Without a cache or links, builds only take longer.
        }
    }

    private static Path placeInCache(BuildFolder folder) throws IOException, DesignException, InterruptedException {
        StringBuilder tools = new StringBuilder(folder.run("verilator", "--version"))
                .append(folder.run("g++", "-dumpfullversion"))
                .append(folder.run("g++", "-dumpmachine"));
        for (Path file : BuildFolder.filesIn(folder.project.resolve(BuildFolder.FOLDER.resolve("native")), "")) {
            tools.append(Files.readString(file));
        }
        String caches = Objects.requireNonNullElse(
                System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
        return Path.of(
                        caches,
                        "juggle",
                        "verilator-" + Integer.toHexString(tools.toString().hashCode()))
                .resolve(BuildFolder.RUNTIME.getFileName());
    }
}
