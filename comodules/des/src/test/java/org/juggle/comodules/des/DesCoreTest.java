package org.juggle.comodules.des;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.juggle.testbench.CoreBench;
import org.juggle.testbench.DesEngineBench;
import org.juggle.testbench.NistCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DesCoreTest {
    @ParameterizedTest
    @ValueSource(strings = {"TCBCinvperm", "TCBCpermop", "TCBCsubtab", "TCBCvarkey", "TCBCvartext"})
    void givesNistsAnswersInBothModes(String file) throws Exception {
        try (CoreBench bench = new CoreBench("des_r1.bit")) {
            DesEngineBench engine = new DesEngineBench(bench);
            assertThat(NistCase.read(file + ".rsp"))
                    .allMatch(known -> engine.answers(known, known.bytes("KEYs"), null))
                    .allMatch(known -> engine.answers(known, known.bytes("KEYs"), known.bytes("IV")));
        }
    }

    @Test
    void givesTheCbcExampleOfFips81() throws Exception {
        HexFormat hex = HexFormat.of();
        try (CoreBench bench = new CoreBench("des_r1.bit")) {
            byte[] answer = new DesEngineBench(bench)
                    .setUp(hex.parseHex("0123456789abcdef"), hex.parseHex("1234567890abcdef"), false)
                    .run("Now is the time for all ".getBytes(US_ASCII));
            assertThat(hex.formatHex(answer)).isEqualTo("e5c7cdde872bf27c43e934008c389c0f683788499a7c05f6");
        }
    }
}
