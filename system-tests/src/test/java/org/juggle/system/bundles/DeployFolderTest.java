package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.controller.ServiceStatus;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.fixtures.impl.RevisedDriver;
import org.juggle.fixtures.third.Coin;
import org.juggle.services.math.AddService;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Constants;

class DeployFolderTest extends OnEveryFramework {
    @TempDir
    Path folder;

    private boolean isRegistered(String name) {
        return rig.reference(BiasedAdder.class, name).isPresent();
    }

    private String problems() {
        return String.join("\n", juggler.snapshot().problems());
    }

    private void write(String file, String symbolicName, String service) throws IOException {
        Files.write(
                folder.resolve(file),
                TestBundle.adder(service, "add_r0.bit")
                        .header("Bundle-SymbolicName", symbolicName)
                        .bytes());
    }

    @Test
    void aRefusedCopyIsInstalledOnceTheOriginalHasGone() throws Exception {
        write("b.jar", "twin", "first");
        write("c.jar", "twin", "second");
        rig.framework.deploy(folder);
        assertThat(problems()).isEqualTo("c.jar is not installed while b.jar holds the same bundle, twin 0.0.0");

        Files.delete(folder.resolve("b.jar"));
        Rig.eventually(() -> isRegistered("second") && problems().isEmpty());
        assertThat(isRegistered("first")).isFalse();
    }

    @Test
    void bundlesComeChangeAndGoAfterTheTemporaryFolderHasBeenCleaned() throws Exception {
        String third = Coin.class.getPackageName();
        TestBundle exporter =
                TestBundle.adder("before", "add_r0.bit").classes(Coin.class).header("Export-Package", third);
        Files.write(folder.resolve("changed.jar"), exporter.bytes());
        Files.write(
                folder.resolve("needy.jar"),
                TestBundle.adder("needy", "add_r0.bit")
                        .header("Import-Package", "org.juggle.fixtures.api,org.juggle.comodule," + third)
                        .bytes());
        write("gone.jar", "gone", "gone");
        rig.framework.deploy(folder);
        Path cache =
                Path.of(rig.context.getProperty(Constants.FRAMEWORK_STORAGE)).getParent();
        try (Stream<Path> tree = Files.walk(cache)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }

        write("new.jar", "new", "fresh");
        Files.write(
                folder.resolve("changed.jar"),
                exporter.editDescriptor("before", "after").bytes());
        Files.delete(folder.resolve("gone.jar"));
        Rig.eventually(() -> Stream.of("fresh", "after", "needy").allMatch(this::isRegistered)
                && !isRegistered("gone")
                && problems().isEmpty());
        for (String service : List.of("fresh", "after", "needy")) {
            juggler.juggle(service);
            assertThat(rig.service(BiasedAdder.class, service).add(1, 2)).isEqualTo(3);
            juggler.release(service);
        }
        assertThat(cache.resolve("lock")).exists();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
                .isEqualTo("rwx------");
    }

    @Test
    void eachOverwriteBringsItsCoreAndDriverToHardware() throws Exception {
        rig.framework.deploy(folder);
        List<BiasedAdder> keptAlive = new ArrayList<>();
        for (int revision = 1; revision <= 10; revision++) {
            boolean multiplies = revision % 2 == 0;
            TestBundle jar = TestBundle.coModule(
                            "live",
                            BiasedAdder.class,
                            ProbedAdder.class,
                            RevisedDriver.class,
                            "<service-properties><entry key='revision' value='" + revision
                                    + "' type='Integer'/></service-properties>",
                            "add_r0.bit")
                    .file("add_r0.bit", TestBundle.resource(multiplies ? "mul_r0.bit" : "add_r0.bit"))
                    .file("revision", Integer.toString(1000 * revision));
            Files.write(folder.resolve("live.jar"), jar.bytes());
            Integer wanted = revision;
            Rig.eventually(() -> rig.reference(BiasedAdder.class, "live")
                    .filter(reference -> wanted.equals(reference.getProperty("revision")))
                    .isPresent());
            juggler.juggle("live");
            keptAlive.add(rig.service(BiasedAdder.class, "live"));
            assertThat(keptAlive.get(revision - 1).add(6, 7)).isEqualTo(1000 * revision + (multiplies ? 42 : 13));
        }
        assertThat(keptAlive.get(0).add(6, 7)).as("a stale reference, in Java").isEqualTo(13);
    }

    @Test
    void aFragmentIsAttachedToItsRunningHost() throws Exception {
        rig.install(new TestBundle("host").classes(ProbedAdder.class, ProbedAdderDriver.class));
        TestBundle fragment = TestBundle.adder("late", "add_r0.bit").asFragmentOf("host");
        Files.write(folder.resolve("late.jar"), fragment.bytes());
        rig.framework.deploy(folder);
        Rig.eventually(() -> rig.reference(BiasedAdder.class, "late").isPresent());
    }

    @Test
    void aBundleThatCannotStartIsAProblemUntilItIsMendedOrRemoved() throws Exception {
        Path file = Files.write(
                folder.resolve("live.jar"),
                TestBundle.adder("live", "add_r0.bit").bytes());
        rig.framework.deploy(folder);

        Files.write(
                file,
                TestBundle.adder("live", "add_r0.bit")
                        .header("Import-Package", "no.such.thing")
                        .bytes());
        Rig.eventually(
                () -> problems().contains("live.jar cannot start") && problems().contains("no.such.thing"));
        Files.write(file, TestBundle.adder("live", "add_r0.bit").bytes());
        Rig.eventually(() ->
                problems().isEmpty() && rig.reference(BiasedAdder.class, "live").isPresent());
        Files.write(
                file,
                TestBundle.adder("live", "add_r0.bit")
                        .header("Bundle-Activator", "no.Such")
                        .bytes());
        Rig.eventually(() -> problems().contains("live.jar cannot start"));
        Files.delete(file);
        Rig.eventually(() -> problems().isEmpty());
    }

    @Test
    void aHalfCopiedJarInstallsOnceWholeAndGoesWhenDeleted() throws Exception {
        byte[] jar = TestBundle.adder("slow", "add_r0.bit").bytes();
        Path file = Files.write(folder.resolve("slow.jar"), Arrays.copyOf(jar, jar.length / 2));
        rig.framework.deploy(folder);
        assertThat(rig.log).singleElement().asString().contains("slow.jar is not a whole jar yet");

        Files.write(file, Arrays.copyOfRange(jar, jar.length / 2, jar.length), StandardOpenOption.APPEND);
        Rig.eventually(() -> isRegistered("slow"));
        Files.delete(file);
        Rig.eventually(() -> !isRegistered("slow"));
    }

    @Test
    void aBundleStartsOnceWhatItImportsHasArrived() throws Exception {
        String third = Coin.class.getPackageName();
        Files.write(
                folder.resolve("a.jar"),
                TestBundle.adder("needy", "add_r0.bit")
                        .header("Import-Package", "org.juggle.fixtures.api,org.juggle.comodule," + third)
                        .bytes());
        rig.framework.deploy(folder);
        assertThat(rig.log).anyMatch(line -> line.contains("a.jar cannot start") && line.contains(third));

        Files.write(
                folder.resolve("b.jar"),
                new TestBundle("third")
                        .classes(Coin.class)
                        .header("Export-Package", third)
                        .bytes());
        Rig.eventually(() -> isRegistered("needy"));
    }

    @Test
    void aDeployedCopyStandsInForABundleThatCameWithJuggle() throws Exception {
        Path file = Files.write(
                folder.resolve("mine.jar"),
                TestBundle.adder("mine", "add_r0.bit")
                        .header("Bundle-SymbolicName", "org.juggle.add")
                        .bytes());
        rig.framework.deploy(folder);
        assertThat(juggler.snapshot().services())
                .extracting(ServiceStatus::name)
                .contains("mine")
                .doesNotContain("add");
        Files.delete(file);
        Rig.eventually(() -> rig.reference(AddService.class, "add").isPresent());
    }
}
