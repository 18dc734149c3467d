package org.juggle.kit.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.juggle.framework.Home;

/** Remembers that a bundle has passed its check, for as long as it, its libraries and Juggle stay the same. */
public final class CheckRecord {
    private final Path file;
    private final String digest;

    public CheckRecord(Path bundle, List<Path> libraries, Home home) throws IOException {
        MessageDigest sha;
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every JRE has SHA-256", e);
        }
        // By its entries and without the build's time, as each build packs the jar anew.
        try (ZipFile jar = new ZipFile(bundle.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                byte[] content = jar.getInputStream(entry).readAllBytes();
                if (entry.getName().equals(JarFile.MANIFEST_NAME)) {
                    content = new String(content, UTF_8)
                            .replaceAll("\r\n |\\d{12,}", "")
                            .getBytes(UTF_8);
                }
                sha.update((entry.getName() + " " + content.length + "\n").getBytes(UTF_8));
                sha.update(content);
            }
        }
        try (Stream<Path> juggle = Files.walk(home.folder().resolve("bundles"));
                Stream<Path> tools = Files.list(home.folder().resolve("lib"))) {
            Stream.of(juggle, tools, libraries.stream())
                    .flatMap(files -> files)
                    .sorted()
                    .map(Path::toFile)
                    .forEach(each ->
                            sha.update((each + " " + each.length() + " " + each.lastModified()).getBytes(UTF_8)));
        }
        this.file = bundle.resolveSibling("check.passed");
        this.digest = HexFormat.of().formatHex(sha.digest());
    }

    public boolean hasPassed() throws IOException {
        return Files.exists(file) && Files.readString(file).equals(digest);
    }

    public void notePass() throws IOException {
        Files.writeString(file, digest);
    }
}
