package org.juggle.comodules.sha;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.ProviderException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Portable;
import org.juggle.services.crypto.DigestService;

/**
 * The Java side. A hash that begins in the JDK's digest ends there. One that comes from hardware, or must be able to go
 * there, is in BouncyCastle, whose state is public but which lacks the processor's hash instructions.
 */
public class ShaInJava implements DigestService, Portable {
    /** On 32-bit ARM the JDK has no such instructions to use either, so a movable hash costs nothing. */
    private static final boolean JDK_IS_NO_FASTER = "arm".equals(System.getProperty("os.arch"));

    private final Family family;
    private Algorithm algorithm;
    private boolean keepsMovable;
    private @Nullable MessageDigest jdk;
    private @Nullable BlockHash portable;
    private Place place = Place.NOT_BEGUN;

    private enum Place {
        NOT_BEGUN,
        JDK,
        PORTABLE
    }

    ShaInJava(Family family) {
        this.family = family;
        this.algorithm = family.member(family.namesake);
    }

    @Override
    public final void reset(String name) {
        algorithm = family.member(name);
        jdk = null;
        place = Place.NOT_BEGUN;
    }

    @Override
    public final void keepMovable() {
        keepsMovable = true;
    }

    @Override
    public final void update(byte[] input, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, input.length);
        if (begin() == Place.JDK) {
            jdk().update(input, offset, length);
        } else {
            requireNonNull(portable).update(input, offset, length);
        }
    }

    @Override
    public final byte[] digest() {
        byte[] digest =
                begin() == Place.JDK ? jdk().digest() : requireNonNull(portable).digest();
        place = Place.NOT_BEGUN;
        return digest;
    }

    private Place begin() {
        if (place == Place.NOT_BEGUN && (keepsMovable || JDK_IS_NO_FASTER)) {
            goOnFrom(SavedHash.Portable.atStart(algorithm, keepsMovable));
        } else if (place == Place.NOT_BEGUN) {
            place = Place.JDK;
        }
        return place;
    }

    /** By the provider's name, as the first provider may be the one that calls this service. */
    private MessageDigest jdk() {
        if (jdk == null) {
            try {
                jdk = MessageDigest.getInstance(algorithm.name(), "SUN");
            } catch (GeneralSecurityException e) {
                throw new ProviderException("the JDK has no " + algorithm.name(), e);
            }
        }
        return jdk;
    }

    private void goOnFrom(SavedHash.Portable saved) {
        if (portable == null) {
            portable = new BlockHash(new BouncyCastleCompressor(family), saved);
        } else {
            portable.restore(saved);
        }
        place = Place.PORTABLE;
    }

    @Override
    public final Progress save() {
        return switch (place) {
            case NOT_BEGUN -> SavedHash.Portable.atStart(algorithm, keepsMovable);
            case JDK -> new SavedHash.InJdk(algorithm, copy(jdk()), keepsMovable);
            case PORTABLE -> requireNonNull(portable).save(keepsMovable);
        };
    }

    @Override
    public final void restore(Progress progress) {
        SavedHash saved = SavedHash.of(progress, family);
        reset(saved.algorithm().name());
        keepsMovable = saved.keepsMovable();
        if (saved instanceof SavedHash.InJdk inJdk) {
            jdk = copy(inJdk.digest());
            place = Place.JDK;
        } else if (saved instanceof SavedHash.Portable middle && middle.length() != 0) {
            goOnFrom(middle);
        }
    }

    @Override
    public final Object[] toPlain() {
        if (!(save() instanceof SavedHash.Portable saved)) {
            throw new Declined("the hash began in the JDK, which does not show its state");
        }
        return new Object[] {
            saved.algorithm().name(),
            saved.hash().clone(),
            saved.length(),
            saved.pending().clone(),
            saved.keepsMovable()
        };
    }

    @Override
    public final void fromPlain(Object[] plain) {
        Algorithm named = family.member((String) plain[0]);
        byte[] hash = ((byte[]) plain[1]).clone();
        long length = (Long) plain[2];
        byte[] pending = ((byte[]) plain[3]).clone();
        if (hash.length != named.initialHash().length || length < 0 || pending.length != length % family.blockBytes) {
            throw new IllegalArgumentException("this is no half-finished hash");
        }
        restore(new SavedHash.Portable(named, hash, length, pending, (Boolean) plain[4]));
    }

    private static MessageDigest copy(MessageDigest digest) {
        try {
            return (MessageDigest) digest.clone();
        } catch (CloneNotSupportedException e) {
            throw new ProviderException("the JDK's " + digest.getAlgorithm() + " cannot be copied", e);
        }
    }
}
