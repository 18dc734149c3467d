package org.juggle.comodules.sha;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Region;

/** Drives {@code sha_engine.v}. It reads the chaining value back after each use, and writes it only if it differs. */
final class CoreCompressor implements Compressor {
    private static final int STATUS = 0x00;
    private static final int HASH = 0x40;
    private static final int BUSY = 1;
    private static final ByteBuffer NO_ANSWER = ByteBuffer.allocate(0);

    private final Region region;
    private byte[] hash = new byte[0];
    private boolean coreHasHash;

    CoreCompressor(Region region) {
        this.region = region;
    }

    @Override
    public void load(byte[] next) {
        Arrays.fill(hash, (byte) 0);
        hash = next.clone();
        coreHasHash = false;
    }

    @Override
    public void compress(byte[] blocks, int offset, int length) {
        if (!coreHasHash) {
            writeHash();
            coreHasHash = true;
        }
        region.stream(ByteBuffer.wrap(blocks, offset, length), NO_ANSWER, new Checkpoint() {
            @Override
            public void save() {
                readHash();
            }

            @Override
            public void restore() {
                writeHash();
            }
        });
        readHash();
    }

    private void writeHash() {
        for (int at = 0; at < hash.length; at += Integer.BYTES) {
            region.write(HASH + at, ByteBuffer.wrap(hash).getInt(at));
        }
    }

    private void readHash() {
        region.await(STATUS, BUSY, 0);
        for (int at = 0; at < hash.length; at += Integer.BYTES) {
            ByteBuffer.wrap(hash).putInt(at, region.read(HASH + at));
        }
    }

    @Override
    public byte[] hash() {
        return hash.clone();
    }
}
