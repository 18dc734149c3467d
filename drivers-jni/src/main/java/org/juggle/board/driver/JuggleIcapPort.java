package org.juggle.board.driver;

import org.juggle.bitstreams.Bitstream;
import org.juggle.comodule.HardwareFault;

/**
 * Juggle's own ICAP controller. The verdict on a load is the device's status register, as nothing says that the port's
 * status pins are driven during writes. Where they are, an error on them counts too: a later section's reset of the
 * CRC would clear it from the register.
 */
public final class JuggleIcapPort implements Port, Readback.Channel {
    private static final int OUTCOME_REGISTER = 0x120;
    private static final int SYNCED = 1;
    private static final int HAS_SYNCED = 1 << 1;
    private static final int HAS_FAILED = 1 << 2;
    private static final int LATENCY_SHIFT = 8;

    /** The cycles from selecting the port to its answer, in Xilinx's model. The others are tried if that fails. */
    private static final int USUAL_LATENCY = 3;

    private static final int LONGEST_LATENCY = 8;

    private final Bus bus;
    private final IcapWriter writer;
    private final long outcomeRegister;
    private int latency = USUAL_LATENCY;
    private int latenciesTried;

    public JuggleIcapPort(Bus bus, BoardLayout.Icap layout) {
        this.bus = bus;
        this.writer = new IcapWriter(bus, layout);
        this.outcomeRegister = layout.base() + OUTCOME_REGISTER;
    }

    @Override
    public synchronized void reset() {
        bus.run(pointer -> Drivers.check(Drivers.beginLoad(writer.port)));
    }

    @Override
    public synchronized void load(Bitstream bitstream) {
        bus.run(pointer -> {
            Drivers.check(Drivers.beginLoad(writer.port));
            latenciesTried = 0;
            setLatency();
            if (outcome() >>> LATENCY_SHIFT != 0) {
                Readback.loadAndCheck(this, bitstream);
            } else {
                loadWithoutReadback(bitstream);
            }
        });
    }

    /** The controller in a static design without a memory port cannot read, and has no latency. */
    private void loadWithoutReadback(Bitstream bitstream) {
        writer.write(bitstream);
        int outcome = outcome();
        if ((outcome & (HAS_SYNCED | SYNCED)) != HAS_SYNCED) {
            throw new HardwareFault("by its status pins, the configuration port did not act on the data; this static "
                    + "design cannot ask the device itself, so build it again, or use type = fpga-manager");
        }
        refuseErrorOnPins(outcome);
    }

    private int outcome() {
        return Drivers.check(Drivers.endLoad(writer.port));
    }

    private static void refuseErrorOnPins(int outcome) {
        if ((outcome & HAS_FAILED) != 0) {
            throw new HardwareFault("the configuration port reported a CRC or IDCODE error");
        }
    }

    private void setLatency() {
        bus.run(pointer -> Drivers.check(Drivers.poke(pointer, outcomeRegister, latency << LATENCY_SHIFT)));
    }

    /** After all have been tried, it is back at the one that it began with. */
    @Override
    public boolean tryOtherTiming() {
        latency = latency % LONGEST_LATENCY + 1;
        setLatency();
        return ++latenciesTried < LONGEST_LATENCY;
    }

    @Override
    public void write(Bitstream bitstream) {
        writer.write(bitstream);
        refuseErrorOnPins(outcome());
    }

    @Override
    public void write(int... words) {
        writer.writeCommands(words);
    }

    @Override
    public int read() {
        return writer.readWord();
    }

    @Override
    public void free() {
        Drivers.free(writer.port);
    }
}
