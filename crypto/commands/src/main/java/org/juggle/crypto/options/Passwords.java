package org.juggle.crypto.options;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.RawText;
import org.juggle.console.files.Clashes;
import org.juggle.shell.text.Text;

/** Reads a password where OpenSSL would, and as the same bytes. No message holds any of it. */
final class Passwords {
    /** OpenSSL cuts a longer line here. */
    private static final int LONGEST_LINE = 1023;

    private static final int LONGEST_IN_KEY_FILE = 127;

    private static final File TERMINAL = new File("/dev/tty");

    private final boolean seals;

    /** One that {@code seals} new data refuses a line of which next to nothing would count. */
    Passwords(boolean seals) {
        this.seals = seals;
    }

    /** Takes the argument of {@code -pass}. A carriage return at a line's end is part of the password. */
    byte[] from(String source) throws Failure {
        String rest = source.substring(source.indexOf(':') + 1);
        byte[] raw = RawText.ofArgument(source);
        if (source.startsWith("pass:")) {
            return Arrays.copyOfRange(raw, "pass:".length(), raw.length);
        } else if (source.startsWith("env:")) {
            return RawText.ofVariable(rest).orElseThrow(() -> new Failure("the environment has no variable " + rest));
        } else if (source.equals("stdin")) {
            return passwordIn(firstLine(System.in, "standard input", LONGEST_LINE), "standard input", LONGEST_LINE);
        }
        Path file = fileOf(source);
        if (file == null) {
            throw new Failure("-pass takes pass:TEXT, env:NAME, file:PATH, fd:NUMBER or stdin");
        }
        return passwordIn(file);
    }

    /** The file that the argument of {@code -pass} names. */
    static @Nullable Path fileOf(String source) {
        if (source.startsWith("file:")) {
            byte[] raw = RawText.ofArgument(source);
            return RawText.pathOf(Arrays.copyOfRange(raw, "file:".length(), raw.length));
        } else if (source.matches("fd:\\d+")) {
            return Path.of("/dev/fd", source.substring("fd:".length()));
        }
        return source.equals("stdin") ? Clashes.STANDARD_INPUT : null;
    }

    /** Takes the argument of {@code -kfile}, which unlike {@code -pass} drops a carriage return. */
    byte[] fromKeyFile(Path file) throws Failure {
        byte[] line = firstLineOf(file, LONGEST_IN_KEY_FILE);
        int length = line.length;
        while (length != 0 && line[length - 1] == '\r') {
            length--;
        }
        return passwordIn(Arrays.copyOf(line, length), file.toString(), LONGEST_IN_KEY_FILE);
    }

    private byte[] passwordIn(Path file) throws Failure {
        return passwordIn(firstLineOf(file, LONGEST_LINE), file.toString(), LONGEST_LINE);
    }

    /** For OpenSSL a line is a C string. Its bytes are kept, with a warning if they are not what was meant. */
    private byte[] passwordIn(byte[] line, String name, int limit) throws Failure {
        String text = new String(line, ISO_8859_1);
        int zero = text.indexOf(0);
        if (zero == 0) {
            throw new Failure("cannot read the password from " + name
                    + ": it begins with a zero byte, so it is no text or UTF-16");
        }
        boolean isBlank = text.isEmpty() || text.equals("\r");
        if (seals && (zero > 0 || isBlank)) {
            throw new Failure("the first line of " + name
                    + (isBlank ? " is blank" : " has a zero byte, as UTF-16 and binary files do, which ends a password")
                    + ", so anyone could guess the key; give a line of text in UTF-8");
        }
        String surprise = null;
        if (zero >= 0) {
            surprise = "has a zero byte, as a file in UTF-16 does, and the password ends there; save it as UTF-8";
        } else if (isBlank) {
            surprise = "is blank, so the password is empty";
        } else if (line.length == limit) {
            surprise = "is read only up to its first " + limit + " bytes"
                    + (limit < LONGEST_LINE
                            ? "; for a file that Juggle's first release encrypted, use -pass file:"
                            : "");
        } else if (text.startsWith(new String("\uFEFF".getBytes(UTF_8), ISO_8859_1)) || text.endsWith("\r")) {
            surprise = "has a byte-order mark or a carriage return, which is part of the password";
        }
        if (surprise != null) {
            System.err.println("juggle: warning: the first line of " + Text.printable(name) + " " + surprise);
        }
        return zero < 0 ? line : Arrays.copyOf(line, zero);
    }

    private static byte[] firstLineOf(Path file, int limit) throws Failure {
        try (InputStream in = Files.newInputStream(file)) {
            return firstLine(in, file.toString(), limit);
        } catch (IOException e) {
            throw Failure.cannot("read the password from", file, e);
        }
    }

    private static byte[] firstLine(InputStream in, String name, int limit) throws Failure {
        try {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            while (line.size() < limit) {
                int next = in.read();
                if (next < 0 && line.size() == 0) {
                    throw new Failure("cannot read the password from " + name + ": it is empty");
                }
                if (next < 0 || next == '\n') {
                    break;
                }
                line.write(next);
            }
            return line.toByteArray();
        } catch (IOException e) {
            throw Failure.cannot("read the password from", name, e);
        }
    }

    /** Asks on the terminal, also while the standard streams are pipes, which Java's console cannot. */
    static byte[] ask(String prompt, boolean twice) throws Failure, InterruptedException {
        try (InputStream in = new FileInputStream(TERMINAL);
                PrintStream out = new PrintStream(TERMINAL, UTF_8)) {
            Thread restore = new Thread(() -> setEcho(true));
            Runtime.getRuntime().addShutdownHook(restore);
            try {
                if (!setEcho(false)) {
                    throw new Failure("the terminal would show the password; give -pass");
                }
                byte[] password = askOnce(in, out, prompt);
                if (twice && !Arrays.equals(password, askOnce(in, out, "Verifying - " + prompt))) {
                    throw new Failure("the two passwords differ");
                }
                return password;
            } finally {
                setEcho(true);
                Runtime.getRuntime().removeShutdownHook(restore);
            }
        } catch (IOException e) {
            throw new Failure("there is no terminal to ask for a password on; give -pass or -K");
        }
    }

    private static byte[] askOnce(InputStream in, PrintStream out, String prompt) throws Failure {
        out.print(prompt);
        out.flush();
        byte[] password = firstLine(in, "the terminal", LONGEST_LINE);
        out.println();
        if (password.length == 0) {
            throw new Failure("the password is empty");
        }
        return password;
    }

    private static boolean setEcho(boolean on) {
        try {
            return new ProcessBuilder("stty", on ? "echo" : "-echo")
                            .redirectInput(TERMINAL)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
