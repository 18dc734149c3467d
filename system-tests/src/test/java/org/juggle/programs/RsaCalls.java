package org.juggle.programs;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.RSAKey;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;

/** RSA's ciphers and signatures. What one side makes with random bytes, the other opens. */
final class RsaCalls {
    /** PSS has a byte less than the modulus where that has one bit over. */
    private static final List<KeyPair> KEYS =
            Stream.of(1024, 1025, 777).map(RsaCalls::keys).toList();

    private final Twins twins;
    private final Random random;
    private final KeyPair keys;
    private final int blockBytes;

    RsaCalls(Twins twins) {
        this.twins = twins;
        this.random = twins.random;
        this.keys = KEYS.get(random.nextInt(KEYS.size()));
        this.blockBytes = (((RSAKey) keys.getPublic()).getModulus().bitLength() + 7) / 8;
    }

    private static KeyPair keys(int bits) {
        try {
            SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
            seeded.setSeed(bits);
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(bits, seeded);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    void cipher(String transformation) throws Exception {
        Cipher ours = Cipher.getInstance(transformation, twins.juggle);
        Cipher jdk = Cipher.getInstance(transformation, "SunJCE");
        boolean signs = twins.oneIn(3);
        Key sealing = signs ? keys.getPrivate() : keys.getPublic();
        Key opening = signs ? keys.getPublic() : keys.getPrivate();
        AlgorithmParameterSpec parameters = twins.oneIn(transformation.contains("OAEP") ? 2 : 10)
                ? new OAEPParameterSpec(
                        "SHA-224", "MGF1", MGF1ParameterSpec.SHA256, new PSource.PSpecified(twins.bytes(5)))
                : null;
        byte[] message = twins.bytes(twins.oneIn(4) ? blockBytes + 1 - random.nextInt(14) : random.nextInt(32));
        byte[][] sealed = new byte[1][];
        Exception refused = twins.both("encrypt " + message.length, ours, jdk, (cipher, isOurs) -> {
            cipher.init(Cipher.ENCRYPT_MODE, sealing, parameters);
            byte[] nothingYet = cipher.update(message, 0, message.length / 2);
            sealed[0] = cipher.doFinal(message, message.length / 2, message.length - message.length / 2);
            jdk.init(Cipher.DECRYPT_MODE, opening, parameters);
            return Arrays.asList(nothingYet, cipher.getOutputSize(1), jdk.doFinal(sealed[0]));
        });
        if (refused == null) {
            byte[] input = random.nextBoolean() ? sealed[0] : damage(sealed[0], opening, sealing);
            int room = blockBytes - (twins.oneIn(8) ? 1 : 0);
            twins.both("decrypt", ours, jdk, (cipher, isOurs) -> {
                cipher.init(Cipher.DECRYPT_MODE, opening, parameters);
                byte[] output = new byte[room];
                return List.of(cipher.doFinal(input, 0, input.length, output), output);
            });
        }
    }

    /** Changes a byte of the padded block, or the number's length or range. */
    private byte[] damage(byte[] number, Key opening, Key sealing) throws GeneralSecurityException {
        if (twins.oneIn(5)) {
            byte[] ones = new byte[blockBytes - 1 + random.nextInt(3)];
            Arrays.fill(ones, (byte) 0xFF);
            return ones;
        }
        Cipher raw = Cipher.getInstance("RSA/ECB/NoPadding", "SunJCE");
        raw.init(Cipher.DECRYPT_MODE, opening);
        byte[] block = raw.doFinal(number);
        block[random.nextInt(random.nextBoolean() ? 12 : blockBytes)] = (byte) random.nextInt(3);
        raw.init(Cipher.ENCRYPT_MODE, sealing);
        try {
            return raw.doFinal(block);
        } catch (BadPaddingException notBelowTheModulus) {
            return block;
        }
    }

    void signature(String algorithm) throws Exception {
        Signature ours = Signature.getInstance(algorithm, twins.juggle);
        Signature jdk = Signature.getInstance(algorithm, "SunRsaSign");
        boolean pss = algorithm.contains("PSS");
        if (pss != twins.oneIn(10)) {
            String hash = List.of("SHA-1", "SHA-256", "SHA384", "SHA3-256").get(random.nextInt(4));
            PSSParameterSpec parameters = new PSSParameterSpec(
                    hash,
                    "MGF1",
                    random.nextBoolean() ? MGF1ParameterSpec.SHA1 : MGF1ParameterSpec.SHA256,
                    random.nextInt(60),
                    1);
            twins.both("setParameter " + hash, ours, jdk, (signature, isOurs) -> {
                signature.setParameter(parameters);
                return signature.getParameters().getEncoded();
            });
        }
        byte[] message = twins.bytes(twins.size());
        Supplier<ByteBuffer> inputs = twins.inputs(message);
        byte[][] signed = new byte[1][];
        Exception refused = twins.both("sign " + message.length, ours, jdk, (signature, isOurs) -> {
            signature.initSign(keys.getPrivate());
            signature.update((byte) 1);
            signature.initSign(keys.getPrivate());
            signature.update(inputs.get());
            signed[0] = signature.sign();
            jdk.initVerify(keys.getPublic());
            jdk.update(message);
            return List.of(pss ? "salted" : signed[0], jdk.verify(signed[0]));
        });
        if (refused == null) {
            ours.initVerify(keys.getPublic());
            for (byte[] candidate : List.of(
                    damage(signed[0], keys.getPublic(), keys.getPrivate()),
                    signed[0],
                    damage(signed[0], keys.getPublic(), keys.getPrivate()))) {
                twins.both("verify", ours, jdk, (signature, isOurs) -> {
                    signature.update(message);
                    return signature.verify(candidate);
                });
            }
        }
    }
}
