package org.juggle.crypto.streams;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import org.juggle.console.Failure;

/** Writes base64 as OpenSSL does: in lines of 64 letters, or in one line without an end. */
public final class Base64Output implements Sink {
    private static final int LINE_LETTERS = 64;
    private static final int LINE_BYTES = LINE_LETTERS / 4 * 3;
    private static final byte[] LINE_END = {'\n'};

    private final Sink text;
    private final boolean oneLine;
    private final ByteBuffer held = ByteBuffer.allocate(1024 * LINE_BYTES);

    public Base64Output(Sink text, boolean oneLine) {
        this.text = text;
        this.oneLine = oneLine;
    }

    @Override
    public void accept(byte[] bytes, int length) throws Failure {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, held.remaining());
            held.put(bytes, done, count);
            done += count;
            if (!held.hasRemaining()) {
                finish();
            }
        }
    }

    /** Writes what is held. */
    public void finish() throws Failure {
        if (held.position() == 0) {
            return;
        }
        Base64.Encoder encoder = Base64.getMimeEncoder(oneLine ? 0 : LINE_LETTERS, LINE_END);
        byte[] letters = encoder.encode(Arrays.copyOf(held.array(), held.position()));
        text.accept(letters, letters.length);
        text.accept(LINE_END, oneLine ? 0 : 1);
        held.clear();
    }
}
