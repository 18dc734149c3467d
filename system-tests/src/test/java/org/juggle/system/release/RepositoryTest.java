package org.juggle.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The distribution's Maven repository, as an OSGi developer's tools use it. */
class RepositoryTest {
    private static final Path HOME = Path.of(System.getProperty("juggle.home"));
    private static final String VERSION = System.getProperty("juggle.version");

    @TempDir
    Path folder;

    private static Path file(String artifact, String ending) {
        return HOME.resolve(Path.of("repository/org/juggle", artifact, VERSION, artifact + "-" + VERSION + ending));
    }

    @Test
    void itHasEveryBundleAndTheBomNamesEach() throws Exception {
        String bom = Files.readString(file("juggle-bom", ".pom"));
        try (Stream<Path> files = Files.walk(HOME.resolve("bundles"))) {
            assertThat(files.filter(jar -> jar.getFileName().toString().startsWith("juggle-")))
                    .hasSizeGreaterThan(20)
                    .allSatisfy(jar -> {
                        String artifact = jar.getFileName().toString().replace("-" + VERSION + ".jar", "");
                        assertThat(file(artifact, ".jar")).hasSameBinaryContentAs(jar);
                        assertThat(file(artifact, ".pom")).content().contains(">" + artifact + "<");
                        assertThat(bom).contains(">" + artifact + "<");
                    });
        }
    }

    @Test
    void everyCoModuleDeclaresItsServices() throws Exception {
        try (Stream<Path> files = Files.walk(HOME.resolve("bundles"))) {
            for (Path path : files.filter(Files::isRegularFile).toList()) {
                try (JarFile jar = new JarFile(path.toFile())) {
                    String declared =
                            String.valueOf(jar.getManifest().getMainAttributes().getValue("Provide-Capability"));
                    assertThat(declared.contains("juggle.name="))
                            .as(path.toString())
                            .isEqualTo(jar.getEntry(TestBundle.DESCRIPTOR) != null);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "juggle, Juggle",
        "juggle-comodule-api, comodule/driver/Core",
        "juggle-controller-api, controller/Snapshot",
        "juggle-framework, framework/Launcher",
        "juggle-jce, jce/JuggleProvider",
        "juggle-kit, kit/JuggleTest",
        "juggle-services, services/crypto/CipherService"
    })
    void aPublicClassHasItsSourceAndJavadoc(String artifact, String type) throws Exception {
        try (ZipFile sources = new ZipFile(file(artifact, "-sources.jar").toFile());
                ZipFile javadoc = new ZipFile(file(artifact, "-javadoc.jar").toFile())) {
            assertThat(sources.getEntry("org/juggle/" + type + ".java")).isNotNull();
            assertThat(javadoc.getEntry("org/juggle/" + type + ".html")).isNotNull();
        }
        assertThat(HOME.resolve("docs/api/org/juggle/" + type + ".html")).exists();
    }

    @Test
    void fromAConsumerAloneBndResolvesASetThatJuggles() throws Exception {
        // A local repository with the usual one's downloads, and with Juggle's jars from this build alone.
        ProcessBuilder build = new ProcessBuilder("sh", "-ec", """
                cp -R "$CONSUMER"/. .
                mkdir -p local/org
                trap 'rm -r local' EXIT
                for group in "$USUAL"/* "$USUAL"/org/*; do
                    case $group in */org | */org/juggle) ;; *) ln -s "$group" "local/${group#"$USUAL"/}" ;; esac
                done
                cp -R "$SHIPPED" local/org
                mvn -B -q -Dmaven.repo.local=local -Djuggle.version="$VERSION" \
                package bnd-resolver:resolve bnd-export:export
                """).directory(folder.toFile());
        build.environment()
                .putAll(Map.of(
                        "CONSUMER",
                                Path.of("src/test/resources/consumer")
                                        .toAbsolutePath()
                                        .toString(),
                        "USUAL", System.getProperty("localRepository"),
                        "SHIPPED", HOME.resolve("repository/org/juggle").toString(),
                        "VERSION", VERSION,
                        "MAVEN_OPTS", "-XX:TieredStopAtLevel=1"));
        Run.of(build.redirectErrorStream(true), new byte[0]).succeeded();

        assertThat(folder.resolve("app.bndrun"))
                .content()
                .contains(
                        "org.juggle.tdes;",
                        "org.juggle.extender;",
                        "org.juggle.drivers-jni;",
                        "org.juggle.controller-manual;")
                .doesNotContain("org.juggle.aes", "org.juggle.des;", "org.juggle.shell");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder program = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-jar", "target/app.jar");
        // The example of NIST SP 800-67.
        assertThat(Run.of(program.directory(folder.toFile()), new byte[0])
                        .succeeded()
                        .out())
                .contains("a826fd8ce53b855f", "\"side\":\"fpga\",\"count\":1");
    }
}
