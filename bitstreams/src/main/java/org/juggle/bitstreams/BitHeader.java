package org.juggle.bitstreams;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text fields that a {@code .bit} file has before its payload. */
public record BitHeader(String design, String part, String date, String time) {
    private static final byte[] MAGIC = HexFormat.of().parseHex("00090FF00FF00FF00FF0000001");
    static final int MAGIC_BYTES = MAGIC.length;
    private static final int MAX_FIELD_BYTES = 0xFFFF;

    /** A header as a file has it: how long it is, and how long it says that the payload is. */
    record Framed(BitHeader header, int headerBytes, long payloadBytes) {}

    /** Reads the header if the file has one, and otherwise nothing. */
    static Optional<Framed> read(PushbackInputStream file) throws IOException, BitstreamException {
        byte[] start = file.readNBytes(MAGIC_BYTES);
        long wrongBytes = IntStream.range(0, MAGIC_BYTES)
                .filter(at -> at >= start.length || start[at] != MAGIC[at])
                .count();
        if (wrongBytes == 1) {
            throw new BitstreamException("the header is damaged in its first bytes" + Remedies.COPY_AGAIN);
        }
        if (wrongBytes > 0) {
            file.unread(start);
            return Optional.empty();
        }
        String[] texts = new String[4];
        int size = MAGIC_BYTES + 1 + Integer.BYTES;
        for (int index = 0; index < texts.length; index++) {
            int length = Short.toUnsignedInt(
                    field(file, (char) ('a' + index), Short.BYTES).getShort());
            texts[index] = new String(take(file, length), 0, Math.max(0, length - 1), US_ASCII);
            size += 1 + Short.BYTES + length;
        }
        long payloadBytes =
                Integer.toUnsignedLong(field(file, 'e', Integer.BYTES).getInt());
        return Optional.of(new Framed(new BitHeader(texts[0], texts[1], texts[2], texts[3]), size, payloadBytes));
    }

    /** Whether a file has a header, and the bytes that it promises. Of a whole zip entry it reads only the header. */
    public static boolean isWhole(InputStream file) throws IOException {
        try {
            Optional<Framed> framed = read(new PushbackInputStream(file, MAGIC_BYTES));
            if (framed.isPresent() && file.available() < framed.get().payloadBytes) {
                file.skipNBytes(framed.get().payloadBytes);
            }
            return framed.isPresent();
        } catch (BitstreamException | EOFException e) {
            return false;
        }
    }

    /** Returns the length that follows a field's key. */
    private static ByteBuffer field(InputStream file, char key, int lengthBytes)
            throws IOException, BitstreamException {
        ByteBuffer start = ByteBuffer.wrap(take(file, 1 + lengthBytes));
        if (start.get() != key) {
            throw new BitstreamException("the header is damaged: field '" + key + "' is missing" + Remedies.COPY_AGAIN);
        }
        return start;
    }

    private static byte[] take(InputStream file, int count) throws IOException, BitstreamException {
        byte[] bytes = file.readNBytes(count);
        if (bytes.length < count) {
            throw new BitstreamException("the file is cut short in its header" + Remedies.COPY_AGAIN);
        }
        return bytes;
    }

    /** The value of one of the options, such as {@code PARTIAL=TRUE}, that follow the design's name. */
    public Optional<String> option(String key) {
        Matcher option = optionPattern(key).matcher(design);
        return option.find() ? Optional.of(option.group(1)) : Optional.empty();
    }

    BitHeader withOption(String key, String value) throws BitstreamException {
        String field = optionPattern(key).matcher(design).replaceAll("") + ";" + key + "=" + value;
        if (field.length() >= MAX_FIELD_BYTES) {
            throw new BitstreamException("its header has no room left");
        }
        return new BitHeader(field, part, date, time);
    }

    private static Pattern optionPattern(String key) {
        return Pattern.compile(";" + Pattern.quote(key) + "=([^;]*)");
    }

    byte[] toBytes(int payloadBytes) {
        List<String> fields = List.of(design, part, date, time);
        int textBytes = fields.stream().mapToInt(field -> 4 + field.length()).sum();
        ByteBuffer header = ByteBuffer.allocate(MAGIC.length + textBytes + 5).put(MAGIC);
        byte key = 'a';
        for (String field : fields) {
            header.put(key++)
                    .putShort((short) (field.length() + 1))
                    .put(field.getBytes(US_ASCII))
                    .put((byte) 0);
        }
        return header.put(key).putInt(payloadBytes).array();
    }
}
