package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.framework.Launcher;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;

/** Each kind of core that the import knows passes its check with no Verilog written. */
class KindsOfCoreTest {
    static final String LOOKUP = """
            byte[] out = new byte[s.length];
            for (int i = 0; i < s.length; i++) out[i] = (byte) (s[i] ^ 0x10 << (s[i] & 1) ^ 15);
            return out;""";
    static final String REVERSER = """
            short[] out = new short[input.length];
            for (int i = 0; i < out.length; i++) out[i ^ 6] = (short) (input[i] / (1 + i % 2));
            return out;""";

    private static final String STEPPED = "short[] y = new short[input.length]; for (int i = 0; i < y.length; i++)"
            + " y[i] = (short) (input[i] + (i == 0 ? 0 : input[i - 1]) << 20 >> 20); return y;";

    private static final int ITEMS = 16_384;

    @TempDir
    Path folder;

    private ImportedProject it;

    @BeforeEach
    void openTheProject() {
        it = new ImportedProject(folder);
    }

    /** The share of cycles in which the core got an item, over the longest call that the check has timed. */
    private double rateOf(String sample) throws Exception {
        String table = it.check(sample).succeeded().out();
        return (double) ITEMS
                / Pattern.compile("apply +[\\d,]+ +([\\d,]+)")
                        .matcher(table)
                        .results()
                        .mapToLong(row -> Long.parseLong(row.group(1).replace(",", "")))
                        .max()
                        .orElseThrow();
    }

    /** One project shows all of it, as compiling and synthesizing a core is most of a build. */
    @Test
    void aListedCorePassesStrictlyOnceItHasItsJavaSideAndCallsThatSuit() throws Exception {
        it.importCore("kinds/listed/files.f");
        assertThat(it.juggle("build", "it", "--strict").err()).contains("not written yet", "ItInJava.java:7");
        assertThat(folder.resolve("it/target/it.jar")).doesNotExist();

        it.writeInJava(LOOKUP);
        addMethod("ofOneLength", "s.length == 1234");
        addMethod("withMagic", "s.length > 2 && s[0] == 'J' && s[1] == 'G'");
        Files.writeString(folder.resolve(ImportedProject.SAMPLES), "withMagic([74, 71, 1])");
        assertThat(it.juggle("build", "it", "--strict").succeeded().err())
                .contains("translate_off")
                .containsPattern("of which [3-5]\\d\\d ran in hardware");

        Run withoutSamples = it.check("");
        assertThat(withoutSamples.exit()).isOne();
        assertThat(withoutSamples.out())
                .contains("too few calls reached the core", "withMagic", "samples.txt")
                .doesNotContain("ofOneLength");
    }

    /** It is the same as the drafted one, and its driver takes only some calls. */
    private void addMethod(String name, String condition) throws Exception {
        String head = "byte[] " + name + "(byte[] s)";
        it.edit("ItService.java", "interface ItService {", "interface ItService { " + head + ";");
        it.edit("ItInJava.java", "ItService {", "ItService { public " + head + " { return apply(s); }");
        it.edit("ItHardware.java", "ItService {", """
                ItService {
                @org.juggle.comodule.driver.Requires("%s") @StreamOut(sameLength = false)
                public abstract byte[] %s(@StreamIn byte[] s);""".formatted(condition, name));
    }

    @Test
    void aPipelineWithoutReadyGetsWholeBlocksAndItsToleranceHoldsAtRunTime() throws Exception {
        assertThat(it.importCore("kinds/reverser.v", "--block", 4)).contains("active low", "di_re, di_im");
        it.writeInJava(REVERSER);
        it.buildWith("tolerance 1\napply(random*8)\napply(random*1200)");

        assertThat(it.check("apply(random*8)").out()).contains("disagree");
        assertThat(reverserAfterSomeCalls().keptOut()).isEmpty();
    }

    /** With the checks at run time, which compare each call with Java at first. */
    private ServiceStatus reverserAfterSomeCalls() throws Exception {
        try (Rig rig = new Rig(Launcher::withoutCoModules)) {
            Bundle bundle = rig.context.installBundle(
                    folder.resolve("it/target/it.jar").toUri().toString());
            bundle.start();
            rig.juggler().juggle("it");
            Class<?> type = bundle.loadClass("com.example.it.ItService");
            try (Session<?> session = rig.session(type, "it")) {
                for (int call = 0; call < 3; call++) {
                    type.getMethod("apply", short[].class)
                            .invoke(session.service(), new short[] {1, -3, 2, -5, 3, -7, 4, -9});
                }
            }
            assertThat(rig.status("it").checks()).isPositive();
            return rig.status("it");
        }
    }

    @Tag("long")
    @Test
    void theJavaClassSaysWhenTwoAnswersAgree() throws Exception {
        it.importCore("kinds/reverser.v", "--block", 4);
        it.writeInJava(REVERSER);
        it.edit("ItInJava.java", "implements ItService {", """
                implements ItService, org.juggle.comodule.Agreeing {
                public boolean agree(String method, java.util.List<?> arguments, Object inJava, Object inHardware) {
                    short[] ours = (short[]) inJava, theirs = (short[]) inHardware;
                    return java.util.stream.IntStream.range(0, ours.length)
                            .allMatch(i -> ours[i] == theirs[i] || ours[i] == theirs[i] + 1);
                }""");
        it.juggle("build", "it").succeeded();

        assertThat(reverserAfterSomeCalls().keptOut()).isEmpty();
        assertThat(rateOf("apply(random*" + 2 * ITEMS + ")")).isGreaterThan(0.9);

        it.edit("ItInJava.java", "theirs[i] + 1", "theirs[i] + (ours.length == 8 && ours[0] == 4 ? 0 : 1)");
        it.buildWith("apply(random*16)");
        assertThat(reverserAfterSomeCalls().keptOut()).isPresent();
    }

    @Tag("long")
    @Test
    void aFoldTakesAWordInEachCycle() throws Exception {
        it.importCore("kinds/mixers.v", "--top", "hash", "--parameter", "FACTOR=31", "--fold", "sum_out=sum_in");
        it.writeInJava("for (int word : input) sumIn = 31 * sumIn + word; return sumIn;");
        it.juggle("build", "it").succeeded();

        assertThat(rateOf("apply(random*" + ITEMS + ", random)")).isGreaterThan(0.9);
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "delayed --latency 2 --port key=value|byte[] y = new byte[input.length / 4];"
                        + " for (int i = 0; i < y.length; i++)"
                        + " y[i] = (byte) (input[4 * i] + input[4 * i + 1] + input[4 * i + 2] ^ key); return y;",
                "summer|int sum = 7; for (byte each : input) sum = 3 * sum + (each & 255); return sum;",
                "blocks --port init=init --port update=start --port finish=last --port ready=done --port digest=sum"
                        + "|long sum = 7; for (int i = 2; i < input.length; i += 4)"
                        + " sum = 3 * sum + ((long) input[i + 1] << 32) + "
                        + "Integer.toUnsignedLong(input[i]); return ~sum;",
                "stepped|" + STEPPED,
                "stepped --port ce=enable --latency 3 --port sync=value|" + STEPPED,
                "counter --stream|return java.util.Arrays.stream(input).map(x -> x + 1 + (x & 3)).toArray();",
                "layer|return new short[] {(short) (xV + (xV >> 16)), (short) (xV >> 48)};",
                "layer --stream|short[] y = new short[2 * input.length]; for (int i = 0; i < input.length; i++) {"
                        + " y[2 * i] = (short) (input[i] + (input[i] >> 16));"
                        + " y[2 * i + 1] = (short) (input[i] >> 48); } return y;"
            })
    void itemsGoThroughEachKindOfHandshake(String options, String java) throws Exception {
        it.importCore("kinds/mixers.v", (Object[]) ("--top " + options).split(" "));
        it.writeInJava(java);

        assertThat(it.juggle("build", "it").succeeded().err()).contains("agree");
    }

    @Tag("long")
    @Test
    void aFreeRunningVideoCoreGetsItsArgumentsAndThenAFrame() throws Exception {
        it.importCore("kinds/lines.v");
        it.writeInJava(
                "int[] out = src.clone(); for (int i = 0; i < out.length; i++) out[i] += cols + i / cols; return out;");

        assertThat(it.juggle("build", "it").succeeded().err()).contains("agree");
    }

    @Tag("long")
    @Test
    void aFreeRunningCoreKeepsItsRegistersThroughItsRestart() throws Exception {
        assertThat(it.importCore("free", "--length", "result=src.length / 2"))
                .contains("an input more", "k_0, k_1 are one array");
        assertThat(folder.resolve("it/src/main/verilog/imported/thin.v.original"))
                .hasSameBinaryContentAs(ImportedProject.CORES.resolve("free/thin.v"));
        it.writeInJava("return java.util.stream.IntStream.range(0, src.length / 2)"
                + ".map(i -> src[2 * i + 1] ^ k[0] & 255 ^ (k[1] & 255) << 8).toArray();");
        it.buildWith("apply(random*2, random*2)\napply(random*300, random*2)");
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"classic", "pipelined", "peripheral"})
    void wishboneAndApbSlavesSeeEachAccessOnce(String top) throws Exception {
        it.importCore("kinds/slaves.v", "--top", top);
        it.writeInJava("return 3 * value;");
        it.edit(
                "ItHardware.java",
                "throw new Declined(\"the driver is not written yet\");",
                "region.write(4, value); region.write(0, 2 * value); return region.read(4);");

        assertThat(it.juggle("build", "it").succeeded().err()).contains("agree");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Sum.java|class Sum {}|juggle accelerate",
                "a.f|missing.v|the file list",
                "a.sv|interface b; logic v; endinterface module a(b c, output y); assign y = c.v; "
                        + "endmodule|Write a wrapper",
                "a_stub.v|module a(input x, output y); endmodule|a is a stub"
            })
    void whatIsNoCoreIsRefusedWithARemedy(String file, String text, String remedy) throws Exception {
        Files.writeString(folder.resolve(file), text);

        assertThat(it.juggle("import", file, "it").err()).contains(remedy);
        assertThat(folder.resolve("it")).doesNotExist();
    }
}
