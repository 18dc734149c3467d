package org.juggle.board.impl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.LongConsumer;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.Simulation;

/** A board driven by the C drivers, over any bottom layer. */
public class NativeBoard implements Board, AutoCloseable {
    private final BoardLayout layout;
    private final Bus bus;
    private final LongConsumer freeBus;
    private final List<NativeRegion> regions = new ArrayList<>();
    private final ConfigPort port;
    /** Each load is checked, and a bitstream is immutable, so a warm juggle need not walk its frames again. */
    private final Map<Bitstream, BoardRegion> checked = Collections.synchronizedMap(new WeakHashMap<>());

    /** Takes the board over in whatever state an earlier process left it. */
    NativeBoard(BoardLayout layout, Bus bus, LongConsumer freeBus) {
        this.layout = layout;
        this.bus = bus;
        this.freeBus = freeBus;
        this.port = new ConfigPort(bus, layout.port());
        for (BoardLayout.Socket socket : layout.sockets()) {
            regions.add(new NativeRegion(bus, socket, this::load));
        }
        regions.forEach(NativeRegion::isolate);
        port.reset();
    }

    void load(BoardRegion region, Bitstream bitstream) {
        try {
            if (!regionOf(bitstream).equals(region)) {
                throw new IllegalArgumentException("the bitstream is not for " + region.name());
            }
        } catch (BitstreamException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        port.load(bitstream);
    }

    @Override
    public BoardRegion regionOf(Bitstream bitstream) throws BitstreamException {
        BoardRegion region = checked.get(bitstream);
        if (region == null) {
            region = check(bitstream);
            checked.put(bitstream, region);
        }
        return region;
    }

    private BoardRegion check(Bitstream bitstream) throws BitstreamException {
        if (bitstream.idcode() != idcode()) {
            throw new BitstreamException(String.format(
                    "it is for another part: its IDCODE is 0x%08X, and this board's is 0x%08X",
                    bitstream.idcode(), idcode()));
        }
        if (!bitstream.isPartial()) {
            throw new BitstreamException("it is a full bitstream, which would replace the static design");
        }
        if (!bitstream.isCoveredByCrc()) {
            throw new BitstreamException("no CRC covers its frames, so damage would not show");
        }
        BitSet frames = layout.geometry().framesWrittenBy(bitstream);
        if (frames.isEmpty()) {
            throw new BitstreamException("it writes no frames");
        }
        // Frames that only lie inside a region are a smaller one's, and are wired to that one's socket.
        return regions.stream()
                .filter(region -> region.frames().equals(frames))
                .findFirst()
                .orElseThrow(() -> new BitstreamException("it is for another region: its frames are those of none of "
                        + regions.stream().map(BoardRegion::name).collect(joining(", "))));
    }

    @Override
    public String name() {
        return layout.name();
    }

    @Override
    public Optional<String> problem() {
        return Optional.empty();
    }

    @Override
    public List<BoardRegion> regions() {
        return List.copyOf(regions);
    }

    @Override
    public int idcode() {
        return layout.idcode();
    }

    @Override
    public long cycles() {
        return bus.readClock(Drivers::cycles);
    }

    @Override
    public long nanoTime() {
        return bus.readClock(Drivers::nanos);
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.empty();
    }

    @Override
    public void close() {
        bus.close(pointer -> {
            regions.forEach(NativeRegion::free);
            port.free();
            freeBus.accept(pointer);
        });
    }
}
