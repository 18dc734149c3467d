package org.juggle.extender.descriptor;

/** A name in a descriptor, with the line to blame if nothing has that name. */
public record Named(String name, int line) {
    public DescriptorException error(String message) {
        return new DescriptorException(line, message);
    }
}
