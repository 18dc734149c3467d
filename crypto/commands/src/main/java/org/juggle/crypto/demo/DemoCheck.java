package org.juggle.crypto.demo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;

/** Encrypts the demo's input again with the JDK, and with OpenSSL if it is installed, and compares digests. */
final class DemoCheck implements AutoCloseable {
    /** The example key of NIST SP 800-67, so no secret. */
    static final String PUBLIC_KEY = "0123456789abcdef23456789abcdef01456789abcdef0123";

    private final MessageDigest ours = MessageDigest.getInstance("SHA-256");
    private final MessageDigest ofJdk = MessageDigest.getInstance("SHA-256");
    private final MessageDigest ofOpenssl = MessageDigest.getInstance("SHA-256");
    private final Cipher jdk = Cipher.getInstance("DESede/ECB/PKCS5Padding");
    private final @Nullable Process openssl = startOpenssl();
    private final FutureTask<Long> opensslReader = new FutureTask<>(this::readOpenssl);
    private @Nullable String digest;

    DemoCheck() throws GeneralSecurityException {
        jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(HexFormat.of().parseHex(PUBLIC_KEY), "DESede"));
        if (openssl != null) {
            new Thread(opensslReader, "juggle-openssl").start();
        }
    }

    private static @Nullable Process startOpenssl() {
        try {
            return new ProcessBuilder("openssl", "enc", "-des-ede3-ecb", "-K", PUBLIC_KEY)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException notInstalled) {
            return null;
        }
    }

    private long readOpenssl() throws IOException {
        return requireNonNull(openssl)
                .getInputStream()
                .transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), ofOpenssl));
    }

    void plaintext(byte[] bytes, int length) {
        byte[] encrypted = jdk.update(bytes, 0, length);
        if (encrypted != null) {
            ofJdk.update(encrypted);
        }
        if (openssl != null) {
            try {
                openssl.getOutputStream().write(bytes, 0, length);
            } catch (IOException e) {
                // An OpenSSL without this cipher has quit, and is left out of the comparison.
            }
        }
    }

    void ciphertext(byte[] bytes, int length) {
        ours.update(bytes, 0, length);
    }

    /** Ends the ciphertext. */
    String digest() {
        if (digest == null) {
            digest = HexFormat.of().formatHex(ours.digest());
        }
        return digest;
    }

    /** Returns whose results are the same as Juggle's. */
    String verify() throws Failure, GeneralSecurityException, InterruptedException {
        compare("the JDK", ofJdk.digest(jdk.doFinal()));
        if (!opensslSucceeded()) {
            return "the JDK's own Triple-DES (no OpenSSL was found to ask as well).";
        }
        compare("OpenSSL", ofOpenssl.digest());
        return "the JDK's own Triple-DES, and of OpenSSL:\n  openssl enc -des-ede3-ecb -K " + PUBLIC_KEY;
    }

    private boolean opensslSucceeded() throws InterruptedException {
        if (openssl == null) {
            return false;
        }
        try {
            openssl.getOutputStream().close();
            opensslReader.get();
            return openssl.waitFor() == 0;
        } catch (IOException | ExecutionException e) {
            return false;
        }
    }

    private void compare(String peer, byte[] theirs) throws Failure {
        if (!digest().equals(HexFormat.of().formatHex(theirs))) {
            throw new Failure("the result differs from that of " + peer);
        }
    }

    @Override
    public void close() {
        if (openssl != null) {
            openssl.destroy();
        }
    }
}
