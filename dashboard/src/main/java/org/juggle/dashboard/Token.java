package org.juggle.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secret that a client shows as {@code Authorization: Bearer TOKEN}. No message quotes it. */
final class Token {
    private static final String SCHEME = "Bearer ";
    private static final int LONGEST_FILE = 1024;
    private static final int RANDOM_BYTES = 16;

    private final byte[] secret;

    Token(String secret) {
        this.secret = secret.getBytes(UTF_8);
    }

    /** Makes one up at first, and writes it to a file that only this user can read. */
    static Token keptIn(Path file) throws IOException {
        if (Files.notExists(file)) {
            byte[] random = new byte[RANDOM_BYTES];
            new SecureRandom().nextBytes(random);
            Path draft = Files.createTempFile(file.getParent(), "token", null);
            Files.move(Files.writeString(draft, HexFormat.of().formatHex(random)), file);
        }
        return readFrom(file);
    }

    /** A byte-order mark and white space around the token do not count. */
    static Token readFrom(Path file) throws IOException {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = new String(in.readNBytes(LONGEST_FILE), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            throw new IOException("the token file " + file + " cannot be read", e);
        }
        if (!text.matches("\\p{Graph}{16,512}")) {
            throw new IOException("the token file " + file + " must hold one word of 16 to 512 ASCII characters, "
                    + "such as what 'openssl rand -hex 16' prints");
        }
        return new Token(text);
    }

    boolean isIn(String authorization) {
        return authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && MessageDigest.isEqual(
                        authorization.substring(SCHEME.length()).strip().getBytes(UTF_8), secret);
    }
}
