package org.juggle.board.driver;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.juggle.board.file.BridgeKind;
import org.juggle.comodule.Access;
import org.juggle.comodule.Declined;
import org.juggle.comodule.SharedBuffer;

/** A region's DMA memory for the buffers of a call. Its region uses it one thread at a time, with the bus in use. */
final class CallMemory {
    /** The guard works in lines of this size, so each buffer begins one. */
    static final int LINE_BYTES = 128;

    /** A status of the C drivers. */
    private static final int MEMORY_FAULT = -31;

    private static final int MOST_BUFFERS = 15;
    private static final int BUFFER_SHIFT = 28;
    private static final int WRITE_BITS = 16;
    private static final byte[] ZEROS = new byte[LINE_BYTES];

    /** By the guard's code for each. */
    private static final List<String> FAULTS = List.of(
            "",
            "the core read outside its call's buffers",
            "the core wrote outside its call's buffers",
            "the core began an illegal read burst",
            "the core made an illegal write burst",
            "the memory answered the core with an error");

    private final long region;
    private final String name;
    private final DmaArea area;
    private final Copies copies;
    private final List<KeptPackets> borrowers = new ArrayList<>();
    private List<SharedBuffer> shared = List.of();
    private int sharedBytes;

    CallMemory(long region, BoardLayout.Socket socket, Copies copies) {
        this.copies = copies;
        this.region = region;
        this.name = socket.name();
        if (socket.memoryBytes() != 0) {
            long guard = socket.bridges().stream()
                    .filter(bridge -> bridge.kind() == BridgeKind.SOCKET_BRIDGE)
                    .mapToLong(BoardLayout.Bridge::base)
                    .findFirst()
                    .orElse(0);
            Drivers.check(Drivers.addMemory(region, guard, socket.memoryBytes()));
        }
        this.area = socket.memoryBytes() == 0 ? DmaArea.NONE : DmaArea.of(region, DmaArea.Kind.CALL_MEMORY);
    }

    static long inLines(long bytes) {
        return (bytes + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
    }

    DmaArea area() {
        return area;
    }

    /** Where the part begins that no shared buffer has. */
    int firstFree() {
        return sharedBytes;
    }

    /** Returns where the part begins that neither a shared buffer nor a stream has. */
    int lendTo(KeptPackets borrower) {
        int free = sharedBytes;
        for (int at = borrowers.size() - 1; at >= 0; at--) {
            int end = borrowers.get(at).end();
            free = Math.max(free, end);
            if (end == 0 || borrowers.get(at) == borrower) {
                borrowers.remove(at);
            }
        }
        borrowers.add(borrower);
        return free;
    }

    /** Before all that is not shared is overwritten or wiped. */
    void reclaim() {
        borrowers.forEach(KeptPackets::evict);
        borrowers.clear();
    }

    long[] share(List<SharedBuffer> buffers) {
        refuseUnfit(buffers);
        reclaim();
        long[] pointers = new long[buffers.size()];
        int access = 0;
        shared = buffers.stream()
                .map(buffer -> new SharedBuffer(buffer.bytes().slice(), buffer.access()))
                .toList();
        for (int index = 0; index < pointers.length; index++) {
            ByteBuffer bytes = shared.get(index).bytes();
            int size = bytes.remaining();
            pointers[index] = Drivers.placeBuffer(region, index + 1, sharedBytes, size);
            Drivers.check(pointers[index]);
            // An output goes in too: what the core leaves of it must stay, and must not be an earlier call's.
            copies.copy(bytes, area.bytes(), sharedBytes);
            area.bytes().put(sharedBytes + size, ZEROS, 0, (int) inLines(size) - size);
            sharedBytes += (int) inLines(size);
            Access way = shared.get(index).access();
            access |= ((way != Access.OUT ? 1 : 0) | (way != Access.IN ? 1 << WRITE_BITS : 0)) << (index + 1);
        }
        Drivers.check(Drivers.openBuffers(region, sharedBytes, access));
        return pointers;
    }

    private void refuseUnfit(List<SharedBuffer> buffers) {
        if (!shared.isEmpty()) {
            throw new IllegalStateException("a call shares all its buffers at once");
        } else if (area.size() == 0) {
            throw new Declined("the board file gives " + name + " no memory-bytes, so it has no memory port");
        } else if (buffers.size() > MOST_BUFFERS) {
            throw new Declined("a core reaches at most " + MOST_BUFFERS + " buffers, not " + buffers.size()
                    + "; join some of them");
        }
        long needed = 0;
        for (SharedBuffer buffer : buffers) {
            if (buffer.access() != Access.IN && buffer.bytes().isReadOnly()) {
                throw new ReadOnlyBufferException();
            }
            needed += inLines(buffer.bytes().remaining());
        }
        if (needed > area.size()) {
            throw new Declined("the call's buffers take " + needed + " bytes, and the DMA memory of " + name + " has "
                    + area.size() + "; split the call, or raise memory-bytes in the board file");
        }
    }

    /** Returns a status of the C drivers. */
    int close() {
        return shared.isEmpty() ? 0 : Drivers.closeBuffers(region, sharedBytes);
    }

    void copyBack() {
        int at = 0;
        for (SharedBuffer buffer : shared) {
            if (buffer.access() != Access.IN) {
                copies.copy(area.bytes().slice(at, buffer.bytes().remaining()), buffer.bytes(), 0);
            }
            at += (int) inLines(buffer.bytes().remaining());
        }
    }

    void forget() {
        shared = List.of();
        sharedBytes = 0;
    }

    /** What the guard knows of a failure with this status and description. */
    Optional<String> explain(int status, String failure) {
        long state = shared.isEmpty() && status != MEMORY_FAULT ? -1 : Drivers.examineGuard(region);
        int fault = (int) (state >> (Integer.SIZE + 1));
        if (fault < 0 || fault >= FAULTS.size()) {
            return Optional.empty();
        } else if (fault == 0) {
            boolean isIdle = (state >> Integer.SIZE & 1) != 0;
            return isIdle
                    ? Optional.empty()
                    : Optional.of(failure + "; its memory port is stalled or busy in mid-burst");
        }
        return Optional.of(FAULTS.get(fault) + (fault == FAULTS.size() - 1 ? "" : ", " + placeOf((int) state)));
    }

    private String placeOf(int address) {
        int number = address >>> BUFFER_SHIFT;
        if (number == 0 || number > shared.size()) {
            return String.format("at 0x%08X, which is in none", address);
        }
        SharedBuffer buffer = shared.get(number - 1);
        return "in a burst at byte " + (address - (number << BUFFER_SHIFT)) + " of buffer " + number + ", which has "
                + buffer.bytes().remaining() + " bytes and is " + buffer.access();
    }
}
