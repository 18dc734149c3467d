package org.juggle.extender.descriptor;

/** Something is wrong with a descriptor, or with what it names. The message is one line, without the place. */
public final class DescriptorException extends Exception {
    private static final long serialVersionUID = 1L;

    private final int line;

    public DescriptorException(int line, String message) {
        super(message);
        this.line = Math.max(1, line);
    }

    public int line() {
        return line;
    }
}
