package org.juggle.examples.md5;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The Java side: the JDK's. */
public final class Md5InJava implements Md5 {
    @Override
    public byte[] digest(byte[] message) {
        try {
            return MessageDigest.getInstance("MD5").digest(message);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has MD5", e);
        }
    }
}
