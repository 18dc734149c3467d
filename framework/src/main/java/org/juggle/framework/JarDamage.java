package org.juggle.framework;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds out why a file is not a sound jar. A framework would notice a damaged entry only when it is used. */
final class JarDamage {
    private static final byte[] SIGNATURE = {'P', 'K'};

    private JarDamage() {}

    /** The words that follow the file's name. */
    static Optional<String> of(Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!isSound(jar, entry)) {
                    return Optional.of("is damaged in " + entry.getName() + "; copy it again");
                }
            }
            return Optional.empty();
        } catch (ZipException | EOFException e) {
            return Optional.of(whyNoArchive(file));
        }
    }

    private static boolean isSound(ZipFile jar, ZipEntry entry) throws IOException {
        try (CheckedInputStream content = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
            content.transferTo(OutputStream.nullOutputStream());
            return content.getChecksum().getValue() == entry.getCrc();
        } catch (ZipException | EOFException e) {
            return false;
        }
    }

    private static String whyNoArchive(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            byte[] start = content.readNBytes(SIGNATURE.length);
            if (start.length == 0) {
                return "is not a whole jar yet: it is empty";
            }
            return Arrays.equals(start, Arrays.copyOf(SIGNATURE, start.length))
                    ? "is not a whole jar yet: it is cut short after " + Files.size(file) + " bytes"
                    : "is no jar: it does not begin as a zip archive does";
        }
    }
}
