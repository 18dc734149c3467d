package org.juggle.bitstreams;

/** A bitstream is damaged, or does not suit its use. The message is one line that says how. */
public final class BitstreamException extends Exception {
    private static final long serialVersionUID = 1L;

    public BitstreamException(String message) {
        super(message);
    }
}
