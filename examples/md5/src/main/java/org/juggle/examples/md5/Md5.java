package org.juggle.examples.md5;

/** The hash of RFC 1321. */
public interface Md5 {
    byte[] digest(byte[] message);
}
