package org.juggle.bitstreams;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's words, whatever wraps and orders them.
 *
 * @param offset where in the file the first word is
 * @param missingBytes how many more the header promises
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Payload(@Nullable BitHeader header, WordOrder order, int[] words, int offset, long missingBytes) {
    static Payload of(byte[] file) throws BitstreamException {
        ByteBuffer buffer = ByteBuffer.wrap(file);
        BitHeader header = BitHeader.read(buffer).orElse(null);
        long promised = header == null ? buffer.remaining() : Integer.toUnsignedLong(buffer.getInt());
        long missing = Math.max(0, promised - buffer.remaining());
        buffer.limit((int) (buffer.position() + promised - missing));

        WordOrder[] orders = WordOrder.values();
        for (int at = buffer.position(); at <= buffer.limit() - Integer.BYTES; at += Integer.BYTES) {
            for (WordOrder order : orders) {
                if (order.convert(buffer.getInt(at)) == Packets.SYNC) {
                    return new Payload(header, order, wordsOf(buffer, order), buffer.position(), missing);
                }
            }
        }
        throw new BitstreamException(
                missing > 0 ? cutShort(missing) : "it is not a Xilinx bitstream: there is no sync word");
    }

    private static int[] wordsOf(ByteBuffer bytes, WordOrder order) {
        int[] words = new int[bytes.remaining() / Integer.BYTES];
        bytes.asIntBuffer().get(words);
        if (order != WordOrder.BIG_ENDIAN) {
            Arrays.setAll(words, at -> order.convert(words[at]));
        }
        return words;
    }

    static String cutShort(long missingBytes) {
        return "the file is cut short: its header promises " + missingBytes + " bytes more" + Remedies.COPY_AGAIN;
    }
}
