package org.juggle.benchmarks.soak;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.Session;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.osgi.framework.Bundle;

/** One consumer with sessions of its own, which compares every result with the JDK's. */
final class Caller {
    private static final int CALLS_PER_SESSION = 500;

    private final Juggler juggler;
    private final Bundle consumer;
    private final SplittableRandom random;

    Caller(Juggler juggler, Bundle consumer, SplittableRandom random) {
        this.juggler = juggler;
        this.consumer = consumer;
        this.random = random;
    }

    /** Opens a session of each service, makes calls as long as {@code mayCall} lets it, and closes them. */
    void visit(BooleanSupplier mayCall) throws JuggleException, GeneralSecurityException {
        boolean triple = random.nextBoolean();
        try (Session<AddService> add = juggler.openSession("add", AddService.class, consumer);
                Session<MulService> mul = juggler.openSession("mul", MulService.class, consumer);
                Session<EncryptionService> cipher =
                        juggler.openSession(triple ? "tdes" : "des", EncryptionService.class, consumer)) {
            SecretKeySpec key = rekey(cipher.service(), triple);
            for (int call = 0; call < CALLS_PER_SESSION && mayCall.getAsBoolean(); call++) {
                int a = random.nextInt();
                int b = random.nextInt();
                switch (random.nextInt(3)) {
                    case 0 -> check("add", add.service().add(a, b) == a + b);
                    case 1 -> check("mul", mul.service().mul(a, b) == a * b);
                    default -> {
                        key = random.nextInt(20) == 0 ? rekey(cipher.service(), triple) : key;
                        check(key.getAlgorithm(), agrees(cipher.service(), key));
                    }
                }
            }
        }
    }

    private SecretKeySpec rekey(EncryptionService cipher, boolean triple) {
        byte[] key = bytes(triple ? 24 : 8);
        cipher.loadKey(key);
        return new SecretKeySpec(key, triple ? "DESede" : "DES");
    }

    private boolean agrees(EncryptionService cipher, SecretKeySpec key) throws GeneralSecurityException {
        // Now and then a call is several packets long.
        byte[] data = bytes(8 * random.nextInt(random.nextInt(20_000) == 0 ? 80_000 : 32));
        boolean decrypt = random.nextBoolean();
        Cipher jdk = Cipher.getInstance(key.getAlgorithm() + "/ECB/NoPadding");
        jdk.init(decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, key);
        byte[] expected = jdk.doFinal(data);
        ByteBuffer buffer = ByteBuffer.wrap(data);
        int done = decrypt ? cipher.decrypt(buffer, data.length) : cipher.encrypt(buffer, data.length);
        return done == data.length && Arrays.equals(data, expected);
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static void check(String service, boolean right) {
        if (!right) {
            throw new IllegalStateException("a call of " + service + " gave a wrong result");
        }
    }
}
