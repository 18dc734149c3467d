package org.juggle.framework;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.osgi.framework.Constants;

/**
 * An unpacked distribution, which is only ever read. It has a jar for each framework in {@code
 * frameworks/}, and these folders in {@code bundles/}:
 *
 * <ul>
 *   <li>{@code api}: interfaces, which a program that embeds the framework can share with it
 *   <li>{@code libraries}: what co-modules need
 *   <li>{@code core}: the board and the extender
 *   <li>{@code controllers}: the policies, and {@code config*}: Config Admin, for their settings
 *   <li>{@code log*} and {@code services*}: the Log Service, Declarative Services and Metatype
 *   <li>{@code comodules}: those that come with Juggle, and {@code jce}: the provider
 *   <li>{@code shell} and {@code gogo*}: Juggle's commands, and the shells that run them
 *   <li>{@code dashboard}, and {@code http}: its web server
 *   <li>{@code openssl}: what serves other processes, and {@code standalone}: ciphers and hashes to export
 *   <li>{@code examples}: applications and a controller to learn from
 * </ul>
 */
public record Home(Path folder) {
    public static final String PROPERTY = "juggle.home";

    /** The one that the system property {@value #PROPERTY} names, as {@code bin/juggle} sets it. */
    public static Home fromProperty() throws LaunchException {
        String folder = System.getProperty(PROPERTY);
        if (folder == null) {
            throw new LaunchException(
                    "set the system property " + PROPERTY + " to the folder of Juggle's distribution");
        }
        return new Home(Path.of(folder).toAbsolutePath());
    }

    /** The jars in one folder of {@code bundles/}, by name. */
    public List<Path> bundles(String group) throws IOException {
        return jarsIn(folder.resolve("bundles").resolve(group));
    }

    /** The folder of {@code juggle.so} for this processor. */
    public Path opensslModules() {
        return folder.resolve("openssl/linux-" + System.getProperty("os.arch").replace("amd64", "x86_64"));
    }

    /** By their symbolic names. */
    Map<String, Path> examples() throws IOException {
        Map<String, Path> examples = new TreeMap<>();
        for (Path jar : bundles("examples")) {
            examples.put(header(jar, Constants.BUNDLE_SYMBOLICNAME), jar);
        }
        return examples;
    }

    static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches("[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    /** A header of a jar's manifest, or the empty string. */
    static String header(Path jar, String name) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            return manifest == null
                    ? ""
                    : Objects.requireNonNullElse(manifest.getMainAttributes().getValue(name), "");
        }
    }
}
