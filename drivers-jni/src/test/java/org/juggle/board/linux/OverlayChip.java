package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.juggle.board.driver.Drivers;

/**
 * A block design as PYNQ's examples have them, made of the simulated static design's first region. Each direction of
 * its DMA has an address of its own. Its bridge and reset are on GPIO lines, and its interrupts go through an AXI
 * interrupt controller.
 */
final class OverlayChip implements StandInKernel.Chip {
    static final long SENDER = 0x4041_0000L;
    static final long RECEIVER = 0x4040_0000L;
    static final long CONTROLLER = 0x4180_0000L;
    static final long GPIO = 0x4121_0000L;
    static final long COUNTER = 0x4122_0000L;
    static final int RESET_BIT = 5;

    private static final long BRIDGE = 0x4003_0000L;
    private static final long DMA = 0x4004_0000L;
    private static final int UNUSED_LINE = 12;
    private static final int HAS_QUEUE = 1 << 2;
    /** The simulator's line for each of the controller's inputs: the DMA's, and the core's. */
    private static final List<Integer> INPUTS = List.of(0, 7);

    int gpioOutputs;
    int gpioInputs = -1;
    /** By how much the counter runs faster than 100 MHz. */
    double pace = 1;

    private final long chip;
    private int latched;
    private int enabled;
    private int master;
    private long nanosAway;

    OverlayChip(long chip) {
        this.chip = chip;
    }

    void decouple(int level) {
        StandInKernel.poke(chip, BRIDGE, level);
        sleep(200);
    }

    void holdInReset(int level) {
        StandInKernel.poke(chip, BRIDGE + 4, level);
        sleep(200);
    }

    private int pending() {
        for (int input = 0; input < INPUTS.size(); input++) {
            latched |= StandInKernel.awaitLine(chip, INPUTS.get(input), 0) ? 1 << input : 0;
        }
        return latched;
    }

    boolean awaitController(long nanos) {
        long end = nanos() + nanos;
        while (master != 3 || (pending() & enabled) == 0) {
            if (nanos() >= end) {
                return false;
            }
            sleep(50_000);
        }
        return true;
    }

    private static long behindDmas(long address) {
        long offset = address & 0xFFFF;
        if (address - offset == SENDER || address - offset == RECEIVER) {
            assertThat(offset >= 0x30).as("a direction that this DMA lacks").isEqualTo(address - offset == RECEIVER);
            return DMA + offset;
        }
        return address;
    }

    @Override
    public int read(long address) {
        if (address == COUNTER) {
            // It is read in a loop, for longer than the simulator should run.
            nanosAway += 1000;
            return (int) (long) (nanos() / 10.0 * pace - 5000);
        }
        if (address == CONTROLLER) {
            return pending();
        }
        // An AXI GPIO reads its outputs as zeros.
        if (address == GPIO || address == GPIO + 4) {
            return address == GPIO ? 0 : gpioInputs;
        }
        int value = (int) Math.max(0, Drivers.peek(chip, behindDmas(address)));
        // AXI DMA has no queue.
        return address == SENDER + 4 ? value & ~HAS_QUEUE : value;
    }

    @Override
    public void write(long address, int value) {
        if (address == GPIO) {
            gpioOutputs = value & ~gpioInputs;
            holdInReset(~gpioOutputs >> RESET_BIT & 1);
        } else if (address == GPIO + 4) {
            gpioInputs = value;
        } else if (address >= CONTROLLER) {
            switch ((int) (address - CONTROLLER)) {
                case 0x08 -> enabled = value;
                case 0x0C -> latched &= ~value;
                case 0x10 -> enabled |= value;
                case 0x14 -> enabled &= ~value;
                case 0x1C -> master = value;
                default -> throw new AssertionError("no register of the controller");
            }
        } else {
            StandInKernel.poke(chip, behindDmas(address), value);
        }
    }

    @Override
    public long nanos() {
        return 10 * Drivers.cycles(chip) + nanosAway;
    }

    @Override
    public void sleep(long nanos) {
        StandInKernel.awaitLine(chip, UNUSED_LINE, nanos / 10);
    }
}
