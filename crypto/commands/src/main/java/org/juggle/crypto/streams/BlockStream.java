package org.juggle.crypto.streams;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.juggle.console.Failure;
import org.juggle.controller.JuggleException;

/**
 * Streams data through a cipher in one buffer, and adds or removes PKCS#5 padding.
 *
 * @param block 1 for a cipher that takes any length
 */
public record BlockStream(Sink cipher, int block, boolean decrypt, boolean padded) {
    public static final int LARGEST_CHUNK = 256 * 1024;

    private static final int LARGEST_BLOCK = 16;
    private static final int CALLS_WANTED = 64;
    private static final int CHUNK_FOR_A_PIPE = 8 * 1024;

    /** Hears of each call of the cipher. */
    public interface Observer {
        void afterCall(long bytesRead) throws JuggleException, InterruptedException;
    }

    /** A chunk size that makes enough calls for the service to move between them. */
    public static int chunkForManyCalls(OptionalLong size) {
        long share = size.isPresent() ? size.getAsLong() / CALLS_WANTED : CHUNK_FOR_A_PIPE;
        return (int) Math.min(LARGEST_CHUNK / 4, Math.max(LARGEST_BLOCK, share & -LARGEST_BLOCK));
    }

    /** Returns the bytes read. The cipher works in place, and {@code chunk} is whole blocks. */
    public long run(Input input, Sink output, int chunk, Observer observer)
            throws Failure, JuggleException, InterruptedException {
        if (input.remaining().isPresent()) {
            checkLength(input, input.remaining().getAsLong());
        }
        byte[] data = new byte[chunk];
        // Any block may turn out to be the last, which holds the padding, so one is held back.
        byte[] heldBack = new byte[0];
        long total = 0;
        for (boolean more = true; more; ) {
            int length = input.read(data, chunk);
            total += length;
            more = length == chunk;
            if (!more) {
                checkLength(input, total);
                length = padded && !decrypt ? pad(data, length) : length;
            }
            if (length == 0) {
                break;
            }
            cipher.accept(data, length);
            observer.afterCall(total);
            if (padded && decrypt) {
                output.accept(heldBack, heldBack.length);
                heldBack = Arrays.copyOfRange(data, length - block, length);
                length -= block;
            }
            output.accept(data, length);
        }
        if (padded && decrypt) {
            output.accept(heldBack, unpaddedLength(input, heldBack));
        }
        return total;
    }

    private void checkLength(Input input, long length) throws Failure {
        if ((decrypt || !padded) && length % block != 0) {
            throw new Failure(input.name() + " has the wrong length: " + length + " bytes are no whole number of "
                    + block + "-byte blocks"
                    + (decrypt ? "; it is cut short, or is no ciphertext" : ", which -nopad needs"));
        }
    }

    private int pad(byte[] data, int length) {
        int padding = block - length % block;
        Arrays.fill(data, length, length + padding, (byte) padding);
        return length + padding;
    }

    private int unpaddedLength(Input input, byte[] lastBlock) throws Failure {
        if (lastBlock.length == 0) {
            throw new Failure(input.name()
                    + " has the wrong length: it is empty, and a padded ciphertext has at least one block");
        }
        int padding = lastBlock[block - 1];
        if (padding < 1
                || padding > block
                || IntStream.range(block - padding, block).anyMatch(at -> lastBlock[at] != padding)) {
            throw new Failure("bad padding in " + input.name()
                    + ": the key or password is wrong, or the data is damaged, cut or made with other options");
        }
        return block - padding;
    }
}
