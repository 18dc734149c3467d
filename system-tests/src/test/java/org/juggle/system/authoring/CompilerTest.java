package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import javax.tools.ToolProvider;
import org.juggle.Juggle;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From Java to a core, by the commands. The compiler's own tests are in its module. */
class CompilerTest {
    private static final String CODEC =
            Path.of("target/peers/codec/commons-codec.jar").toAbsolutePath().toString();
    private static final String MURMUR = "org.apache.commons.codec.digest.MurmurHash3#";

    @TempDir
    Path temporary;

    @Test
    void theTutorialWorksAndItsBundleServesAnOrdinaryProgram() throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("my work"));
        Manual.follow("tutorial.md", folder);

        try (URLClassLoader program = new URLClassLoader(
                        new URL[] {
                            folder.resolve("scramble/target/scramble.jar")
                                    .toUri()
                                    .toURL()
                        },
                        getClass().getClassLoader());
                Juggle juggle =
                        Juggle.builder().classLoader(program).board("virtual").start()) {
            Class<?> type = program.loadClass("com.example.scramble.ScrambleService");
            Method scramble = type.getMethod("scramble", long[].class);
            long[] values = new Random(1).longs(1001).toArray();
            Object inJava = scramble.invoke(juggle.service(type), values);
            juggle.juggler().juggle("scramble");

            assertThat(scramble.invoke(juggle.service(type), values)).isEqualTo(inJava);
            assertThat(juggle.juggler().status("scramble").checks())
                    .as("calls on probation")
                    .isOne();
        }
    }

    @Test
    void aLibrarysMethodBuildsStrictlyAsItStands() throws Exception {
        Run.juggle(
                        temporary,
                        "accelerate",
                        "--class-path",
                        CODEC,
                        MURMUR + "hash32x86(byte[], int, int, int)",
                        "murmur")
                .succeeded();

        assertThat(Run.juggle(temporary, "build", "--strict", "murmur")
                        .succeeded()
                        .err())
                .contains(
                        "1 cycle for an item of 4 bytes",
                        "MurmurHash3.java:",
                        "forgets everything",
                        "agree on 600 calls",
                        "SPEED-UP");
        assertThat(temporary.resolve("murmur/target/generated-sources/verilog/murmur_kernel0.v"))
                .content()
                .containsPattern("wire \\[31:0] hash_\\d+ = .*// at MurmurHash3.java:\\d+");
    }

    @Test
    void aClassOfALaterJavacIsTaken() throws Exception {
        Path source = Files.writeString(
                temporary.resolve("Mix.java"),
                "class Mix { static final int[] T = {3, 1}; static int mix(int a) { return T[a & 1]; } }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        byte[] file = Files.readAllBytes(temporary.resolve("Mix.class"));
        Files.write(
                temporary.resolve("Mix.class"),
                ByteBuffer.wrap(file).putShort(6, (short) 69).array());

        Run.juggle(temporary, "accelerate", "Mix#mix", "later").succeeded();

        URL[] jar = {temporary.resolve("later/lib/original.jar").toUri().toURL()};
        try (URLClassLoader copy = new URLClassLoader(jar, null)) {
            assertThat(copy.loadClass("com.example.later.original.Mix")
                            .getMethod("mix", int.class)
                            .invoke(null, 2))
                    .isEqualTo(3);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            org.apache.commons.codec.digest.MurmurHash3#hash32; has several methods hash32. Name one of hash32(
            org.apache.commons.codec.digest.MurmurHash3#hash33; has no method hash33
            org.apache.commons.codec.digest.PureJavaCrc32#reset; is not static
            org.example.Absent#run; there is no class org.example.Absent
            MurmurHash3.hash32; names no method
            """)
    void aWrongNameSaysWhatWouldDo(String method, String cause) throws Exception {
        Run.juggle(temporary, "accelerate", "--class-path", CODEC, method, "it").failedInOneLine(1, cause);

        assertThat(temporary).isEmptyDirectory();
    }
}
