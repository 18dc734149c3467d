package org.juggle.comodules.sha;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Region;

/** Drives {@code sha_engine.v}. It reads the chaining value back after each use, and writes it only if it differs. */
final class CoreCompressor implements Compressor {
    private static final int STATUS = 0x00;
    private static final int HASH = 0x40;
    private static final int BUSY = 1;
    private static final ByteBuffer NO_ANSWER = ByteBuffer.allocate(0);

    /** A fault that spoils one word in 64 spares all of these less than once in 400. */
    private static final byte[] KNOWN_TEXT = new byte[384 * Long.BYTES];

    static {
        // Random's sequence is part of its specification.
        new Random(KNOWN_TEXT.length).nextBytes(KNOWN_TEXT);
    }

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

    /** The chaining value after a known text. The one that was loaded stays. */
    byte[] hashOfKnownText(byte[] initialHash) {
        byte[] own = hash;
        try {
            hash = initialHash.clone();
            coreHasHash = false;
            compress(KNOWN_TEXT, 0, KNOWN_TEXT.length);
            return hash;
        } finally {
            hash = own;
            coreHasHash = false;
        }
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
