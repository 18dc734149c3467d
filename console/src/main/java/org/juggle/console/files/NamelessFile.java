package org.juggle.console.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Optional;

/** Linux's {@code O_TMPFILE}, which the JDK lacks: a private file that is gone with its process, until it is named. */
final class NamelessFile implements AutoCloseable {
    private static final int READ_WRITE = 2;
    private static final int CLOSE_ON_EXEC = 0x8_0000;
    private static final int NAMELESS = 0x40_0000;
    private static final int OWNER_ONLY = 0x180;
    private static final int CURRENT_FOLDER = -100;
    private static final int FOLLOW_LINK = 0x400;

    private interface C extends Library {
        int open64(byte[] path, int flags, int mode) throws LastErrorException;

        int linkat(int fromFolder, byte[] from, int toFolder, byte[] to, int flags) throws LastErrorException;

        int rename(byte[] from, byte[] to) throws LastErrorException;

        int close(int descriptor);

        String strerror(int code);
    }

    private final C system;
    private final int descriptor;

    private NamelessFile(C system, int descriptor) {
        this.system = system;
        this.descriptor = descriptor;
    }

    /** Empty where there are none, as on FAT and NFS. */
    static Optional<NamelessFile> in(Path folder) {
        // Its own default is a folder whose name others can foresee.
        System.setProperty("jna.tmpdir", System.getProperty("java.io.tmpdir"));
        try {
            C system = Native.load("c", C.class);
            int onlyAFolder = Platform.isARM() || Platform.isPPC() ? 0x4000 : 0x1_0000;
            int flags = NAMELESS | onlyAFolder | READ_WRITE | CLOSE_ON_EXEC;
            return Optional.of(new NamelessFile(system, system.open64(bytesOf(folder), flags, OWNER_ONLY)));
        } catch (LastErrorException | LinkageError e) {
            return Optional.empty();
        }
    }

    /** Opens it, and sets its attributes. */
    Path handle() {
        return Path.of("/proc/self/fd/" + descriptor);
    }

    /** Linux links to no name that is taken, so then it goes by way of {@code spare}. */
    void name(Path target, Optional<Path> spare) throws IOException {
        byte[] last = bytesOf(target);
        byte[] first = spare.map(NamelessFile::bytesOf).orElse(last);
        try {
            system.linkat(CURRENT_FOLDER, bytesOf(handle()), CURRENT_FOLDER, first, FOLLOW_LINK);
            system.rename(first, last);
        } catch (LastErrorException e) {
            throw new IOException(system.strerror(e.getErrorCode()), e);
        }
    }

    /** Only a URI gives a path's bytes as they are. */
    private static byte[] bytesOf(Path file) {
        return (URLDecoder.decode(file.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1) + '\0')
                .getBytes(ISO_8859_1);
    }

    @Override
    public void close() {
        system.close(descriptor);
    }
}
