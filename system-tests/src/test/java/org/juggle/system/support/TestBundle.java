package org.juggle.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.Terms;
import org.juggle.fixtures.impl.ChainDriver;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.fixtures.impl.JavaTerms;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.fixtures.impl.TermsDriver;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;

/** Builds a bundle's jar in memory. */
public final class TestBundle {
    public static final String DESCRIPTOR = "OSGI-INF/co-module.xml";
    public static final String REPLAY_KEY = "<state><replay method='loadKey' keep='latest'/></state>";

    public final String name;
    private final Manifest manifest = new Manifest();
    private final Map<String, byte[]> files = new LinkedHashMap<>();

    public TestBundle(String name) {
        this.name = name;
        header("Manifest-Version", "1.0").header("Bundle-ManifestVersion", "2").header("Bundle-SymbolicName", name);
        header(
                "Import-Package",
                "org.juggle.fixtures.api,org.juggle.comodule,org.juggle.comodule.driver,"
                        + "org.juggle.controller,org.juggle.services.math,"
                        + "org.juggle.services.crypto,org.osgi.framework,"
                        + "org.osgi.util.tracker,javax.crypto,javax.crypto.spec");
    }

    /** A co-module of one service, with bitstreams taken from Juggle's own, such as {@code add_r0.bit}. */
    public static TestBundle coModule(
            String name, Class<?> api, Class<?> java, Class<?> driver, String more, String... bitstreams) {
        TestBundle bundle = new TestBundle(name).classes(driver).file(DESCRIPTOR, """
                <co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
                  <accelerated-services>
                    <accelerated-service interface="%s" name="%s">
                      %s
                      <fpga-service>
                        <driver>%s</driver>
                        %s
                      </fpga-service>
                      %s
                    </accelerated-service>
                  </accelerated-services>
                </co-module>
                """.formatted(
                        api.getName(),
                        name,
                        java == null ? "" : "<java-service>" + java.getName() + "</java-service>",
                        driver.getName(),
                        Stream.of(bitstreams)
                                .map(file -> "<bitstream>" + file + "</bitstream>")
                                .collect(joining()),
                        more));
        Stream.of(bitstreams).forEach(file -> bundle.file(file, resource(file)).file(noteThatItForgets(file), ""));
        return java == null ? bundle : bundle.classes(java);
    }

    /** The build leaves one beside each of Juggle's own cores. */
    public static String noteThatItForgets(String bitstream) {
        return "META-INF/juggle/cores/" + bitstream.replaceFirst("_[^_]*$", ".forgets");
    }

    public static TestBundle adder(String name, String... bitstreams) {
        return coModule(name, BiasedAdder.class, ProbedAdder.class, ProbedAdderDriver.class, REPLAY_KEY, bitstreams);
    }

    public static TestBundle hardwareOnlyAdder(String name, String... bitstreams) {
        return coModule(name, BiasedAdder.class, null, ProbedAdderDriver.class, REPLAY_KEY, bitstreams);
    }

    public static TestBundle chain(String name, String... bitstreams) {
        return coModule(
                name,
                ChainCipher.class,
                JavaChain.class,
                ChainDriver.class,
                "<state><export method='exportState'/><import method='importState'/></state>",
                bitstreams);
    }

    /** A repeatable service on the adder's core, which names only some of its setters. */
    public static TestBundle terms() {
        return coModule(
                        "terms",
                        Terms.class,
                        JavaTerms.class,
                        TermsDriver.class,
                        "<state><replay method='setTerm'/><replay method='setBoth'/></state>",
                        "add_r0.bit",
                        "add_r1.bit")
                .repeatable();
    }

    /** One of Juggle's own co-modules, with hardware-only services, as the bundle {@code bare-NAME}. */
    public static TestBundle shippedWithoutJava(String name) throws IOException, LaunchException {
        TestBundle bundle = new TestBundle("bare-" + name);
        String jarName = "juggle-" + name + "-" + System.getProperty("juggle.version") + ".jar";
        Path shipped = Home.fromProperty().folder().resolve("bundles/comodules").resolve(jarName);
        try (JarInputStream jar = new JarInputStream(Files.newInputStream(shipped))) {
            bundle.header(
                    "Import-Package", jar.getManifest().getMainAttributes().getValue("Import-Package"));
            for (JarEntry entry = jar.getNextJarEntry(); entry != null; entry = jar.getNextJarEntry()) {
                bundle.file(entry.getName(), jar.readAllBytes());
            }
        }
        return bundle.file(
                DESCRIPTOR, new String(bundle.files.get(DESCRIPTOR), UTF_8).replaceAll("<java-service>.*", ""));
    }

    public TestBundle repeatable() {
        return editDescriptor(" name=", " repeatable='true' name=");
    }

    /** Spares it the probation, as Juggle's own co-modules are. */
    public TestBundle tested() {
        return header("Juggle-Tested-On", "virtual");
    }

    public static byte[] resource(String path) {
        try (InputStream in = requireNonNull(TestBundle.class.getResourceAsStream("/" + path), path)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds the classes, with their superclasses from the same package. */
    public TestBundle classes(Class<?>... types) {
        for (Class<?> type : types) {
            for (Class<?> next = type;
                    next != null && next.getPackage() == type.getPackage();
                    next = next.getSuperclass()) {
                String path = next.getName().replace('.', '/') + ".class";
                file(path, resource(path));
            }
        }
        return this;
    }

    public TestBundle header(String key, String value) {
        manifest.getMainAttributes().put(new Attributes.Name(key), value);
        return this;
    }

    /** Concierge attaches no fragment that imports a package which its host imports too. */
    public TestBundle asFragmentOf(String host) {
        manifest.getMainAttributes().remove(new Attributes.Name("Import-Package"));
        return header("Fragment-Host", host);
    }

    public TestBundle file(String path, byte[] content) {
        files.put(path, content);
        return this;
    }

    public TestBundle file(String path, String content) {
        return file(path, content.getBytes(UTF_8));
    }

    public TestBundle without(String path) {
        assertThat(files.remove(path)).isNotNull();
        return this;
    }

    public TestBundle move(String from, String to) {
        return file(to, files.remove(from));
    }

    public TestBundle editDescriptor(String text, String replacement) {
        String descriptor = new String(files.get(DESCRIPTOR), UTF_8);
        assertThat(descriptor).contains(text);
        return file(DESCRIPTOR, descriptor.replace(text, replacement));
    }

    public byte[] bytes() {
        ByteArrayOutputStream jar = new ByteArrayOutputStream();
        try (JarOutputStream out = new JarOutputStream(jar, manifest)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putNextEntry(new JarEntry(file.getKey()));
                // In pieces: -Xcheck:jni copies the whole array at each step of the deflater.
                new BufferedInputStream(new ByteArrayInputStream(file.getValue())).transferTo(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return jar.toByteArray();
    }

    public InputStream stream() {
        return new ByteArrayInputStream(bytes());
    }
}
