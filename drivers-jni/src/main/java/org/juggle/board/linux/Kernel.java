package org.juggle.board.linux;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.NativeLibraries;
import org.juggle.board.file.BoardFile;

/**
 * The kernel's device files and sysfs attributes. Each failure names the file, the errno and what to do.
 *
 * @param root the folder that holds {@code dev}, {@code sys} and {@code lib}
 * @param calls the table of system calls
 */
public record Kernel(Path root, long calls) {
    /** An attribute is at most a page, and is read at once. */
    private static final int ATTRIBUTE_BYTES = 4096;

    public static Kernel running(Path root, NativeLibraries libraries) throws BoardException {
        libraries.load(NativeLibraries.DRIVERS);
        return new Kernel(root, Linux.runningKernel());
    }

    Path path(String fromRoot) {
        return root.resolve(fromRoot);
    }

    /** In order. Empty if the folder is not there. */
    List<Path> list(String fromRoot) throws BoardException {
        try (Stream<Path> entries = Files.list(path(fromRoot))) {
            return entries.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new BoardException("cannot list " + path(fromRoot) + ": " + e);
        }
    }

    boolean mayUse(Path device) {
        return Linux.access(calls, bytesOf(device), Linux.READ | Linux.WRITE) == 0;
    }

    /** Checks without opening. {@code ifMissing} says what to do if the file is not there. */
    public void require(Path file, int mode, String ifMissing) throws BoardException {
        int result = Linux.access(calls, bytesOf(file), mode);
        if (result == Linux.ENOENT) {
            throw new BoardException("there is no " + file + "; " + ifMissing, result);
        }
        check(result, (mode & Linux.WRITE) != 0 ? "write" : "read", file);
    }

    /** The same for a device of a card. */
    public void require(BoardFile.Device device, int mode) throws BoardException {
        require(device.path(), mode, "is the card's design loaded, and its kernel module too?");
    }

    public KernelFile open(Path file, int mode) throws BoardException {
        return new KernelFile(calls, file, check(Linux.open(calls, bytesOf(file), mode), "open", file));
    }

    String readText(Path attribute) throws BoardException {
        try (KernelFile file = open(attribute, Linux.READ)) {
            return new String(file.read(ATTRIBUTE_BYTES), US_ASCII).strip();
        }
    }

    /** Absent if the attribute is not there, or its driver has nothing behind it. */
    Optional<String> readTextIfAny(Path attribute) throws BoardException {
        try {
            return Optional.of(readText(attribute));
        } catch (BoardException e) {
            if (e.errno() == Linux.ENOENT) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Takes decimal, or hexadecimal after {@code 0x}. */
    long readNumber(Path attribute) throws BoardException {
        String text = readText(attribute);
        try {
            return text.startsWith("0x") ? Long.parseUnsignedLong(text.substring(2), 16) : Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new BoardException(attribute + " holds '" + text + "', which is no number");
        }
    }

    /** Each write is a command of its own, so a short one is a failure and is not continued. */
    void writeText(Path attribute, String text) throws BoardException {
        byte[] line = (text + "\n").getBytes(US_ASCII);
        try (KernelFile file = open(attribute, Linux.WRITE)) {
            int written = file.write(line, 0, line.length);
            if (written != line.length) {
                throw new BoardException(attribute + " took only " + written + " of " + line.length + " bytes");
            }
        }
    }

    private static byte[] bytesOf(Path file) {
        return file.toString().getBytes(UTF_8);
    }

    /** Returns a result that is no errno. */
    static int check(int result, String action, Path file) throws BoardException {
        if (result >= 0) {
            return result;
        }
        String remedy = switch (result) {
            case Linux.EACCES, Linux.EPERM ->
                "; run boards/linux/install.sh for its udev rule, and join the group juggle";
            case Linux.EBUSY -> "; another program is using it";
            default -> "";
        };
        throw new BoardException(
                "cannot " + action + " " + file + ": " + Linux.describe(result).toLowerCase(Locale.ROOT) + remedy,
                result);
    }
}
