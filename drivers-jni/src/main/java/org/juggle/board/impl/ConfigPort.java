package org.juggle.board.impl;

import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.WeakHashMap;
import org.juggle.bitstreams.Bitstream;
import org.juggle.comodule.HardwareFault;

/**
 * The configuration port. It takes one bitstream at a time. The latest ones stay in its DMA buffer,
 * which is filled as a ring, so services that take turns are written without a copy.
 */
final class ConfigPort {
    private static final int BUFFER_BYTES = 4 << 20;
    /** The DMA reads from multiples of eight bytes. */
    private static final int ALIGNMENT_WORDS = 2;

    private record Extent(int from, int to) {}

    private final Bus bus;
    private final long port;
    // A view of native memory: touched only while the bus is acquired.
    private final IntBuffer buffer;
    private final Map<Bitstream, Extent> resident = new WeakHashMap<>();
    private int nextFree;

    ConfigPort(Bus bus, BoardLayout.Port layout) {
        this.bus = bus;
        this.port = bus.call(
                pointer -> Drivers.openPort(pointer, layout.base(), layout.dma(), layout.dmaInterrupt(), BUFFER_BYTES));
        if (port == 0) {
            throw new HardwareFault("out of DMA memory for the configuration port");
        }
        this.buffer = Drivers.portBuffer(port).order(ByteOrder.nativeOrder()).asIntBuffer();
    }

    synchronized void reset() {
        bus.run(pointer -> check(Drivers.beginLoad(port)));
    }

    synchronized void load(Bitstream bitstream) {
        bus.run(pointer -> {
            check(Drivers.beginLoad(port));
            Extent whole = resident.get(bitstream);
            if (whole != null) {
                write(whole);
            } else {
                copyAndWrite(bitstream);
            }
            check(Drivers.endLoad(port));
        });
    }

    private void copyAndWrite(Bitstream bitstream) {
        IntBuffer words = bitstream.words();
        for (int done = 0; done < words.limit(); done += buffer.capacity()) {
            int count = Math.min(buffer.capacity(), words.limit() - done);
            Extent piece = claim(count);
            buffer.put(piece.from, words, done, count);
            if (count == words.limit()) {
                resident.put(bitstream, piece);
            }
            write(piece);
        }
    }

    private Extent claim(int words) {
        int from = nextFree + words <= buffer.capacity() ? nextFree : 0;
        Extent claimed = new Extent(from, from + words);
        resident.values().removeIf(other -> other.from < claimed.to && claimed.from < other.to);
        nextFree = claimed.to + Math.floorMod(-claimed.to, ALIGNMENT_WORDS);
        return claimed;
    }

    private void write(Extent words) {
        check(Drivers.writeWords(port, words.from, words.to - words.from));
    }

    private static void check(int status) {
        if (status < 0) {
            throw new HardwareFault(Drivers.describe(status));
        }
    }

    void free() {
        Drivers.free(port);
    }
}
