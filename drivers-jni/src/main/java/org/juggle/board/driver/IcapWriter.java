package org.juggle.board.driver;

import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.WeakHashMap;
import org.juggle.bitstreams.Bitstream;
import org.juggle.comodule.HardwareFault;

/**
 * Feeds an ICAP controller. The latest bitstreams stay in its buffer, which is filled as a ring, so services that
 * take turns are written without a copy. Its user holds the bus, and lets in one thread at a time.
 */
final class IcapWriter {
    private static final int ALIGNMENT_WORDS = RegionDma.ALIGNMENT / Integer.BYTES;

    private record Extent(int from, int to) {}

    final long port;
    private final IntBuffer buffer;
    private final int transferWords;
    private final Map<Bitstream, Extent> resident = new WeakHashMap<>();
    private int nextFree;

    IcapWriter(Bus bus, BoardLayout.Icap layout) {
        BoardLayout.Dma dma = layout.dma();
        this.port = bus.call(pointer -> Drivers.openPort(
                pointer, layout.base(), layout.lite(), dma.sendBase(), dma.sendLine(), layout.bufferBytes()));
        if (port == 0) {
            throw new HardwareFault("out of DMA memory for the configuration port");
        }
        this.buffer = Drivers.portBuffer(port).order(ByteOrder.nativeOrder()).asIntBuffer();
        this.transferWords = !dma.exists() ? buffer.capacity() : dma.maxBytes() / Integer.BYTES;
    }

    void write(Bitstream bitstream) {
        Extent whole = resident.get(bitstream);
        if (whole != null) {
            write(whole);
            return;
        }
        Extent last = write(bitstream.words());
        if (last.to - last.from == bitstream.words().limit()) {
            resident.put(bitstream, last);
        }
    }

    /** Returns where the last piece lies. */
    private Extent write(IntBuffer words) {
        Extent piece = new Extent(0, 0);
        for (int done = 0; done < words.limit(); done += buffer.capacity()) {
            int count = Math.min(buffer.capacity(), words.limit() - done);
            piece = claim(count);
            buffer.put(piece.from, words, done, count);
            write(piece);
        }
        return piece;
    }

    void writeCommands(int... words) {
        Drivers.check(Drivers.writeCommands(port, words));
    }

    int readWord() {
        return Drivers.check(Drivers.readWord(port));
    }

    private Extent claim(int words) {
        int from = nextFree + words <= buffer.capacity() ? nextFree : 0;
        Extent claimed = new Extent(from, from + words);
        resident.values().removeIf(other -> other.from < claimed.to && claimed.from < other.to);
        nextFree = claimed.to + Math.floorMod(-claimed.to, ALIGNMENT_WORDS);
        return claimed;
    }

    private void write(Extent words) {
        for (int from = words.from; from < words.to; from += transferWords) {
            Drivers.check(Drivers.writeWords(port, from, Math.min(transferWords, words.to - from)));
        }
    }
}
