package org.juggle.cli.files;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.juggle.cli.Failure;
import org.juggle.controller.JuggleException;
import org.juggle.services.crypto.EncryptionService;

/** Streams data through an {@link EncryptionService} with 8-byte blocks, in one buffer. */
public record EcbStream(EncryptionService cipher, boolean decrypt, boolean padded) {
    public static final int LARGEST_CHUNK = 256 * 1024;

    private static final int BLOCK = 8;
    private static final int CALLS_WANTED = 64;
    private static final int CHUNK_FOR_A_PIPE = 8 * 1024;

    /** Hears of each call of the cipher. */
    public interface Observer {
        void afterCall(long bytesRead) throws JuggleException, InterruptedException;
    }

    /** A chunk size that makes enough calls for the service to move between them. */
    public static int chunkForManyCalls(OptionalLong size) {
        long share = size.isPresent() ? size.getAsLong() / CALLS_WANTED : CHUNK_FOR_A_PIPE;
        return (int) Math.min(LARGEST_CHUNK / 4, Math.max(BLOCK, share / BLOCK * BLOCK));
    }

    /** Returns the bytes read. {@code chunk} is whole blocks. */
    public long run(Input input, Sink output, int chunk, Observer observer)
            throws Failure, JuggleException, InterruptedException {
        if (input.size().isPresent()) {
            checkLength(input, input.size().getAsLong());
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
            ByteBuffer buffer = ByteBuffer.wrap(data);
            int done = decrypt ? cipher.decrypt(buffer, length) : cipher.encrypt(buffer, length);
            observer.afterCall(total);
            if (padded && decrypt) {
                output.accept(heldBack, heldBack.length);
                heldBack = Arrays.copyOfRange(data, done - BLOCK, done);
                done -= BLOCK;
            }
            output.accept(data, done);
        }
        if (padded && decrypt) {
            output.accept(heldBack, unpaddedLength(input, heldBack));
        }
        return total;
    }

    private void checkLength(Input input, long length) throws Failure {
        if ((decrypt || !padded) && length % BLOCK != 0) {
            throw new Failure(input.name() + " has the wrong length: " + length + " bytes are no whole number of "
                    + BLOCK + "-byte blocks"
                    + (decrypt ? "; it is cut short, or is no ciphertext" : ", which -nopad needs"));
        }
    }

    private static int pad(byte[] data, int length) {
        int padding = BLOCK - length % BLOCK;
        Arrays.fill(data, length, length + padding, (byte) padding);
        return length + padding;
    }

    private static int unpaddedLength(Input input, byte[] lastBlock) throws Failure {
        if (lastBlock.length == 0) {
            throw new Failure(input.name()
                    + " has the wrong length: it is empty, and a padded ciphertext has at least one block");
        }
        int padding = lastBlock[BLOCK - 1];
        if (padding < 1
                || padding > BLOCK
                || IntStream.range(BLOCK - padding, BLOCK).anyMatch(at -> lastBlock[at] != padding)) {
            throw new Failure("bad padding in " + input.name()
                    + ": the key is wrong, or the data is damaged or was made with -nopad");
        }
        return BLOCK - padding;
    }
}
