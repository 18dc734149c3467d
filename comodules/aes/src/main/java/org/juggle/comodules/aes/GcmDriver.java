package org.juggle.comodules.aes;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.Vouching;
import org.juggle.services.crypto.GcmService;

/** The driver of {@code aes-gcm}. */
@CoreId("GCM ")
@Undoable
public final class GcmDriver implements GcmService, SelfTest, Vouching, Forgetful {
    private static final int ENCRYPT = GcmCore.ADDS_KEY_STREAM | GcmCore.HASHES;
    private static final int DECRYPT = ENCRYPT | GcmCore.HASHES_INPUT;
    private static final int BLOCK = Sealing.BLOCK;

    private final GcmCore core;
    private @Nullable Sealing sealing;

    public GcmDriver(Region region) {
        core = new GcmCore(region);
    }

    @Override
    public void begin(Parameters parameters) {
        replace(Sealing.begin(parameters));
    }

    @Override
    public void update(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Sealing from = Sealing.check(sealing, false, input, offset, length, output, outputOffset);
        if (length != 0) {
            sealing = runWholeBlocks(ENCRYPT, from, part(input, offset, length), part(output, outputOffset, length));
        }
    }

    @Override
    public void finish(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Sealing from = Sealing.check(sealing, true, input, offset, length, output, outputOffset);
        // The tag takes further packets, and a fault in those must find the input whole.
        ByteBuffer text = input == output ? ByteBuffer.allocate(length) : part(output, outputOffset, length);
        byte[] tag = runToEnd(ENCRYPT, from, part(input, offset, length), text);
        if (input == output) {
            core.region.keep(part(output, outputOffset, length));
            text.get(0, output, outputOffset, length);
        }
        core.region.keep(part(output, outputOffset + length, tag.length));
        System.arraycopy(tag, 0, output, outputOffset + length, tag.length);
        replace(null);
    }

    @Override
    public boolean decrypt(
            Parameters parameters, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        int plain = Sealing.plainLength(parameters, input, offset, length, output, outputOffset);
        if (plain < 0) {
            return false;
        }
        byte[] text = new byte[plain];
        try {
            byte[] tag = runToEnd(
                    DECRYPT, new Sealing(parameters, 0, null), part(input, offset, plain), ByteBuffer.wrap(text));
            boolean right = MessageDigest.isEqual(tag, Arrays.copyOfRange(input, offset + plain, offset + length));
            if (right) {
                core.region.keep(part(output, outputOffset, plain));
                System.arraycopy(text, 0, output, outputOffset, plain);
            }
            return right;
        } finally {
            Arrays.fill(text, (byte) 0);
        }
    }

    private static ByteBuffer part(byte[] array, int offset, int length) {
        return ByteBuffer.wrap(array).slice(offset, length);
    }

    /** Transforms the whole blocks of {@code text}. */
    private Sealing runWholeBlocks(int mode, Sealing from, ByteBuffer text, ByteBuffer result) {
        core.useKey(from.parameters().key());
        Sealing.Middle middle = from.middle() != null ? from.middle() : start(from.parameters());
        byte[] hash = middle.hash().clone();
        int whole = text.limit() / BLOCK * BLOCK;
        core.run(mode, nextCounter(middle, from.length()), hash, text.slice(0, whole), result.slice(0, whole));
        return new Sealing(from.parameters(), from.length() + whole, new Sealing.Middle(middle.firstCounter(), hash));
    }

    private Sealing.Middle start(Parameters parameters) {
        byte[] iv = parameters.iv();
        byte[] firstCounter = new byte[BLOCK];
        if (iv.length == Sealing.PLAIN_IV_BYTES) {
            firstCounter = Sealing.plainFirstCounter(iv);
        } else {
            core.hash(firstCounter, iv, Sealing.lengths(0, iv.length));
        }
        byte[] hash = new byte[BLOCK];
        core.hash(hash, parameters.associated(), new byte[0]);
        return new Sealing.Middle(firstCounter, hash);
    }

    /** Transforms all of {@code text} into a result that is apart from it, and returns the tag. */
    private byte[] runToEnd(int mode, Sealing from, ByteBuffer text, ByteBuffer result) {
        Sealing end = runWholeBlocks(mode, from, text, result);
        Sealing.Middle middle = requireNonNull(end.middle());
        int rest = text.limit() % BLOCK;
        int restAt = text.limit() - rest;
        byte[] ciphertext = new byte[rest];
        text.get(restAt, ciphertext);
        if (rest != 0) {
            byte[] block = Arrays.copyOf(ciphertext, BLOCK);
            core.addKeyStream(nextCounter(middle, end.length()), block);
            core.region.keep(result.slice(restAt, rest));
            result.put(restAt, block, 0, rest);
            ciphertext = mode == ENCRYPT ? Arrays.copyOf(block, rest) : ciphertext;
        }
        byte[] tag = middle.hash();
        core.hash(tag, ciphertext, Sealing.lengths(end.parameters().associated().length, end.length() + rest));
        core.addKeyStream(middle.firstCounter(), tag);
        return Arrays.copyOf(tag, end.parameters().tagBytes());
    }

    private static byte[] nextCounter(Sealing.Middle middle, int length) {
        return Sealing.counterAfter(middle.firstCounter(), 1 + length / BLOCK);
    }

    public @Nullable Sealing save() {
        return Sealing.copyOf(sealing);
    }

    public void restore(@Nullable Sealing saved) {
        replace(Sealing.copyOf(saved));
    }

    private void replace(@Nullable Sealing next) {
        if (sealing != null) {
            sealing.forget();
        }
        sealing = next;
    }

    /** Test case 16 of McGrew and Viega's specification. */
    @Override
    public void selfTest() {
        HexFormat hex = HexFormat.of();
        Parameters parameters = new Parameters(
                hex.parseHex("feffe9928665731c6d6a8f9467308308".repeat(2)),
                hex.parseHex("cafebabefacedbaddecaf888"),
                hex.parseHex("feedfacedeadbeeffeedfacedeadbeefabaddad2"),
                BLOCK);
        byte[] text = hex.parseHex("d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
                + "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");
        byte[] sealed = new byte[text.length + BLOCK];
        byte[] opened = new byte[text.length];
        begin(parameters);
        finish(text, 0, text.length, sealed, 0);
        if (!hex.formatHex(sealed).endsWith("76fc6ece0f4e1768cddf8853bb2d551b")
                || !decrypt(parameters, sealed, 0, sealed.length, opened, 0)
                || !Arrays.equals(opened, text)) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    @Override
    public void vouch() {
        core.vouch();
    }

    @Override
    public void forget() {
        replace(null);
        core.forget();
    }
}
