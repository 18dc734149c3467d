package org.juggle.jce.engines.cipher;

import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.ConstantTime;
import org.juggle.jce.engines.support.PendingInput;
import org.juggle.jce.engines.support.Secret;
import org.juggle.jce.sessions.Lease;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;

/** Gathers whole blocks for a {@link CipherService}, and adds or removes PKCS#5 padding. */
final class BlockEngine implements CipherEngine {
    record Settings(Mode mode, boolean decrypt, boolean padded, int blockBytes) {}

    private final Lease<CipherService> lease;
    private final Settings settings;
    private final Secret key;
    private final int unit;
    private final boolean unpads;
    private final PendingInput held = new PendingInput();
    private final byte[] iv;

    /** Where the service starts from, if it is not {@link #running}. */
    private byte[] chain;

    private boolean running;

    BlockEngine(Lease<CipherService> lease, Settings settings, Secret key, byte[] iv) {
        this.lease = lease;
        this.settings = settings;
        this.key = key;
        this.unit = settings.mode == Mode.CTR ? 1 : settings.blockBytes;
        this.unpads = settings.padded && settings.decrypt;
        this.iv = iv;
        this.chain = iv;
    }

    @Override
    public int updateSize(int length) {
        // Any block may turn out to be the one with the padding.
        return Math.max(0, held.total(length) - (unpads ? unit : 0)) & -unit;
    }

    @Override
    public int finalSize(int length) {
        int total = held.total(length);
        return settings.padded && !unpads ? Math.addExact(total, unit - total % unit) : total;
    }

    @Override
    public int update(Bytes input, byte[] output, int outputOffset) throws ShortBufferException {
        int size = updateSize(input.length());
        CipherEngine.checkRoom(output, outputOffset, size);
        run(held.take(input, size, output, outputOffset), output, outputOffset);
        return size;
    }

    private void run(Bytes blocks, byte[] output, int outputOffset) {
        if (blocks.length() == 0) {
            return;
        }
        byte[] from = chain;
        if (unpads && settings.mode == Mode.CBC) {
            int end = blocks.offset() + blocks.length();
            chain = Arrays.copyOfRange(blocks.array(), end - unit, end);
        }
        blocks.inPieces(
                output,
                outputOffset,
                (piece, at) -> lease.run(service -> {
                    if (!running) {
                        key.run(bytes -> service.init(settings.mode, settings.decrypt, bytes, from));
                        running = true;
                    }
                    service.update(piece.array(), piece.offset(), piece.length(), output, at);
                }));
    }

    @Override
    public byte[] finish(Bytes input) throws IllegalBlockSizeException, BadPaddingException {
        if (!unpads) {
            return CipherEngine.super.finish(input);
        }
        byte[] tail = unpaddedTail(input);
        byte[] output = new byte[bodySize(input) + tail.length];
        finishBefore(tail, input, output, 0);
        return output;
    }

    @Override
    public int finish(Bytes input, byte[] output, int outputOffset)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        int total = held.total(input.length());
        int size = finalSize(input.length());
        CipherEngine.checkRoom(output, outputOffset, settings.decrypt ? size - settings.blockBytes : size);
        if (unpads) {
            byte[] tail = unpaddedTail(input);
            int unpadded = bodySize(input) + tail.length;
            CipherEngine.checkRoom(output, outputOffset, unpadded);
            finishBefore(tail, input, output, outputOffset);
            return unpadded;
        }
        checkWholeBlocks(size);
        CipherEngine.checkRoom(output, outputOffset, size);
        Bytes blocks = held.take(input, total, output, outputOffset);
        if (settings.padded) {
            System.arraycopy(blocks.array(), blocks.offset(), output, outputOffset, total);
            Arrays.fill(output, outputOffset + total, outputOffset + size, (byte) (size - total));
            blocks = new Bytes(output, outputOffset, size);
        }
        run(blocks, output, outputOffset);
        startAgain();
        return size;
    }

    private void checkWholeBlocks(int size) throws IllegalBlockSizeException {
        if ((size & (unit - 1)) != 0) {
            startAgain();
            throw new IllegalBlockSizeException(size + " bytes are no whole number of " + unit + "-byte blocks");
        }
    }

    /** What is left of a padded message before its last block. */
    private int bodySize(Bytes input) {
        return Math.max(0, held.total(input.length()) - unit);
    }

    /** Decrypts the last block first. That gives the result's size, so the rest needs no buffer of its own. */
    private byte[] unpaddedTail(Bytes input) throws IllegalBlockSizeException, BadPaddingException {
        int total = held.total(input.length());
        checkWholeBlocks(total);
        if (total == 0) {
            return new byte[0];
        }
        byte[] last = held.copyOfRange(input, total - unit, total);
        byte[] before = settings.mode == Mode.CBC && total > unit
                ? held.copyOfRange(input, total - 2 * unit, total - unit)
                : chain;
        running = false;
        lease.run(service -> {
            key.run(bytes -> service.init(settings.mode, true, bytes, before));
            service.update(last, 0, unit, last, 0);
        });
        try {
            int size = unpaddedSize(last);
            if (size < 0) {
                startAgain();
                throw new BadPaddingException("the last block is not properly padded, as happens with a wrong key");
            }
            return Arrays.copyOf(last, size);
        } finally {
            Arrays.fill(last, (byte) 0);
        }
    }

    private void finishBefore(byte[] tail, Bytes input, byte[] output, int outputOffset) {
        int body = bodySize(input);
        run(held.take(input, body, output, outputOffset), output, outputOffset);
        System.arraycopy(tail, 0, output, outputOffset + body, tail.length);
        Arrays.fill(tail, (byte) 0);
        startAgain();
    }

    /** Negative if the padding is wrong. It takes the same time wherever that is. */
    private int unpaddedSize(byte[] text) {
        int padding = Byte.toUnsignedInt(text[text.length - 1]);
        int wrong = ConstantTime.isLess(padding, 1) | ConstantTime.isLess(unit, padding);
        for (int back = 0; back < unit; back++) {
            wrong |= ConstantTime.isLess(back, padding) & ~ConstantTime.isEqual(text[text.length - 1 - back], padding);
        }
        return wrong | (text.length - padding);
    }

    private void startAgain() {
        held.clear();
        chain = iv;
        running = false;
    }
}
