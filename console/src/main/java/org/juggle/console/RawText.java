package org.juggle.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The bytes of arguments and variables. Java has decoded them by the locale, which loses what does not fit it. */
public final class RawText {
    private static final Charset LOCALE = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private static final char UNDECODED = 0xFFFD;

    private RawText() {}

    /** Of an argument, or of the part of one that follows {@code =}. */
    public static byte[] ofArgument(String argument) {
        for (byte[] raw : entriesOf("cmdline")) {
            int equals = new String(raw, ISO_8859_1).indexOf('=');
            for (byte[] part : List.of(raw, Arrays.copyOfRange(raw, equals + 1, raw.length))) {
                if (new String(part, LOCALE).equals(argument)) {
                    return part;
                }
            }
        }
        return argument.getBytes(LOCALE);
    }

    /** The file that an argument names, also if the name was saved in another encoding than the locale's. */
    public static Path pathOfArgument(String argument) {
        return argument.indexOf(UNDECODED) < 0 ? Path.of(argument) : pathOf(ofArgument(argument));
    }

    /** Only a URI gives a path its bytes as they are. */
    public static Path pathOf(byte[] name) {
        String text = new String(name, LOCALE);
        if (text.indexOf(UNDECODED) < 0) {
            return Path.of(text);
        }
        String escaped = HexFormat.of().withPrefix("%").formatHex(name).replace("%2f", "/");
        Path absolute = Path.of(URI.create("file://" + (name[0] == '/' ? "" : "/") + escaped));
        return name[0] == '/' ? absolute : absolute.subpath(0, absolute.getNameCount());
    }

    public static Optional<byte[]> ofVariable(String name) {
        for (byte[] raw : entriesOf("environ")) {
            if (new String(raw, ISO_8859_1).startsWith(name + "=")) {
                return Optional.of(Arrays.copyOfRange(raw, name.length() + 1, raw.length));
            }
        }
        return Optional.ofNullable(System.getenv(name)).map(value -> value.getBytes(LOCALE));
    }

    private static List<byte[]> entriesOf(String file) {
        try {
            return Stream.of(Files.readString(Path.of("/proc/self", file), ISO_8859_1)
                            .split("\0"))
                    .map(entry -> entry.getBytes(ISO_8859_1))
                    .toList();
        } catch (IOException withoutProc) {
            return List.of();
        }
    }
}
