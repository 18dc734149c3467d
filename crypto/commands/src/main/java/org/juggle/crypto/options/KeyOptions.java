package org.juggle.crypto.options;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.RawText;
import org.juggle.crypto.streams.Input;
import picocli.CommandLine.Option;

/** The options of {@code enc} that give the key and the IV, and the salt that begins a file made with a password. */
public final class KeyOptions {
    private static final byte[] MAGIC = "Salted__".getBytes(US_ASCII);
    private static final int SALT_BYTES = 8;
    private static final int DEFAULT_ITERATIONS = 10_000;

    /** What a cipher starts from, and what goes before its output. */
    @SuppressWarnings("ArrayRecordComponent") // so that toString shows no key
    public record Secrets(byte[] key, byte[] iv, byte[] salt, byte[] header) {
        /** As {@code openssl enc -p} prints them. */
        public String lines() {
            HexFormat hex = HexFormat.of().withUpperCase();
            return (salt.length == 0 ? "" : "salt=" + hex.formatHex(salt) + "\n") + "key=" + hex.formatHex(key) + "\n"
                    + (iv.length == 0 ? "" : "iv =" + hex.formatHex(iv) + "\n");
        }
    }

    @Option(names = "-K", paramLabel = "HEX", description = "The key itself.")
    @Nullable
    String hexKey;

    @Option(names = "-iv", paramLabel = "HEX", description = "The IV, or CTR's first counter.")
    @Nullable
    String hexIv;

    @Option(
            names = "-pass",
            paramLabel = "SOURCE",
            description = "pass:TEXT, env:NAME, file:PATH, fd:NUMBER or stdin. Without it or -K, the terminal asks.")
    @Nullable
    String passwordSource;

    @Option(names = "-k", hidden = true)
    @Nullable
    String password;

    @Option(names = "-kfile", hidden = true)
    @Nullable
    Path passwordFile;

    @Option(names = "-pbkdf2", description = "Derives the key by PBKDF2, and not in OpenSSL's older, weak way.")
    boolean pbkdf2;

    @Option(names = "-iter", paramLabel = "N", description = "PBKDF2 with N iterations, and not 10,000.")
    @Nullable
    Integer iterations;

    @Option(
            names = "-md",
            paramLabel = "HASH",
            description = "The derivation's hash: sha256, or md5 before OpenSSL 1.1.")
    String hash = "sha256";

    @Option(
            names = "-S",
            paramLabel = "HEX",
            description = "This salt, which is then not in the file, as in OpenSSL 3.")
    @Nullable
    String hexSalt;

    @Option(names = "-nosalt", description = "No salt.")
    boolean unsalted;

    @Option(names = "-salt", description = "A random salt, which is the default.")
    void salt(boolean given) {
        unsalted &= !given;
    }

    /** Decrypting with a password, it takes the salt from the input. It {@code seals} if data will be encrypted. */
    public Secrets secrets(CipherName cipher, boolean decrypt, boolean seals, Input input)
            throws Failure, InterruptedException {
        byte[] key = hexKey == null ? null : parse("key", hexKey, cipher.keyBytes(), cipher.name());
        byte[] iv = cipher.ivBytes() == 0
                ? new byte[0]
                : hexIv == null ? null : parse("IV", hexIv, cipher.ivBytes(), cipher.name());
        if (key != null && passwordSource == null && password == null && passwordFile == null) {
            if (iv == null) {
                throw new Failure(cipher.name() + " needs -iv with -K");
            }
            return new Secrets(key, iv, new byte[0], new byte[0]);
        }
        String hashName = hashName();
        byte[] salt = unsalted ? new byte[0] : hexSalt == null ? null : parse("salt", hexSalt, SALT_BYTES, "-S");
        byte[] secret = password(cipher, decrypt, new Passwords(seals));
        byte[] header = new byte[0];
        if (salt == null && decrypt) {
            salt = readSalt(input);
        } else if (salt == null) {
            salt = new byte[SALT_BYTES];
            new SecureRandom().nextBytes(salt);
            header = header(salt);
        } else if (decrypt && !unsalted) {
            // Before version 3, OpenSSL wrote the header with -S too.
            input.skipIfNext(header(salt));
        }
        byte[] derived = derive(hashName, secret, salt, cipher.keyBytes() + cipher.ivBytes());
        Secrets secrets = new Secrets(
                key != null ? key : Arrays.copyOf(derived, cipher.keyBytes()),
                iv != null ? iv : Arrays.copyOfRange(derived, cipher.keyBytes(), derived.length),
                salt,
                header);
        Arrays.fill(secret, (byte) 0);
        Arrays.fill(derived, (byte) 0);
        return secrets;
    }

    /** Where the password is read from, if from a file or a descriptor. */
    public @Nullable Path passwordFile() {
        return passwordFile != null || passwordSource == null ? passwordFile : Passwords.fileOf(passwordSource);
    }

    /** Whether a password is open to guessing at full speed. */
    public boolean derivesWeakly() {
        return hexKey == null && !pbkdf2 && iterations == null;
    }

    private byte[] password(CipherName cipher, boolean decrypt, Passwords passwords)
            throws Failure, InterruptedException {
        if (password != null) {
            return RawText.ofArgument(password);
        } else if (passwordFile != null) {
            return passwords.fromKeyFile(passwordFile);
        } else if (passwordSource != null) {
            return passwords.from(passwordSource);
        }
        return Passwords.ask(
                "enter " + cipher.name().toUpperCase(Locale.ROOT) + (decrypt ? " decryption" : " encryption")
                        + " password:",
                !decrypt);
    }

    private String hashName() throws Failure {
        if (iterations != null && iterations < 1) {
            throw new Failure("-iter takes a number from 1 on");
        }
        String name = hash.toLowerCase(Locale.ROOT);
        HashName known = HashName.ALL.get(name);
        if (known == null && !name.matches("md5|sha-1|sha3-(224|256|384|512)")) {
            throw new Failure("-md takes md5, sha1, or one of SHA-2 or SHA-3, and not " + hash);
        }
        return known != null ? known.standardName() : name.toUpperCase(Locale.ROOT);
    }

    private byte[] derive(String hashName, byte[] secret, byte[] salt, int length) throws Failure {
        try {
            return pbkdf2 || iterations != null
                    ? KeyDerivation.pbkdf2(
                            hashName, secret, salt, iterations != null ? iterations : DEFAULT_ITERATIONS, length)
                    : KeyDerivation.older(hashName, secret, salt, length);
        } catch (GeneralSecurityException e) {
            throw new Failure("this JRE cannot derive a key with " + hash);
        }
    }

    private static byte[] header(byte[] salt) {
        return ByteBuffer.allocate(MAGIC.length + SALT_BYTES)
                .put(MAGIC)
                .put(salt)
                .array();
    }

    private static byte[] readSalt(Input input) throws Failure {
        byte[] salt = new byte[SALT_BYTES];
        if (!input.skipIfNext(MAGIC)) {
            throw new Failure(input.name()
                    + " does not begin with a salt: it is cut or no ciphertext, or needs -a, -nosalt, -S or -K");
        }
        if (input.read(salt, SALT_BYTES) != SALT_BYTES) {
            throw new Failure(input.name() + " is cut short inside its salt");
        }
        return salt;
    }

    /** OpenSSL pads a short value with zeros and cuts a long one, which hides a typing mistake. */
    private static byte[] parse(String what, String hex, int bytes, String user) throws Failure {
        if (!hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw new Failure("the " + what + " is not hexadecimal");
        }
        if (hex.length() != 2 * bytes) {
            throw new Failure("the " + what + " has " + hex.length() + " hexadecimal digits, and " + user + " needs "
                    + 2 * bytes + (hex.length() < 2 * bytes ? " (OpenSSL would add zeros)" : ""));
        }
        return HexFormat.of().parseHex(hex);
    }
}
