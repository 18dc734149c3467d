package org.juggle.comodules.sha;

import java.security.MessageDigest;
import org.juggle.services.crypto.DigestService;

/** The kinds of half-finished hash. */
sealed interface Saved extends DigestService.Progress {
    Algorithm algorithm();

    /** One that either side can go on from. Nothing writes to its arrays. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Open(Algorithm algorithm, byte[] hash, long length, byte[] pending) implements Saved {
        static Open atStart(Algorithm algorithm) {
            return new Open(algorithm, algorithm.initialHash(), 0, new byte[0]);
        }
    }

    /** One inside a digest of a JDK that keeps its fields to itself. Only copies of it are used. */
    record Shut(Algorithm algorithm, MessageDigest digest) implements Saved {}

    static Saved of(DigestService.Progress progress, Family family) {
        if (progress instanceof Saved saved && saved.algorithm().family() == family) {
            return saved;
        }
        throw new IllegalArgumentException("another service saved this hash");
    }

    @Override
    default DigestService resume() {
        DigestService service = new ShaInJava(algorithm().family());
        service.restore(this);
        return service;
    }
}
