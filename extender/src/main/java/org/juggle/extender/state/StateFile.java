package org.juggle.extender.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.juggle.extender.support.Log;

/** The choices in a folder that this process has locked. Their file is always whole. Thread-safe. */
final class StateFile implements AutoCloseable {
    private static final int LARGEST_FILE = 1 << 20;
    /** Closing any channel to a file drops this process's lock on it, so a second framework's is never closed. */
    private static final List<FileChannel> OUTDONE = new CopyOnWriteArrayList<>();

    private final Path file;
    private final FileChannel lock;
    private volatile Choices choices = Choices.NONE;

    /** Why the file lacks the latest change, if it does. */
    private @Nullable String unsaved;

    private StateFile(Path folder) throws IOException {
        file = Files.createDirectories(folder).resolve("state.json");
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** The exception's message is one line. */
    static StateFile open(Path folder) throws IOException {
        try {
            StateFile state = new StateFile(folder);
            state.lockAndRead();
            return state;
        } catch (IOException e) {
            throw new IOException("cannot keep the state in " + folder + ": " + reasonOf(e), e);
        }
    }

    private static String reasonOf(IOException e) {
        if (e instanceof FileAlreadyExistsException) {
            return "it is no folder";
        }
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }

    private void lockAndRead() throws IOException {
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another Juggle uses it");
            }
            if (Files.exists(file)) {
                read();
            }
        } catch (OverlappingFileLockException e) {
            OUTDONE.add(lock);
            throw new IOException("another Juggle uses it", e);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    private void read() throws IOException {
        Optional<Choices> found;
        try (InputStream bytes = Files.newInputStream(file)) {
            found = Choices.parse(new String(bytes.readNBytes(LARGEST_FILE), UTF_8));
        }
        if (found.isEmpty()) {
            Path aside = file.resolveSibling("damaged-" + System.currentTimeMillis() + ".json");
            Files.move(file, aside);
            Log.warn(file + " is damaged, or not JSON in UTF-8, so nothing is restored; it is now "
                    + aside.getFileName());
        } else if (found.get().version() != Choices.VERSION) {
            Log.warn(file + " has version " + found.get().version() + " and this Juggle reads version "
                    + Choices.VERSION + ", so nothing is restored or kept; remove the file, or upgrade Juggle");
        }
        choices = found.orElse(Choices.NONE);
    }

    Choices choices() {
        return choices;
    }

    /** Returns once the change is on the disk, or {@link #unsaved} says why it is not. */
    synchronized void change(UnaryOperator<Choices> edit) {
        Choices next = edit.apply(choices);
        if (!lock.isOpen() || (next.equals(choices) && unsaved == null)) {
            return;
        } else if (next.version() != Choices.VERSION) {
            unsaved = file + " is of another version of Juggle";
            return;
        }
        choices = next;
        try {
            write(next.toJson());
            unsaved = null;
        } catch (IOException e) {
            unsaved = file + " cannot be written: " + reasonOf(e);
            Log.warn("the state cannot be saved, so a restart would lose the last change: " + reasonOf(e));
        }
    }

    synchronized Optional<String> unsaved() {
        return Optional.ofNullable(unsaved);
    }

    private void write(String text) throws IOException {
        Path draft = file.resolveSibling("state.json.new");
        // Not a channel, which an interrupt would close.
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
            out.write(text.getBytes(UTF_8));
            out.getFD().sync();
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(requireNonNull(file.getParent()))) {
            folder.force(true);
        } catch (IOException e) {
            // Not every file system can. A power cut may then bring back the file before.
        }
    }

    @Override
    public synchronized void close() {
        try {
            lock.close();
        } catch (IOException e) {
            Log.warn("the state's lock cannot be given up: " + reasonOf(e));
        }
    }
}
