package org.juggle.crypto.commands;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.Supplier;
import org.juggle.console.Failure;
import org.juggle.crypto.options.HashName;
import org.juggle.crypto.streams.Sink;
import org.juggle.services.crypto.DigestService;

/** A hash function in a service or in the JDK. Taking its digest begins the next hash. */
record Hasher(Sink update, Supplier<byte[]> digest) {
    /** The JDK's quickest code is compiled only for methods that are called often. */
    private static final int JDK_PIECE = 4096;

    static Hasher of(DigestService service, HashName hash) {
        service.reset(hash.standardName());
        return new Hasher((bytes, length) -> service.update(bytes, 0, length), service::digest);
    }

    static Hasher ofJdk(HashName hash, Runnable afterCall) throws Failure {
        try {
            MessageDigest jdk = MessageDigest.getInstance(hash.standardName());
            Sink update = (bytes, length) -> {
                for (int at = 0; at < length; at += JDK_PIECE) {
                    jdk.update(bytes, at, Math.min(JDK_PIECE, length - at));
                }
                afterCall.run();
            };
            return new Hasher(update, jdk::digest);
        } catch (NoSuchAlgorithmException e) {
            throw new Failure("this JRE has no " + hash.standardName());
        }
    }

    byte[] digestOf(byte[] last) throws Failure {
        update.accept(last, last.length);
        return digest.get();
    }
}
