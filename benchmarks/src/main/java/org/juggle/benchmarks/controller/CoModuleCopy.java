package org.juggle.benchmarks.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.osgi.framework.Constants;

/** Copies of a co-module that came with Juggle, under other names. */
public final class CoModuleCopy {
    private CoModuleCopy() {}

    /** The whole bundle of the service {@code original}, with {@code name} as its symbolic name and that service's. */
    public static byte[] of(String original, String name) throws IOException, LaunchException {
        Path jar = Home.fromProperty().bundles("comodules").stream()
                .filter(file -> file.getFileName().toString().startsWith("juggle-" + original + "-"))
                .findFirst()
                .orElseThrow();
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (JarInputStream in = new JarInputStream(Files.newInputStream(jar))) {
            Manifest manifest = in.getManifest();
            manifest.getMainAttributes().putValue(Constants.BUNDLE_SYMBOLICNAME, name);
            try (JarOutputStream out = new JarOutputStream(copy, manifest)) {
                out.setLevel(Deflater.BEST_SPEED);
                for (JarEntry entry = in.getNextJarEntry(); entry != null; entry = in.getNextJarEntry()) {
                    byte[] content = in.readAllBytes();
                    if (entry.getName().endsWith("co-module.xml")) {
                        content = new String(content, UTF_8)
                                .replace("name=\"" + original + "\"", "name=\"" + name + "\"")
                                .getBytes(UTF_8);
                    }
                    out.putNextEntry(new JarEntry(entry.getName()));
                    out.write(content);
                }
            }
        }
        return copy.toByteArray();
    }
}
