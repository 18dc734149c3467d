package org.juggle.board.linux;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.ByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.juggle.board.devicefile.OpenDevice;
import org.juggle.board.driver.BoardException;
import org.juggle.board.file.BoardFile.Device;

/** A stream's character device or FIFO, locked. */
public final class StreamDevice implements OpenDevice {
    private final KernelFile file;
    private final ByteChannel channel;
    private boolean isClosed;

    private StreamDevice(KernelFile file, boolean writes) {
        FileDescriptor descriptor = new FileDescriptor();
        Linux.setDescriptor(descriptor, file.descriptor());
        this.file = file;
        this.channel =
                writes ? new FileOutputStream(descriptor).getChannel() : new FileInputStream(descriptor).getChannel();
    }

    /** Checks without opening, which may block, and which resets a Xillybus stream. */
    public static void examine(Kernel kernel, Device device, int mode) throws BoardException {
        kernel.require(device, mode);
        if (Files.isRegularFile(device.path()) || Files.isDirectory(device.path())) {
            throw new BoardException(device.origin().error(device.path() + " is neither a device nor a FIFO"));
        }
    }

    /** A parameter of the xdma module that limits a transfer's time, with its value. */
    public static Optional<String> timeoutOfXdma(Kernel kernel) {
        for (String name : List.of("c2h_timeout", "h2c_timeout")) {
            try {
                String seconds = kernel.readText(kernel.path("sys/module/xdma/parameters/" + name));
                if (!seconds.equals("0")) {
                    return Optional.of(name + " of " + seconds + " s");
                }
            } catch (BoardException noSuchModule) {
                return Optional.empty();
            }
        }
        return Optional.empty();
    }

    static OpenDevice open(Kernel kernel, Path path, boolean writes) throws BoardException {
        KernelFile file = kernel.open(path, writes ? Linux.WRITE : Linux.READ);
        try {
            file.lock();
        } catch (BoardException e) {
            file.close();
            throw e;
        }
        return new StreamDevice(file, writes);
    }

    @Override
    public ByteChannel channel() {
        return channel;
    }

    @Override
    public synchronized void writeNothing() throws IOException {
        try {
            // Once it is closed, its number may be another file's.
            if (!isClosed) {
                file.write(new byte[1], 0, 0);
            }
        } catch (BoardException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (this) {
            isClosed = true;
        }
        channel.close();
    }
}
