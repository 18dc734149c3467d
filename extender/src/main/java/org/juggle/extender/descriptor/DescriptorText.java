package org.juggle.extender.descriptor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decodes a descriptor. An editor that saves in another encoding leaves the XML declaration as it
 * was, so where the bytes show their encoding they are believed first.
 */
final class DescriptorText {
    private static final Pattern DECLARATION = Pattern.compile("^\\s*<\\?xml\\s[^>]*>");
    private static final Pattern ENCODING = Pattern.compile("encoding\\s*=\\s*[\"']([^\"']*)");
    private static final int PREFIX_BYTES = 256;

    private DescriptorText() {}

    /** Returns the text without its byte-order mark and declaration, and with every line where it was. */
    static String decode(byte[] file) throws DescriptorException {
        Charset charset = charsetOf(file);
        CharBuffer decoded = CharBuffer.allocate(file.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(file), decoded, true);
        String text = decoded.flip().toString().replaceFirst("^\uFEFF", "");
        if (!result.isUnderflow()) {
            throw new DescriptorException(
                    (int) (text + " ").lines().count(), "the file is not valid " + charset + "; save it as UTF-8");
        }
        if (text.isBlank()) {
            throw new DescriptorException(1, "the file is empty");
        }
        return DECLARATION
                .matcher(text)
                .replaceFirst(declaration -> declaration.group().replaceAll("\\S", ""));
    }

    private static Charset charsetOf(byte[] file) throws DescriptorException {
        String start = new String(file, 0, Math.min(file.length, PREFIX_BYTES), StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u00FE\u00FF") || start.startsWith("\0")) {
            return StandardCharsets.UTF_16BE;
        }
        if (start.startsWith("\u00FF\u00FE") || start.startsWith("\0", 1)) {
            return StandardCharsets.UTF_16LE;
        }
        // A UTF-8 byte-order mark keeps this from matching, and so wins.
        Matcher declaration = DECLARATION.matcher(start);
        Matcher encoding = ENCODING.matcher(declaration.find() ? declaration.group() : "");
        if (!encoding.find() || encoding.group(1).toUpperCase(Locale.ROOT).startsWith("UTF")) {
            return UTF_8;
        }
        try {
            return Charset.forName(encoding.group(1));
        } catch (IllegalArgumentException e) {
            throw new DescriptorException(
                    1, "the encoding '" + encoding.group(1) + "' is unknown; save the file as UTF-8");
        }
    }
}
