package org.juggle.comodules.aes;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.KnownText;
import org.juggle.comodules.cipher.WideRegisters;

/** Drives {@code gcm_core.v}. Its operations work on whole blocks, and move a counter and a hash on. */
final class GcmCore {
    static final int ADDS_KEY_STREAM = 1;
    static final int HASHES = 2;
    static final int HASHES_INPUT = 4;

    private static final int HASH = 0x20;
    private static final int HASH_KEY = 0x30;

    /** For each size of key: of the {@link KnownText}'s ciphertext, followed by its hash. */
    private static final int[] KNOWN_CHECKSUMS = {0xBC22C813, 0xC0BC0BF7, 0x94EA2C98};

    final Region region;
    private final byte[] knownAnswer = new byte[(KnownText.BLOCKS + 1) * Sealing.BLOCK];
    private final byte[] hashKey = new byte[Sealing.BLOCK];
    private byte[] key = new byte[0];
    private boolean coreHasKey;

    GcmCore(Region region) {
        this.region = region;
    }

    void useKey(byte[] wanted) {
        if (!MessageDigest.isEqual(wanted, key)) {
            forget();
            AesRegisters.loadKey(region, wanted, false);
            addKeyStream(new byte[Sealing.BLOCK], hashKey);
            WideRegisters.write(region, HASH_KEY, hashKey);
            key = wanted.clone();
        } else if (!coreHasKey) {
            loadKeys();
        }
        coreHasKey = true;
    }

    private void loadKeys() {
        AesRegisters.loadKey(region, key, false);
        WideRegisters.write(region, HASH_KEY, hashKey);
    }

    /** Encrypts and hashes, with the size of key that the last call had. */
    void vouch() {
        int length = KnownText.BLOCKS * Sealing.BLOCK;
        byte[] block = KnownText.bytes(Sealing.BLOCK);
        byte[] hash = new byte[Sealing.BLOCK];
        coreHasKey = false;
        AesRegisters.loadKey(region, KnownText.bytes(key.length), false);
        WideRegisters.write(region, HASH_KEY, block);
        run(ADDS_KEY_STREAM | HASHES, block, hash, KnownText.text(length), ByteBuffer.wrap(knownAnswer, 0, length));
        System.arraycopy(hash, 0, knownAnswer, length, hash.length);
        KnownText.check(KnownText.checksum(knownAnswer, 0, knownAnswer.length), KNOWN_CHECKSUMS[key.length / 8 - 2]);
    }

    void addKeyStream(byte[] counter, byte[] blocks) {
        run(ADDS_KEY_STREAM, counter, new byte[0], ByteBuffer.wrap(blocks), ByteBuffer.wrap(blocks));
    }

    /** Adds the data to {@code hash}, padded with zeros, and then {@code end}. */
    void hash(byte[] hash, byte[] data, byte[] end) {
        int padded = Sealing.wholeBlocks(data.length);
        ByteBuffer blocks =
                ByteBuffer.allocate(padded + end.length).put(0, data).put(padded, end);
        run(HASHES, new byte[0], hash, blocks, blocks);
    }

    /** The mode's unused counter or hash is empty. Only the hash is written back. */
    void run(int mode, byte[] counter, byte[] hash, ByteBuffer blocks, ByteBuffer result) {
        if (!blocks.hasRemaining()) {
            return;
        }
        setUp(mode, counter, hash);
        region.streamOver(blocks, result, new Checkpoint() {
            private final byte[] nextCounter = new byte[counter.length];

            @Override
            public void save() {
                WideRegisters.read(region, AesRegisters.CHAIN, nextCounter);
                WideRegisters.read(region, HASH, hash);
            }

            @Override
            public void restore() {
                loadKeys();
                setUp(mode, nextCounter, hash);
            }

            @Override
            public void finish() {
                WideRegisters.read(region, HASH, hash);
            }
        });
    }

    private void setUp(int mode, byte[] counter, byte[] hash) {
        region.write(AesRegisters.MODE, mode);
        WideRegisters.write(region, AesRegisters.CHAIN, counter);
        WideRegisters.write(region, HASH, hash);
    }

    void forget() {
        Arrays.fill(key, (byte) 0);
        Arrays.fill(hashKey, (byte) 0);
        key = new byte[0];
    }
}
