package org.juggle.examples.sink;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;

/** Drives {@code sink_core.v}. It is written by hand, because the key's register is a queue. */
@Core(value = "sink", id = "SINK")
@CoreId("SINK")
@Undoable
public final class SinkDriver implements Sink, SelfTest {
    @Register
    static final int BUSY = 0x20;

    @Register
    static final int WORDS = 0x24;

    @Register(words = 2)
    static final int CHECKSUM = 0x28;

    // As rtl/aes/aes_engine.v has them.
    private static final int MODE = 0x00;
    private static final int SETUP = 0x04;
    private static final int KEY = 0x08;
    private static final int CHAIN = 0x10;

    private final Region region;

    public SinkDriver(Region region) {
        this.region = region;
    }

    @Override
    public Receipt absorb(Mode mode, byte[] key, Receipt before, ByteBuffer data) {
        if (!SinkInJava.isValid(key, data) || !data.hasRemaining()) {
            throw new Declined("the core takes only whole blocks, and a key of AES");
        }
        Progress progress = new Progress(mode, key, before);
        progress.restore();
        region.stream(data, ByteBuffer.allocate(0), progress);
        progress.save();
        return progress.receipt;
    }

    /** The first block of NIST SP 800-38A's example for CTR, whose ciphertext is 874d6191b620e326 1bef6864990db6ce. */
    @Override
    public void selfTest() {
        Receipt receipt = absorb(
                Mode.CTR,
                HexFormat.of().parseHex("2b7e151628aed2a6abf7158809cf4f3c"),
                new Receipt(0, 0, 0xf0f1f2f3f4f5f6f7L, 0xf8f9fafbfcfdfeffL),
                ByteBuffer.wrap(HexFormat.of().parseHex("6bc1bee22e409f96e93d7e117393172a")));
        long checksum =
                Long.rotateLeft(Long.reverseBytes(0x874d6191b620e326L), 1) + Long.reverseBytes(0x1bef6864990db6ceL);
        if (!receipt.equals(new Receipt(SinkInJava.BLOCK, checksum, 0xf0f1f2f3f4f5f6f7L, 0xf8f9fafbfcfdff00L))) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    /** A receipt is all the state that the core has, beside its key. */
    private final class Progress implements Checkpoint {
        private final Mode mode;
        private final byte[] key;
        private Receipt receipt;

        Progress(Mode mode, byte[] key, Receipt receipt) {
            this.mode = mode;
            this.key = key;
            this.receipt = receipt;
        }

        @Override
        public void save() {
            region.await(BUSY, 1, 0);
            long bytes = receipt.bytes() + (long) Long.BYTES * region.read(WORDS);
            region.write(WORDS, 0);
            receipt = new Receipt(
                    bytes, read(CHECKSUM + 4, CHECKSUM), read(CHAIN, CHAIN + 4), read(CHAIN + 8, CHAIN + 12));
        }

        @Override
        public void restore() {
            for (int at = 0; at < key.length; at += Integer.BYTES) {
                region.write(KEY, ByteBuffer.wrap(key).getInt(at));
            }
            region.write(SETUP, (key.length - 16) / 8);
            region.write(MODE, mode == Mode.ECB ? 0 : mode == Mode.CBC ? 1 : 2);
            write(CHAIN, CHAIN + 4, receipt.ivHigh());
            write(CHAIN + 8, CHAIN + 12, receipt.ivLow());
            write(CHECKSUM + 4, CHECKSUM, receipt.checksum());
        }

        private long read(int high, int low) {
            return (long) region.read(high) << Integer.SIZE | Integer.toUnsignedLong(region.read(low));
        }

        private void write(int high, int low, long value) {
            region.write(high, (int) (value >> Integer.SIZE));
            region.write(low, (int) value);
        }
    }
}
