package org.juggle.crypto.streams;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;

/** Decodes base64 in lines of any length, with any line ends. */
final class Base64Input extends InputStream {
    private static final int GROUP = 4;

    private final InputStream text;
    private final byte[] letters = new byte[16 * 1024];
    private int held;
    private boolean padded;
    private ByteBuffer decoded = ByteBuffer.allocate(0);

    Base64Input(InputStream text) {
        this.text = text;
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(decoded.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, decoded.remaining());
        decoded.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!decoded.hasRemaining()) {
            int count = text.read(letters, held, letters.length - held);
            if (count < 0 && held != 0) {
                throw new IOException("its base64 is cut short");
            }
            if (count < 0) {
                return false;
            }
            for (int at = held, end = held + count; at < end; at++) {
                if (!Character.isWhitespace(letters[at])) {
                    letters[held++] = letters[at];
                }
            }
            decodeWholeGroups();
        }
        return true;
    }

    private void decodeWholeGroups() throws IOException {
        int whole = held / GROUP * GROUP;
        try {
            decoded = Base64.getDecoder().decode(ByteBuffer.wrap(letters, 0, whole));
        } catch (IllegalArgumentException e) {
            throw new IOException("it is not base64", e);
        }
        if (padded && held != 0) {
            throw new IOException("its base64 goes on after its end");
        }
        padded |= whole != 0 && letters[whole - 1] == '=';
        held -= whole;
        System.arraycopy(letters, whole, letters, 0, held);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
