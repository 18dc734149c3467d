package org.juggle.examples.compiled;

/** The hash of RFC 1321. */
public interface Md5Compiled {
    byte[] digest(byte[] message);
}
