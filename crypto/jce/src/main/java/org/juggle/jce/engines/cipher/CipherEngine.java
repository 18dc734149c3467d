package org.juggle.jce.engines.cipher;

import java.security.ProviderException;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.ShortBufferException;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;

/**
 * A cipher's work on a message. A call that throws {@link ShortBufferException} changes nothing.
 */
public interface CipherEngine {
    /** What {@link #update} gives for this many more bytes. */
    int updateSize(int length);

    /** The most that {@link #finish} gives. */
    int finalSize(int length);

    int update(Bytes input, byte[] output, int outputOffset) throws ShortBufferException;

    int finish(Bytes input, byte[] output, int outputOffset)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException;

    /** As the other, into an array of the result's size. */
    default byte[] finish(Bytes input) throws IllegalBlockSizeException, BadPaddingException {
        byte[] output = new byte[finalSize(input.length())];
        try {
            int size = finish(input, output, 0);
            if (size == output.length) {
                return output;
            }
            byte[] shorter = Arrays.copyOf(output, size);
            Arrays.fill(output, (byte) 0);
            return shorter;
        } catch (ShortBufferException e) {
            throw new ProviderException(e);
        }
    }

    /** Returns true if it cannot take this many more bytes, and has brought the JDK's cipher to where it was. */
    default boolean handsOver(Cipher jdk, int length) {
        return false;
    }

    default void associate(Bytes data) {
        throw new UnsupportedOperationException("this cipher takes no associated data");
    }

    static void checkRoom(byte @Nullable [] output, int offset, int needed) throws ShortBufferException {
        if (output == null || output.length - offset < needed) {
            throw new ShortBufferException("the output needs room for " + needed + " bytes");
        }
    }
}
