package org.juggle.crypto.streams;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;

/** A file or standard input, whose failures name it. */
public final class Input implements AutoCloseable {
    private static final int LONGEST_LOOK_AHEAD = 16;

    private final String name;
    private final PushbackInputStream stream;
    private final OptionalLong size;
    private long position;
    private Sink copy = (bytes, length) -> {};

    private Input(String name, InputStream stream, OptionalLong size) {
        this.name = name;
        this.stream = new PushbackInputStream(stream, LONGEST_LOOK_AHEAD);
        this.size = size;
    }

    /** Without a file, or with {@code -}, it is standard input. */
    public static Input open(@Nullable Path file) throws Failure {
        if (file == null || file.toString().equals("-")) {
            return new Input("standard input", System.in, OptionalLong.empty());
        }
        if (Files.isDirectory(file)) {
            throw new Failure("cannot read " + file + ": it is a folder");
        }
        try {
            OptionalLong size = Files.isRegularFile(file) ? OptionalLong.of(Files.size(file)) : OptionalLong.empty();
            return new Input(file.toString(), Files.newInputStream(file), size);
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        }
    }

    public static Input of(String name, byte[] bytes) {
        return new Input(name, new ByteArrayInputStream(bytes), OptionalLong.of(bytes.length));
    }

    public String name() {
        return name;
    }

    /** Absent for a pipe. */
    public OptionalLong remaining() {
        return size.isEmpty() ? size : OptionalLong.of(size.getAsLong() - position);
    }

    public Input decodingBase64() {
        return new Input(name, new Base64Input(stream), OptionalLong.empty());
    }

    /** Passes over up to 16 bytes, if they are the next. */
    public boolean skipIfNext(byte[] expected) throws Failure {
        try {
            byte[] next = stream.readNBytes(expected.length);
            if (!Arrays.equals(next, expected)) {
                stream.unread(next);
                return false;
            }
            position += next.length;
            return true;
        } catch (IOException e) {
            throw Failure.cannot("read", name, e);
        }
    }

    /** Shows all that is read to {@code sink}. */
    public void alsoSendTo(Sink sink) {
        copy = sink;
    }

    /** Returns fewer than {@code length} bytes only at the end. */
    public int read(byte[] into, int length) throws Failure {
        try {
            int count = stream.readNBytes(into, 0, length);
            position += count;
            copy.accept(into, count);
            return count;
        } catch (IOException e) {
            throw Failure.cannot("read", name, e);
        }
    }

    @Override
    public void close() throws Failure {
        try {
            stream.close();
        } catch (IOException e) {
            throw Failure.cannot("close", name, e);
        }
    }
}
