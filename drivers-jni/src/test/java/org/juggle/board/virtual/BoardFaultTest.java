package org.juggle.board.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.driver.BoardLayout;
import org.juggle.board.driver.Bus;
import org.juggle.comodule.HardwareFault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoardFaultTest extends EchoBoard {
    /** Fault::kHostDeath in {@code faults.h}. */
    private static final int HOST_DEATH = 8;

    @ParameterizedTest
    @CsvSource({
        "PORT_STALL, 0, stalled",
        "PORT_STALL, 90000, stalled",
        "PORT_DEAF, 0, did not act",
        "PORT_DEAF, 90000, did not act",
        "CRC_ERROR, 40000, CRC",
        "DMA_ERROR, 70000, memory error",
        "LOST_COMPLETION, 0, never came"
    })
    void aFaultInALoadIsNamedAndTheNextLoadWorks(Fault fault, long afterCycles, String cause) throws Exception {
        BoardRegion bystander = start("r1");
        board.inject(fault, null, afterCycles);
        assertThatThrownBy(() -> start("r0")).isInstanceOf(HardwareFault.class).hasMessageContaining(cause);
        assertEchoes(bystander, 500);
        assertEchoes(start("r0"), 500);
    }

    @ParameterizedTest
    @CsvSource({
        "HUNG_CORE, 0, deadline",
        "HUNG_CORE, 700, deadline",
        "DMA_ERROR, 0, memory error",
        "DMA_ERROR, 700, memory error",
        "LOST_COMPLETION, 0, never came"
    })
    void aFaultInATransferIsNamedAndSparesTheOtherRegions(Fault fault, long afterCycles, String cause)
            throws Exception {
        BoardRegion bystander = start("r1");
        BoardRegion region = start("r0");
        board.inject(fault, region, afterCycles);
        if (afterCycles == 0) {
            assertEchoes(bystander, 500);
        }
        assertThatThrownBy(() -> assertEchoes(region, 10_000))
                .isInstanceOf(HardwareFault.class)
                .hasMessageContaining(cause);
        assertEchoes(bystander, 10_000);
        assertEchoes(start("r0"), 10_000);
    }

    @Test
    void aCoreWithWrongAnswersStillGivesItsId() throws Exception {
        BoardRegion region = start("r0");
        board.inject(Fault.WRONG_ANSWERS, region, 0);
        assertThat(region.read(MASK)).isNotZero();
        assertThat(region.identify().orElseThrow().version()).isEqualTo(7);
        assertThat(start("r0").read(MASK)).isZero();
    }

    /**
     * The chip outlives the process: it is left with a DMA running, the port in mid-packet or a bridge half
     * switched.
     */
    @ParameterizedTest
    @ValueSource(longs = {0, 20, 50, 110, 200, 30_000, 65_750, 131_500, 131_700, 131_800, 132_000, 133_000})
    void theNextStartRecoversTheBoardOfAKilledProcess(long cyclesUntilDeath) throws Exception {
        BoardLayout layout = VirtualBoard.layout("virtual");
        Bus chip = powerUp(layout);
        board.close();
        board = new VirtualBoard(layout, chip);
        BoardRegion keyed = start("r1");
        keyed.write(MASK, 0x5EC2E7);
        chip.run(pointer -> Simulator.arm(pointer, HOST_DEATH, Simulator.ANY_SOCKET, cyclesUntilDeath));
        assertThatThrownBy(() -> assertEchoes(start("r0"), 50_000)).isInstanceOf(HardwareFault.class);

        board.clearFaults();
        board = new VirtualBoard(layout, chip);
        assertThatThrownBy(() -> region("r1").read(MASK)).hasMessageContaining("isolated");
        region("r1").connect();
        assertThat(region("r1").read(MASK))
                .as("what the dead process left in a core")
                .isZero();
        assertEchoes(start("r0"), 50_000);
    }
}
