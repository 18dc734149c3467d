package org.juggle;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Hashtable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/**
 * Makes a bundle of each co-module on a class path. It has the descriptors and bitstreams, and no classes: those stay
 * the program's own, so it can call the services with nothing to share.
 */
final class ClassPathCoModules {
    private static final String DESCRIPTOR = "OSGI-INF/co-module.xml";
    /** A build also leaves each descriptor here, under a name that a merged jar keeps. */
    private static final String COPIES = "META-INF/juggle/descriptors/";

    private static final String HEADER = "Co-Module";
    private static final Pattern NEEDED =
            Pattern.compile("(?i)(OSGI-INF|META-INF/juggle|boards)/.*[^/]|.*\\.(bit|bin)");

    private ClassPathCoModules() {}

    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary
    static void install(BundleContext context, ClassLoader classes) throws IOException, BundleException {
        context.registerService(ClassLoader.class, classes, new Hashtable<>(Map.of("juggle.classesOf", "class-path:")));
        Set<String> roots = new LinkedHashSet<>();
        for (URL descriptor : Collections.list(classes.getResources(DESCRIPTOR))) {
            roots.add(rootOf(descriptor, DESCRIPTOR));
        }
        for (URL manifest : Collections.list(classes.getResources(JarFile.MANIFEST_NAME))) {
            if (!"jrt".equals(manifest.getProtocol()) && headersAt(manifest).getValue(HEADER) != null) {
                roots.add(rootOf(manifest, JarFile.MANIFEST_NAME));
            }
        }
        for (String root : roots) {
            context.installBundle("class-path:" + root, new ByteArrayInputStream(bundleOf(root)))
                    .start();
        }
    }

    private static String rootOf(URL file, String name) {
        return file.toString().substring(0, file.toString().length() - name.length());
    }

    private static Attributes headersAt(URL manifest) {
        try (InputStream content = manifest.openStream()) {
            return new Manifest(content).getMainAttributes();
        } catch (IOException absentOrUnreadable) {
            return new Attributes();
        }
    }

    private static byte[] bundleOf(String root) throws IOException {
        Attributes own = headersAt(new URL(root + JarFile.MANIFEST_NAME));
        String named = own.getValue(HEADER);
        Map<String, byte[]> files = new TreeMap<>();
        for (String name : namesIn(new URL(root))) {
            if (NEEDED.matcher(name).matches() || (named != null && name.endsWith(".xml"))) {
                try (InputStream content =
                        new URL(root + new URI(null, null, name, null).toASCIIString()).openStream()) {
                    files.put(name, content.readAllBytes());
                } catch (URISyntaxException e) {
                    throw new IOException(name + " in " + root + " has no URL", e);
                }
            }
        }
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        String fileName = root.replaceFirst("!?/$", "").replaceFirst(".*/", "").replaceAll("[^\\w-]+", "_");
        headers.putValue(
                Constants.BUNDLE_SYMBOLICNAME,
                Objects.requireNonNullElse(
                        own.getValue(Constants.BUNDLE_SYMBOLICNAME), fileName + Integer.toHexString(root.hashCode())));
        Stream.of(Constants.BUNDLE_VERSION, "Juggle-Tested-On")
                .filter(name -> own.getValue(name) != null)
                .forEach(name -> headers.putValue(name, own.getValue(name)));
        headers.putValue(HEADER, descriptorsAmong(files, named));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                jar.putNextEntry(new JarEntry(file.getKey()));
                jar.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** A copy counts only where merging has dropped its original. */
    private static String descriptorsAmong(Map<String, byte[]> files, @Nullable String named) {
        if (named != null) {
            return named;
        }
        Stream<String> copies = files.keySet().stream()
                .filter(name -> name.startsWith(COPIES) && !Arrays.equals(files.get(name), files.get(DESCRIPTOR)));
        return Stream.concat(Stream.of(DESCRIPTOR), copies).collect(joining(","));
    }

    private static List<String> namesIn(URL root) throws IOException {
        if (root.openConnection() instanceof JarURLConnection jar) {
            String folder = Objects.requireNonNullElse(jar.getEntryName(), "");
            return jar.getJarFile().stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(folder))
                    .map(name -> name.substring(folder.length()))
                    .toList();
        } else if (!root.getProtocol().equals("file")) {
            throw new IOException("the files of " + root + " cannot be listed");
        }
        Path folder = Path.of(URI.create(root.toString()));
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
        }
    }
}
