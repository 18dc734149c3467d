package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a text file without what editors add and the tools stumble over. Each character stands for one byte. */
public final class SavedText {
    private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";
    private static final String NO_BREAK_SPACE = "\u00C2\u00A0";

    private SavedText() {}

    public static String read(Path file) throws IOException {
        return cleaned(Files.readString(file, ISO_8859_1));
    }

    static String cleaned(String saved) {
        boolean isUtf16 = saved.startsWith("\u00FF\u00FE") || saved.startsWith("\u00FE\u00FF");
        String text = isUtf16
                ? new String(new String(saved.getBytes(ISO_8859_1), UTF_16).getBytes(UTF_8), ISO_8859_1)
                : saved;
        return text.replace(UTF_8_MARK, "")
                .replaceAll("\r(?!\n)", "\n")
                .replace("\u001A", "")
                .replace(NO_BREAK_SPACE, " ");
    }

    /** A table for {@code $readmemh}. Verilator 5.006 drops a last value that no line end follows. */
    public static String ofTable(Path file) throws IOException {
        String text = read(file);
        return text.endsWith("\n") ? text : text + "\n";
    }
}
