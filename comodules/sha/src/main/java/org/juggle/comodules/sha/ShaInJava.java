package org.juggle.comodules.sha;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.ProviderException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.DigestService;

/**
 * The Java side: the JDK's digests. Where the JDK keeps their state shut, a hash that begins in one ends
 * there, and a hash that comes from hardware goes on in BouncyCastle, which is slower.
 */
public class ShaInJava implements DigestService {
    private final Family family;
    private Algorithm algorithm;
    private @Nullable BlockHash open;
    /** If there is one, the hash is here and not in {@link #open}. */
    private @Nullable MessageDigest shut;

    private boolean atStart = true;

    ShaInJava(Family family) {
        this.family = family;
        this.algorithm = family.member(family.namesake);
    }

    /** By the provider's name, as the first provider may be the one that calls this service. */
    static MessageDigest jdkDigest(Algorithm algorithm) {
        try {
            return MessageDigest.getInstance(algorithm.name(), "SUN");
        } catch (GeneralSecurityException e) {
            throw new ProviderException("the JDK has no " + algorithm.name(), e);
        }
    }

    @Override
    public final void reset(String name) {
        algorithm = family.member(name);
        shut = null;
        atStart = true;
    }

    @Override
    public final void update(byte[] input, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, input.length);
        begin();
        if (shut != null) {
            shut.update(input, offset, length);
        } else {
            requireNonNull(open).update(input, offset, length);
        }
    }

    @Override
    public final byte[] digest() {
        begin();
        atStart = true;
        return shut != null ? shut.digest() : requireNonNull(open).digest();
    }

    private void begin() {
        if (atStart && JdkCompressor.isAvailable()) {
            goOnFrom(Saved.Open.atStart(algorithm));
        } else if (atStart && shut == null) {
            shut = jdkDigest(algorithm);
        }
        atStart = false;
    }

    private void goOnFrom(Saved.Open saved) {
        if (open == null) {
            open = new BlockHash(
                    JdkCompressor.isAvailable() ? new JdkCompressor(family) : new BouncyCastleCompressor(family),
                    saved);
        } else {
            open.restore(saved);
        }
    }

    @Override
    public final Progress save() {
        if (atStart) {
            return Saved.Open.atStart(algorithm);
        }
        return shut != null
                ? new Saved.Shut(algorithm, copy(shut))
                : requireNonNull(open).save();
    }

    @Override
    public final void restore(Progress progress) {
        Saved saved = Saved.of(progress, family);
        reset(saved.algorithm().name());
        if (saved instanceof Saved.Shut inJdk) {
            shut = copy(inJdk.digest());
            atStart = false;
        } else if (saved instanceof Saved.Open middle && middle.length() != 0) {
            goOnFrom(middle);
            atStart = false;
        }
    }

    private static MessageDigest copy(MessageDigest digest) {
        try {
            return (MessageDigest) digest.clone();
        } catch (CloneNotSupportedException e) {
            throw new ProviderException("the JDK's " + digest.getAlgorithm() + " cannot be copied", e);
        }
    }
}
