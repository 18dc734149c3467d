package org.juggle.board.impl;

import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.juggle.bitstreams.Bitstream;
import org.juggle.comodule.HardwareFault;

/** The configuration port. It takes one bitstream at a time. */
final class ConfigPort {
    private final Bus bus;
    private final long port;

    ConfigPort(Bus bus, BoardLayout.Port layout) {
        this.bus = bus;
        this.port = bus.call(pointer -> Drivers.openPort(
                pointer, layout.base(), layout.dma(), layout.dmaInterrupt(), NativeBoard.BUFFER_BYTES));
        if (port == 0) {
            throw new HardwareFault("out of DMA memory for the configuration port");
        }
    }

    synchronized void reset() {
        bus.run(pointer -> check(Drivers.beginLoad(port)));
    }

    synchronized void load(Bitstream bitstream) {
        bus.run(pointer -> {
            IntBuffer buffer =
                    Drivers.portBuffer(port).order(ByteOrder.nativeOrder()).asIntBuffer();
            IntBuffer words = bitstream.words();
            check(Drivers.beginLoad(port));
            for (int done = 0; done < words.limit(); done += buffer.capacity()) {
                int piece = Math.min(buffer.capacity(), words.limit() - done);
                buffer.put(0, words, done, piece);
                check(Drivers.writeWords(port, piece));
            }
            check(Drivers.endLoad(port));
        });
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
