package org.juggle.openssl;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/**
 * A file in memory that one client maps. This side only reads and writes it, and so works on a copy that the client
 * cannot change, and meets an end of file, not a bus error, if the client shortens it.
 */
final class SharedMemory implements Closeable {
    static final int PIECE_BYTES = 1 << 20;

    /** A piece goes to and fro in parts, so that one side copies a part while the other copies the next. */
    static final int PART_BYTES = 256 << 10;

    private static final int PIECE_AT = 4096;
    private static final Path FOLDER = Path.of("/dev/shm");

    private final Path path;
    private final FileChannel file;

    /** The client may be any user. What keeps others out is the file's name, in a folder that they cannot list. */
    SharedMemory() throws IOException {
        Path folder = Files.createTempDirectory(FOLDER, "juggle-");
        path = folder.resolve(UUID.randomUUID().toString());
        FileChannel opened = null;
        try {
            opened = FileChannel.open(path, CREATE_NEW, READ, WRITE);
            file = opened;
            // Every page now: if the file system were full later, the client would die of a bus error.
            write(ByteBuffer.allocate(PIECE_AT), 0);
            ByteBuffer zeros = ByteBuffer.allocate(PIECE_BYTES / 16);
            for (int at = 0; at < PIECE_BYTES; at += zeros.capacity()) {
                write(zeros.clear(), PIECE_AT + at);
            }
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-rw-rw-"));
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
        } catch (IOException e) {
            if (opened != null) {
                opened.close();
            }
            removeName();
            throw e;
        }
    }

    Path path() {
        return path;
    }

    void removeName() throws IOException {
        Files.deleteIfExists(path);
        Files.deleteIfExists(requireNonNull(path.getParent()));
    }

    /** Tells the client the smallest piece that would run in hardware. */
    void publish(Request.Cipher cipher, long smallestCall) throws IOException {
        ByteBuffer word = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        word.putInt(0, smallestCall > PIECE_BYTES ? 0 : (int) Math.max(1, smallestCall));
        write(word, cipher == Request.Cipher.AES ? 0 : Integer.BYTES);
    }

    private static ByteBuffer partOf(ByteBuffer piece, int at) {
        return piece.slice(at, Math.min(PART_BYTES, piece.capacity() - at));
    }

    void readPart(ByteBuffer piece, int at) throws IOException {
        ByteBuffer into = partOf(piece, at);
        while (into.hasRemaining()) {
            if (file.read(into, (long) PIECE_AT + at + into.position()) < 0) {
                throw new ProtocolException("the client has shortened the shared memory");
            }
        }
    }

    void writePart(ByteBuffer piece, int at) throws IOException {
        write(partOf(piece, at), (long) PIECE_AT + at);
    }

    private void write(ByteBuffer from, long at) throws IOException {
        while (from.hasRemaining()) {
            file.write(from, at + from.position());
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            removeName();
        }
    }
}
