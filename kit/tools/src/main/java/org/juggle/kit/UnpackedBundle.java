package org.juggle.kit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.osgi.framework.Constants;

/**
 * A co-module before it is packed. Its classes stay on the test's class path, where debuggers and coverage find them.
 */
final class UnpackedBundle {
    private final Path folder;
    private final List<String> files;

    UnpackedBundle(Path folder) throws IOException {
        this.folder = folder;
        try (Stream<Path> tree = Files.walk(folder)) {
            files = tree.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList();
        }
    }

    List<String> packages() {
        return files.stream()
                .filter(file -> file.matches(".+/.+\\.class"))
                .map(file -> file.substring(0, file.lastIndexOf('/')).replace('/', '.'))
                .distinct()
                .toList();
    }

    InputStream jar() throws IOException {
        Manifest manifest = new Manifest();
        Map.of(
                        "Manifest-Version",
                        "1.0",
                        Constants.BUNDLE_MANIFESTVERSION,
                        "2",
                        Constants.BUNDLE_SYMBOLICNAME,
                        "under.test",
                        Constants.DYNAMICIMPORT_PACKAGE,
                        "*")
                .forEach(manifest.getMainAttributes()::putValue);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (String file : files) {
                if (!file.endsWith(".class") && !file.equals(JarFile.MANIFEST_NAME)) {
                    jar.putNextEntry(new JarEntry(file));
                    Files.copy(folder.resolve(file), jar);
                }
            }
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
