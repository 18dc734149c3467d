package org.juggle.jce.engines.rsa;

import java.util.Arrays;
import java.util.stream.Stream;
import javax.crypto.BadPaddingException;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import org.juggle.jce.engines.cipher.CipherEngine;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.PendingInput;

/** Gathers one block for the RSA function. */
final class RsaEngine implements CipherEngine {
    private final RsaFunction function;
    private final RsaPadding padding;
    private final boolean decrypt;
    private final int blockBytes;
    private final int longestInput;
    private final PendingInput held = new PendingInput();
    private boolean overflowed;

    RsaEngine(RsaFunction function, RsaPadding padding, boolean decrypt) {
        this.function = function;
        this.padding = padding;
        this.decrypt = decrypt;
        this.blockBytes = function.modulusBytes();
        this.longestInput = blockBytes - (decrypt ? 0 : padding.overhead());
    }

    @Override
    public int updateSize(int length) {
        return 0;
    }

    @Override
    public int finalSize(int length) {
        return blockBytes;
    }

    @Override
    public int update(Bytes input, byte[] output, int outputOffset) {
        overflowed |= input.length() > longestInput - held.count();
        if (!overflowed) {
            held.add(input);
        }
        return 0;
    }

    @Override
    public int finish(Bytes input, byte[] output, int outputOffset)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        CipherEngine.checkRoom(output, outputOffset, blockBytes);
        update(input, output, outputOffset);
        byte[] message = held.joinedWith(Bytes.NONE);
        held.clear();
        byte[] block = message;
        byte[] result = message;
        try {
            if (overflowed) {
                throw new IllegalBlockSizeException("the input has more than " + longestInput + " bytes");
            }
            block = decrypt ? message : padding.pad(message, blockBytes);
            result = function.apply(block);
            int from = decrypt ? padding.unpad(result) : 0;
            if (from < 0) {
                throw new BadPaddingException("the decrypted block is not properly padded");
            }
            System.arraycopy(result, from, output, outputOffset, blockBytes - from);
            return blockBytes - from;
        } finally {
            overflowed = false;
            Stream.of(message, block, result).forEach(secret -> Arrays.fill(secret, (byte) 0));
        }
    }
}
