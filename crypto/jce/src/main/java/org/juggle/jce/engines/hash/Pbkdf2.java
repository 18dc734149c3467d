package org.juggle.jce.engines.hash;

import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.SecretKeyFactorySpi;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.jce.sessions.SessionSource;

/** The JDK's PBKDF2, which would otherwise take its digest from this provider for a great many tiny hashes. */
public final class Pbkdf2 extends SecretKeyFactorySpi {
    /** Not a ThreadLocal, which would give a table to every thread that only asks. */
    private static final Set<Thread> IN_JDK = ConcurrentHashMap.newKeySet();

    private final ServiceLink link;
    private final HashKind kind;
    private final SecretKeyFactory jdk;

    public Pbkdf2(ServiceLink link, HashKind kind, String algorithm) throws NoSuchAlgorithmException {
        this.link = link;
        this.kind = kind;
        this.jdk = Jdk.secretKeyFactory(algorithm);
    }

    /** Whether this thread is deriving a key, and should get the JDK's own digests for it. */
    public static boolean isRunningInJdk() {
        return !IN_JDK.isEmpty() && IN_JDK.contains(Thread.currentThread());
    }

    @Override
    protected SecretKey engineGenerateSecret(KeySpec specification) throws InvalidKeySpecException {
        SessionSource.Placing placing = link.placing();
        try {
            if (placing == null || placing.smallestCall() > kind.blockBytes() + kind.digestBytes) {
                IN_JDK.add(Thread.currentThread());
            }
            return jdk.generateSecret(specification);
        } finally {
            IN_JDK.remove(Thread.currentThread());
        }
    }

    @Override
    protected KeySpec engineGetKeySpec(SecretKey key, Class<?> type) throws InvalidKeySpecException {
        return jdk.getKeySpec(key, type);
    }

    @Override
    protected SecretKey engineTranslateKey(SecretKey key) throws InvalidKeyException {
        return jdk.translateKey(key);
    }
}
