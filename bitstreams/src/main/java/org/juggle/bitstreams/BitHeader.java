package org.juggle.bitstreams;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text fields that a {@code .bit} file has before its payload. */
public record BitHeader(String design, String part, String date, String time) {
    private static final byte[] MAGIC = HexFormat.of().parseHex("00090FF00FF00FF00FF0000001");
    private static final int MAX_FIELD_BYTES = 0xFFFF;

    /** Reads the header if the file has one, and leaves the buffer at the length of the payload. */
    static Optional<BitHeader> read(ByteBuffer file) throws BitstreamException {
        if (file.remaining() < MAGIC.length || !file.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
            return Optional.empty();
        }
        file.position(MAGIC.length);
        BitHeader header = new BitHeader(text(file, 'a'), text(file, 'b'), text(file, 'c'), text(file, 'd'));
        expect(file, 'e', Integer.BYTES);
        return Optional.of(header);
    }

    private static String text(ByteBuffer file, char key) throws BitstreamException {
        expect(file, key, Short.BYTES);
        int length = Short.toUnsignedInt(file.getShort());
        if (length > file.remaining()) {
            throw new BitstreamException("the file is cut short in its header" + Remedies.COPY_AGAIN);
        }
        byte[] text = new byte[length];
        file.get(text);
        return new String(text, 0, Math.max(0, length - 1), US_ASCII);
    }

    private static void expect(ByteBuffer file, char key, int lengthBytes) throws BitstreamException {
        if (file.remaining() < 1 + lengthBytes) {
            throw new BitstreamException("the file is cut short in its header" + Remedies.COPY_AGAIN);
        }
        if (file.get() != key) {
            throw new BitstreamException("the header is damaged: field '" + key + "' is missing" + Remedies.COPY_AGAIN);
        }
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
