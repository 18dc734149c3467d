package org.juggle.bitstreams;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The text fields that a {@code .bit} file has before its payload. */
public record BitHeader(String design, String part, String date, String time) {
    private static final byte[] MAGIC = HexFormat.of().parseHex("00090FF00FF00FF00FF0000001");

    /** Reads the header if the file has one, and leaves the buffer around the payload. */
    static Optional<BitHeader> read(ByteBuffer file) throws BitstreamException {
        if (file.remaining() < MAGIC.length || !file.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
            return Optional.empty();
        }
        file.position(MAGIC.length);
        BitHeader header = new BitHeader(text(file, 'a'), text(file, 'b'), text(file, 'c'), text(file, 'd'));
        expect(file, 'e', Integer.BYTES);
        long payload = Integer.toUnsignedLong(file.getInt());
        if (payload > file.remaining()) {
            throw new BitstreamException("the file is cut short: its header promises " + payload + " bytes, and "
                    + file.remaining() + " follow");
        }
        file.limit(file.position() + (int) payload);
        return Optional.of(header);
    }

    private static String text(ByteBuffer file, char key) throws BitstreamException {
        expect(file, key, Short.BYTES);
        int length = Short.toUnsignedInt(file.getShort());
        if (length > file.remaining()) {
            throw new BitstreamException("the file is cut short in its header");
        }
        byte[] text = new byte[length];
        file.get(text);
        return new String(text, 0, Math.max(0, length - 1), US_ASCII);
    }

    private static void expect(ByteBuffer file, char key, int lengthBytes) throws BitstreamException {
        if (file.remaining() < 1 + lengthBytes) {
            throw new BitstreamException("the file is cut short in its header");
        }
        if (file.get() != key) {
            throw new BitstreamException("the header is damaged: field '" + key + "' is missing");
        }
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
