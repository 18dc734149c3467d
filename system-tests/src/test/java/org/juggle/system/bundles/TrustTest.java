package org.juggle.system.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.NoisyAdderDriver;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.framework.FrameworkKind;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.osgi.framework.Bundle;

/** Keys and signatures are made by the JDK's own keytool and jarsigner. */
@ParameterizedClass
@MethodSource("org.juggle.system.support.OnEveryFramework#kinds")
@Tag("everyFramework")
class TrustTest {
    private static final String KEYS = " -keystore keys.p12 -storepass secret ";
    private static final String NAME = "adder";
    private static final Map<String, byte[]> JARS = new HashMap<>();

    @TempDir
    static Path folder;

    @Parameter
    FrameworkKind kind;

    private Rig rig;

    private static void jdk(String command) throws Exception {
        List<String> words = new ArrayList<>(List.of(command.split(" +")));
        words.set(
                0, Path.of(System.getProperty("java.home"), "bin", words.get(0)).toString());
        words.add(1, "-J-XX:TieredStopAtLevel=1");
        Run.of(new ProcessBuilder(words).directory(folder.toFile()), new byte[0])
                .succeeded();
    }

    private static byte[] signed(byte[] jar, String key) throws Exception {
        Files.write(folder.resolve("it.jar"), jar);
        jdk("jarsigner" + KEYS + "it.jar " + key);
        return Files.readAllBytes(folder.resolve("it.jar"));
    }

    private static byte[] edited(Consumer<Map<String, byte[]>> edit) throws Exception {
        Map<String, byte[]> files = new LinkedHashMap<>();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(JARS.get("signed")))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                files.put(entry.getName(), in.readAllBytes());
            }
        }
        edit.accept(files);
        ByteArrayOutputStream jar = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(jar)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        return jar.toByteArray();
    }

    @BeforeAll
    static void sign() throws Exception {
        jdk("keytool -genkeypair -keyalg EC -alias ours -dname CN=ours" + KEYS);
        // The name is the same, and only the key tells them apart.
        jdk("keytool -genkeypair -keyalg EC -alias theirs -dname CN=ours" + KEYS);
        jdk("keytool -exportcert -rfc -alias ours -file ours.pem" + KEYS);
        byte[] plain = TestBundle.coModule(
                        NAME,
                        BiasedAdder.class,
                        ProbedAdder.class,
                        NoisyAdderDriver.class,
                        TestBundle.REPLAY_KEY,
                        "add_r0.bit")
                .file("deep/down/notes.txt", "signed too")
                .file("100% caf\u00E9 + tea.txt", "an odd name")
                .bytes();
        JARS.put("plain", plain);
        TestBundle importer = TestBundle.adder(NAME, "add_r0.bit")
                .header("Import-Package", "org.juggle.fixtures.api,org.juggle.fixtures.impl");
        JARS.put("importer", signed(importer.bytes(), "ours"));
        JARS.put("signed", signed(plain, "ours"));
        JARS.put("foreign", signed(plain, "theirs"));
        JARS.put("extended", edited(files -> files.put("deep/er/extra.txt", new byte[1])));
        JARS.put("countersigned", signed(JARS.get("extended"), "theirs"));
    }

    private void start(String store, String... more) throws Exception {
        rig = new Rig(launcher -> {
            launcher.framework(kind).withoutCoModules();
            launcher.property("juggle.trust.store", folder.resolve(store).toString());
            return more.length == 0 ? launcher : launcher.property(more[0], more[1]);
        });
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    private Bundle install(byte[] jar) throws Exception {
        Bundle bundle = rig.context.installBundle("jar-" + System.nanoTime(), new ByteArrayInputStream(jar));
        bundle.start();
        return bundle;
    }

    private void assertRefused(byte[] jar, String reason) throws Exception {
        AtomicInteger driverCodeRan = new AtomicInteger();
        Probe.inJava = driverCodeRan::incrementAndGet;
        Bundle bundle = install(jar);
        BiasedAdder adder = rig.service(BiasedAdder.class, NAME);
        assertThatThrownBy(() -> rig.juggler().juggle(NAME))
                .isInstanceOfSatisfying(
                        JuggleException.class, e -> assertThat(e.isRefusal()).isTrue())
                .hasMessageContaining(reason);
        assertThat(driverCodeRan).hasValue(0);
        assertThat(adder.add(40, 2)).isEqualTo(42);
        bundle.uninstall();
    }

    private void assertReachesHardware(byte[] jar) throws Exception {
        AtomicInteger driverCodeRan = new AtomicInteger();
        Probe.inJava = driverCodeRan::incrementAndGet;
        install(jar);
        rig.juggler().juggle(NAME);
        assertThat(rig.service(BiasedAdder.class, NAME).add(40, 2)).isEqualTo(42);
        assertThat(rig.calls(NAME, Side.FPGA)).isEqualTo(1);
        assertThat(driverCodeRan).hasValue(1);
    }

    @Test
    void onlyAWhollySignedBundleReachesTheHardware() throws Exception {
        start("ours.pem");
        assertRefused(JARS.get("plain"), "it is not signed; sign it with jarsigner");
        assertRefused(JARS.get("foreign"), "no trusted key has signed it");
        assertRefused(JARS.get("extended"), "deep/er/extra.txt was added");
        assertRefused(JARS.get("countersigned"), "deep/er/extra.txt was added");
        assertRefused(edited(files -> files.put("META-INF/extra", new byte[1])), "META-INF/extra was added");
        assertRefused(edited(files -> files.put("add_r0.bit#2", new byte[1])), "is not trusted");
        assertRefused(edited(files -> files.remove("deep/down/notes.txt")), "notes.txt was removed");
        assertRefused(edited(files -> files.put("add_r0.bit", TestBundle.resource("mul_r0.bit"))), "was changed");
        assertRefused(
                edited(files -> files.compute(
                        "META-INF/MANIFEST.MF",
                        (path, text) -> new String(text, UTF_8)
                                .replaceFirst("\r\n", "\r\nDynamicImport-Package: *\r\n")
                                .getBytes(UTF_8))),
                "was changed");
        assertReachesHardware(JARS.get("signed"));
    }

    @Test
    void anUpdateIsCheckedAnewAndTheBoardIsHidden() throws Exception {
        start("keys.p12", "juggle.trust.password", "secret");
        assertReachesHardware(JARS.get("signed"));
        Bundle bundle = rig.bundle(NAME);
        bundle.update(new ByteArrayInputStream(JARS.get("plain")));
        assertThatThrownBy(() -> rig.juggler().juggle(NAME)).hasMessageContaining("it is not signed");

        String board = "org.juggle.board.Board";
        assertThat(rig.context.getAllServiceReferences(board, null)).hasSize(1);
        assertThat(bundle.getBundleContext().getAllServiceReferences(board, null))
                .isNullOrEmpty();
    }

    @Test
    void anUnsignedFragmentSpoilsItsHost() throws Exception {
        start("ours.pem");
        TestBundle fragment =
                new TestBundle("addition").header("Fragment-Host", NAME).file("more.txt", "text");
        rig.context.installBundle("fragment", fragment.stream());
        assertRefused(JARS.get("signed"), "the bundle addition is not trusted");
    }

    @Test
    void aDriverFromAnUnsignedBundleIsRefused() throws Exception {
        start("ours.pem");
        rig.install(new TestBundle("library")
                .classes(ProbedAdder.class, NoisyAdderDriver.class)
                .header("Export-Package", "org.juggle.fixtures.impl"));
        assertRefused(JARS.get("importer"), "the bundle library is not trusted");
    }

    @Test
    void aStoreThatCannotBeReadTrustsNobody() throws Exception {
        start("later");
        assertRefused(JARS.get("signed"), "no such file");
        Files.writeString(folder.resolve("later"), "no certificate");
        assertRefused(JARS.get("signed"), "neither a key store nor");
        Files.write(folder.resolve("later"), Files.readAllBytes(folder.resolve("keys.p12")));
        assertRefused(JARS.get("signed"), "JUGGLE_TRUST_PASSWORD");
        Files.delete(folder.resolve("later"));
    }
}
