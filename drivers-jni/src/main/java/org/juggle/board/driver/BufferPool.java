package org.juggle.board.driver;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a board's buffers. Java cannot take a buffer back, so its memory is used again only once nothing reaches it
 * or a view of it, and the whole is freed only when the board has closed and the last buffer has gone. Thread-safe.
 */
public final class BufferPool {
    /** No two buffers share a line of a cache. */
    private static final int LINE_BYTES = 64;

    /** Where the CPU and the DMAs find the memory, and how to give it up. */
    public record Memory(long address, long dmaAddress, int bytes, Runnable free) {}

    private record Block(int offset, int bytes, PhantomReference<ByteBuffer> buffer) {
        int end() {
            return offset + Math.toIntExact(inLines(bytes));
        }
    }

    private final Supplier<Optional<Memory>> source;
    private final TreeMap<Integer, Block> blocks = new TreeMap<>();
    private volatile @Nullable Memory memory;
    private @Nullable Cleaner cleaner;
    private boolean closed;

    /** The source is asked when a buffer is first wanted, and again while it has no memory. */
    BufferPool(Supplier<Optional<Memory>> source) {
        this.source = source;
    }

    private static long inLines(long bytes) {
        return (bytes + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
    }

    Optional<ByteBuffer> allocate(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("a buffer cannot have " + bytes + " bytes");
        }
        Memory whole = bytes == 0 ? null : open();
        if (whole == null) {
            return Optional.empty();
        }
        ByteBuffer buffer = take(bytes);
        if (buffer == null && bytes <= whole.bytes) {
            // As the JDK does for its direct buffers.
            System.gc();
            buffer = take(bytes);
        }
        return buffer == null ? refuse(bytes, whole) : Optional.of(buffer);
    }

    private synchronized @Nullable Memory open() {
        if (memory == null && !closed) {
            memory = source.get().orElse(null);
        }
        return closed ? null : memory;
    }

    private synchronized @Nullable ByteBuffer take(int bytes) {
        Memory whole = memory;
        if (closed || whole == null) {
            return null;
        }
        int offset = findRoom(bytes, whole);
        if (offset < 0) {
            // The cleaner may not have come to these yet.
            blocks.values().stream()
                    .filter(block -> block.buffer.refersTo(null))
                    .toList()
                    .forEach(this::free);
            offset = findRoom(bytes, whole);
        }
        if (offset < 0) {
            return null;
        }
        // The virtual board does not clear its memory.
        Drivers.wipe(whole.address + offset, bytes);
        ByteBuffer buffer = Drivers.viewOf(whole.address + offset, bytes);
        Block block = new Block(offset, bytes, new PhantomReference<>(buffer, null));
        cleaner = cleaner == null ? Cleaner.create() : cleaner;
        cleaner.register(buffer, () -> free(block));
        blocks.put(offset, block);
        return buffer;
    }

    private int findRoom(int bytes, Memory whole) {
        int offset = 0;
        for (Block block : blocks.values()) {
            if (block.offset - offset >= bytes) {
                return offset;
            }
            offset = block.end();
        }
        return whole.bytes - offset >= bytes ? offset : -1;
    }

    private synchronized Optional<ByteBuffer> refuse(int bytes, Memory whole) {
        if (closed) {
            return Optional.empty();
        }
        throw new IllegalStateException(String.format(
                Locale.ROOT,
                "the board has no room for a buffer of %,d bytes: of its %,d, those still reachable hold %,d",
                bytes,
                whole.bytes,
                blocks.values().stream().mapToLong(Block::bytes).sum()));
    }

    private synchronized void free(Block block) {
        if (blocks.remove(block.offset, block)) {
            Drivers.wipe(requireNonNull(memory).address + block.offset, block.bytes);
            freeIfUnused();
        }
    }

    /** What remains of a buffer as a DMA can read it, or null if it cannot. */
    @Nullable
    DmaArea readable(ByteBuffer buffer) {
        Memory whole = memory;
        if (whole == null || !buffer.isDirect() || !buffer.hasRemaining()) {
            return null;
        }
        long offset = Drivers.addressOf(buffer) + buffer.position() - whole.address;
        return offset < 0 || offset >= whole.bytes || offset % RegionDma.ALIGNMENT != 0
                ? null
                : new DmaArea(buffer.slice(), whole.dmaAddress + offset);
    }

    /** The same for writing, which also needs lines of the cache that the CPU has no other use for. */
    @Nullable
    DmaArea writable(ByteBuffer buffer) {
        DmaArea area = readable(buffer);
        if (area == null || area.address() % LINE_BYTES != 0) {
            return null;
        }
        return area.size() % LINE_BYTES == 0 || endsItsBlock(area) ? area : null;
    }

    private synchronized boolean endsItsBlock(DmaArea area) {
        int offset = (int) (area.address() - requireNonNull(memory).dmaAddress);
        Block block = requireNonNull(blocks.floorEntry(offset)).getValue();
        return offset + area.size() == block.offset + block.bytes;
    }

    /** The board's DMAs are gone. */
    synchronized void close() {
        closed = true;
        cleaner = null;
        freeIfUnused();
    }

    private void freeIfUnused() {
        Memory whole = memory;
        if (closed && whole != null && blocks.isEmpty()) {
            memory = null;
            whole.free.run();
        }
    }
}
