package org.juggle.console.files;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;

/**
 * A file or standard output. A file is written under another name, and takes its own only at {@link
 * #commit}, so a failure leaves what was there.
 */
public final class Output implements AutoCloseable {
    private static final int MOST_LINKS = 40;

    private final String name;
    private final OutputStream stream;
    private final @Nullable Draft draft;

    private Output(String name, OutputStream stream, @Nullable Draft draft) {
        this.name = name;
        this.stream = stream;
        this.draft = draft;
    }

    /** Without a file, or with {@code -}, it is standard output. */
    public static Output open(@Nullable Path file) throws Failure {
        return open(file, false);
    }

    /** A secret is private from its first byte. */
    public static Output open(@Nullable Path file, boolean isSecret) throws Failure {
        if (file == null || List.of("-", "/dev/stdout").contains(file.toString())) {
            return new Output("standard output", new FileOutputStream(FileDescriptor.out), null);
        }
        try {
            boolean exists = Files.exists(file);
            if ((exists && !Files.isRegularFile(file))
                    || file.toString().matches("/dev/stderr|/(dev|proc/self)/fd/\\d+")) {
                // A device or a pipe cannot be replaced, and a redirected stream must not be.
                return new Output(file.toString(), Files.newOutputStream(file, StandardOpenOption.APPEND), null);
            }
            if (exists && !Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            Draft draft = new Draft(destinationOf(file), isSecret);
            return new Output(file.toString(), Channels.newOutputStream(draft.channel()), draft);
        } catch (IOException e) {
            throw Failure.cannot("write", file, e);
        }
    }

    /** The file that writing to this name reaches, also through a link to one that is not there yet. */
    static Path destinationOf(Path file) throws IOException {
        Path name = file.toAbsolutePath();
        for (int links = 0; !Files.exists(name) && Files.isSymbolicLink(name); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(file.toString(), null, "its links form a loop");
            }
            name = name.resolveSibling(Files.readSymbolicLink(name));
        }
        return Files.exists(name)
                ? name.toRealPath()
                : requireNonNull(name.getParent()).toRealPath().resolve(name.getFileName());
    }

    public void write(byte[] bytes, int length) throws Failure {
        try {
            stream.write(bytes, 0, length);
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }

    public void commit() throws Failure {
        try {
            if (draft != null) {
                draft.commit();
            }
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }

    @Override
    public void close() throws Failure {
        try (draft;
                stream) {
            stream.flush();
        } catch (IOException e) {
            throw Failure.cannot("write", name, e);
        }
    }
}
