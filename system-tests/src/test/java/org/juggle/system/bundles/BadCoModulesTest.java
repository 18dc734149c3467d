package org.juggle.system.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.bitstreams.BitHeader;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamWriter;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.ServiceStatus;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.impl.IdentifiedDriver;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadCoModulesTest extends OnFelix {
    private static TestBundle good() {
        return TestBundle.adder("bad", "add_r0.bit");
    }

    /** Only reading all of it shows the damage. */
    private static byte[] withFlippedBit() {
        byte[] file = TestBundle.resource("add_r0.bit");
        file[5000] ^= 4;
        return file;
    }

    static Stream<Arguments> mistakes() {
        String java = ProbedAdder.class.getName() + "<";
        return Stream.of(
                Arguments.of(
                        good().editDescriptor("driver>", "drivr>"),
                        "line 6: <drivr> does not belong here in <fpga-service>; did you mean <driver>?"),
                Arguments.of(
                        good().editDescriptor(java, "crypto.Gone<"), "line 4: there is no class crypto.Gone; check"),
                Arguments.of(
                        good().classes(JavaChain.class).editDescriptor(java, JavaChain.class.getName() + "<"),
                        "line 4: " + JavaChain.class.getName() + " does not implement"),
                Arguments.of(
                        good().editDescriptor(java, ProbedAdderDriver.class.getName() + "<"),
                        "needs a public constructor without arguments"),
                Arguments.of(
                        good().editDescriptor(BiasedAdder.class.getName(), ProbedAdder.class.getName()),
                        "line 3: " + ProbedAdder.class.getName() + " is a class"),
                Arguments.of(
                        good().editDescriptor("loadKey", "loadkey"),
                        "line 9: the service implements no method loadkey"),
                Arguments.of(
                        good().editDescriptor(
                                        "<replay method='loadKey' keep='latest'/>",
                                        "<export method='out'/><import method='in'/>"),
                        "line 9: " + ProbedAdder.class.getName() + " needs a public method out()"),
                Arguments.of(
                        good().editDescriptor(
                                        "</state>",
                                        "</state><call-sizes><call-size method='add' argument='3'/></call-sizes>"),
                        "argument 3 of add"),
                Arguments.of(good().header("Import-Package", "org.juggle.fixtures.api"), "Import-Package"),
                Arguments.of(good().without(TestBundle.DESCRIPTOR), "co-module.xml: the descriptor is missing"),
                Arguments.of(
                        new TestBundle("bad")
                                .header(
                                        "Require-Capability",
                                        "osgi.extender;filter:=\"(osgi.extender=juggle)\";effective:=active"),
                        "the descriptor is missing"),
                Arguments.of(
                        good().header("Co-Module", "OSGI-INF/other.xml"), "other.xml: the Co-Module header names it"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void aMistakeNamesTheBundleAndLineAndHarmsNoOther(TestBundle jar, String message) throws Exception {
        List<String> before =
                juggler.snapshot().services().stream().map(ServiceStatus::name).toList();
        rig.install(jar);
        assertThat(juggler.snapshot().problems())
                .singleElement()
                .asString()
                .startsWith("bundle bad, OSGI-INF/")
                .contains(message);
        assertThat(rig.log).isEqualTo(juggler.snapshot().problems());
        assertThat(juggler.snapshot().services())
                .extracting(ServiceStatus::name)
                .isEqualTo(before);
        rig.bundle("bad").uninstall();
        assertThat(juggler.snapshot().problems()).isEmpty();
    }

    @Test
    void theHeaderNamesDescriptorsAndAMissingBitstreamLeavesJava() throws Exception {
        rig.install(good().move(TestBundle.DESCRIPTOR, "meta/one.xml")
                .header("Co-Module", " /meta/one.xml ")
                .move("add_r0.bit", "hw/add_r0.bit"));
        assertThat(juggler.snapshot().problems())
                .containsExactly("bundle bad, meta/one.xml, line 7: the bundle holds "
                        + "no file add_r0.bit; did you mean hw/add_r0.bit?");
        assertThat(rig.service(BiasedAdder.class, "bad").add(1, 2)).isEqualTo(3);
        assertThatThrownBy(() -> juggler.juggle("bad")).hasMessageContaining("missing");
    }

    static Stream<Arguments> badBitstreams() throws Exception {
        byte[] sound = TestBundle.resource("add_r0.bit");
        BitHeader header = new BitHeader("", "", "", "");
        return Stream.of(
                Arguments.of(withFlippedBit(), "CRC"),
                Arguments.of(Arrays.copyOf(sound, 300_000), "cut short"),
                Arguments.of("no bitstream at all".getBytes(UTF_8), "no sync word"),
                Arguments.of(
                        new BitstreamWriter(0x03727093)
                                .frames(0x1500, new int[101])
                                .finish(header),
                        "another part"),
                Arguments.of(
                        new BitstreamWriter(Bitstream.parse(sound).idcode())
                                .frames(0, new int[101])
                                .finish(header),
                        "another region"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badBitstreams")
    void aBadBitstreamIsRefusedBeforeAnythingIsEvicted(byte[] bitstream, String cause) throws Exception {
        rig.install(good().file("add_r0.bit", bitstream));
        juggler.juggle("mul");
        JuggleException refusal = catchThrowableOfType(JuggleException.class, () -> juggler.juggle("bad", "mul"));
        assertThat(refusal.isRefusal()).isTrue();
        assertThat(refusal).hasMessageContainingAll("add_r0.bit", cause);
        assertThat(rig.status("mul").releases()).isZero();
        assertThat(rig.service(BiasedAdder.class, "bad").add(1, 2)).isEqualTo(3);
    }

    @Test
    void aFilesNameOnlyChoosesWhichBitstreamIsRead() throws Exception {
        rig.install(TestBundle.adder("named", "add_r0.bit", "add_r1.bit", "add_r2.bit")
                .file("add_r1.bit", TestBundle.resource("add_r3.bit"))
                .file("add_r2.bit", withFlippedBit()));
        assertThat(juggler.juggle("named").region()).contains("r0");
        assertThat(rig.log).as("before the damaged file is needed").noneMatch(line -> line.contains("add_r2.bit"));
        assertThat(juggler.juggle(JuggleRequest.of("named").into("r3")).region())
                .contains("r3");
        assertThatThrownBy(() -> juggler.juggle(JuggleRequest.of("named").into("r1")))
                .hasMessageContaining("no usable");
        assertThat(rig.log).anyMatch(line -> line.contains("passing over add_r2.bit"));
        assertThat(juggler.snapshot().problems()).singleElement().asString().contains("named, add_r2.bit", "CRC");
        assertThat(juggler.regionsFor("named")).containsExactly("r0", "r3");
    }

    @Test
    void filesForRegionsThatTheBoardLacksAreReadOnlyIfItsOwnWillNotDo() throws Exception {
        try (Rig single = new Rig(launcher -> launcher.board("virtual-single"))) {
            single.install(
                    TestBundle.adder("sound", "add_r0.bit", "add_r01.bit").file("add_r0.bit", withFlippedBit()));
            single.install(TestBundle.adder("swapped", "add_r0.bit", "add_r01.bit")
                    .file("add_r0.bit", TestBundle.resource("add_r01.bit"))
                    .file("add_r01.bit", TestBundle.resource("add_r0.bit")));

            assertThat(single.juggler().juggle("sound").region()).contains("r01");
            assertThat(single.log).noneMatch(line -> line.contains("add_r0.bit"));
            assertThat(single.juggler().juggle("swapped", "sound").region()).contains("r01");
        }
    }

    @Test
    void aBitstreamPastTheLimitIsRefusedUnread() throws Exception {
        rig.install(good().file("add_r0.bit", new byte[(128 << 20) + 1]));
        assertThatThrownBy(() -> juggler.juggle("bad")).hasMessageContaining("larger than the limit");
    }

    @Test
    void damagedAndForeignBitstreamsArePassedOverWhenAnotherWillDo() throws Exception {
        byte[] foreign =
                new BitstreamWriter(0x03727093).frames(0x1500, new int[101]).finish(new BitHeader("", "", "", ""));
        rig.install(TestBundle.adder("mixed", "add_r0.bit", "add_r1.bit", "add_r2.bit")
                .file("add_r0.bit", foreign)
                .file("add_r1.bit", "damaged"));
        assertThat(juggler.juggle("mixed").region()).contains("r2");
        assertThat(rig.log).singleElement().asString().contains("add_r1.bit");
    }

    @Test
    void theWrongCoreIsCaughtByItsId() throws Exception {
        rig.install(TestBundle.coModule(
                "mixup", BiasedAdder.class, ProbedAdder.class, IdentifiedDriver.class, "", "mul_r0.bit"));
        assertThatThrownBy(() -> juggler.juggle("mixup"))
                .hasMessageContainingAll("identify step", "'ADD ' version 1", "holds 'MUL '");
        assertThat(rig.floor()).isEmpty();
    }
}
