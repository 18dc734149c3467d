package org.juggle.bitstreams;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Names one build of a static design. A partial fits no other, and no field of a bitstream says which
 * it is, so the build records it in the header.
 *
 * @param digest the SHA-256, in lower-case hexadecimal, of a file that stands for the build, such as its
 *     full bitstream
 */
public record StaticDesign(String digest) {
    private static final Pattern SHA_256 = Pattern.compile("\\p{XDigit}{64}");

    public StaticDesign {
        if (!SHA_256.matcher(digest).matches()) {
            throw new IllegalArgumentException("a static design's digest has 64 hexadecimal digits");
        }
        digest = digest.toLowerCase(Locale.ROOT);
    }

    /** Absent if the text is no digest. */
    public static Optional<StaticDesign> parse(String text) {
        return SHA_256.matcher(text).matches() ? Optional.of(new StaticDesign(text)) : Optional.empty();
    }

    /** The one that a header records, if any. */
    public static Optional<StaticDesign> recordedIn(BitHeader header) {
        return header.option(Bitstream.STATIC_DESIGN_OPTION).flatMap(StaticDesign::parse);
    }

    /** The one that a file stands for; {@code sha256sum} gives the same digest. */
    public static StaticDesign of(Path file) throws IOException {
        try (DigestInputStream bytes =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return new StaticDesign(
                    HexFormat.of().formatHex(bytes.getMessageDigest().digest()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JRE has SHA-256", e);
        }
    }

    /** Enough of the digest to tell two apart in a message. */
    @Override
    public String toString() {
        return digest.substring(0, 12);
    }
}
