package org.juggle.board.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.bitstreams.Parts;
import org.juggle.bitstreams.WordOrder;
import org.juggle.board.Board;
import org.juggle.board.file.BoardFile.Bridge;
import org.juggle.board.file.BoardFile.Dma;
import org.juggle.board.file.BoardFile.Expectation;
import org.juggle.board.file.BoardFile.Port;
import org.juggle.board.file.BoardFile.Region;
import org.juggle.board.file.BoardFile.Reset;
import org.juggle.board.file.BoardFile.Streams;
import org.juggle.board.file.BoardFile.Window;

/** Turns a file's sections into a {@link BoardFile}, and checks them against each other. */
record BoardFileReader(Path file, List<Section> sections) {
    private static final List<String> BOARD_KEYS =
            keys("name bitstream-folder part static-design expect clock-mhz cycle-counter buffer "
                    + "board-buffers power-sensor idle-watts software-watts hardware-watts");
    private static final String SOCKET_KEYS = "reset registers register-bytes id-registers interrupt dma dma-send "
            + "dma-receive dma-interrupt dma-length-bits dma-address-bits memory-bytes " + DeviceFileReader.STREAM_KEYS;
    private static final List<String> REGION_KEYS = keys("footprint slots bridge " + SOCKET_KEYS);
    private static final List<String> CORE_KEYS = keys("services forgets " + SOCKET_KEYS);

    // How far each block's registers reach.
    private static final int PORT_BYTES = 0x124;
    private static final int SOCKET_BRIDGE_BYTES = 0x100;

    /** What one buffer of the guard can span. */
    private static final int MOST_MEMORY_BYTES = 128 << 20;

    /** {@code JUGGLE_MAX_BRIDGES} in the C drivers. */
    private static final int MAX_BRIDGES = 4;

    private static final int MAX_REGIONS = 32;

    private interface Parser<T> {
        T parse(Setting setting) throws BoardFileException;
    }

    private static List<String> keys(String keys) {
        return List.of(keys.split(" "));
    }

    private static <T> Optional<T> ifSet(Section section, String key, Parser<T> parser) throws BoardFileException {
        Optional<Setting> setting = section.optional(key);
        return setting.isPresent() ? Optional.of(parser.parse(setting.get())) : Optional.empty();
    }

    BoardFile read() throws BoardFileException {
        for (Section section : sections) {
            if (!List.of("board", "port", "region", "core", "interrupt-controller", "register-file")
                    .contains(section.heading().key())) {
                throw section.heading()
                        .error("the sections are [board], [port], [region NAME], [core NAME], "
                                + "[interrupt-controller NAME] and [register-file NAME]");
            }
        }
        Section board = only("board");
        board.allow("[board]", BOARD_KEYS);
        boolean reconfigures = !all("region").isEmpty();
        if (!reconfigures && all("core").isEmpty()) {
            throw new BoardFileException(file, 1, "the file has no [region] section, and no [core]");
        }
        if (!reconfigures && !all("port").isEmpty()) {
            throw only("port").heading().error("fixed cores need no [port]; remove it, or add a [region]");
        }
        WiringReader wiring = new WiringReader(all("interrupt-controller"));
        BoardFile read = new BoardFile(
                board.required("name").name(),
                board.optional("bitstream-folder")
                        .orElse(board.required("name"))
                        .name(),
                idcode(board.required("part"), reconfigures),
                reconfigures ? board.required("static-design") : board.orElse("static-design", "unchecked"),
                (int) Math.round(board.orElse("clock-mhz", "100").decimal(1, 1000) * 1e6),
                board.optional("buffer"),
                board.optional("board-buffers"),
                ifSet(board, "expect", BoardFileReader::expectation),
                ifSet(board, "cycle-counter", address -> Window.at(address, Integer.BYTES)),
                power(board),
                board.optional("power-sensor").map(Setting::items).orElse(List.of()),
                reconfigures ? Optional.of(port(only("port"), wiring)) : Optional.empty(),
                DeviceFileReader.registerFiles(all("register-file")),
                regions(wiring));
        if (!read.dmas().isEmpty()) {
            read.buffer()
                    .orElseThrow(() -> read.dmas()
                            .get(0)
                            .origin()
                            .error("a DMA needs memory; name a u-dma-buf with buffer in [board]"))
                    .name();
        }
        if (read.usesMemory()) {
            board.required("buffer").name();
        }
        if (read.boardBuffers().isPresent()) {
            Setting second = read.boardBuffers().get();
            if (second.name().equals(read.buffer().map(Setting::value).orElse(""))) {
                throw second.error("board-buffers needs a u-dma-buf of its own, and this is the one that buffer names");
            }
        }
        SharingCheck.run(read);
        return read;
    }

    private List<Section> all(String kind) {
        return sections.stream()
                .filter(section -> section.heading().key().equals(kind))
                .toList();
    }

    private Section only(String kind) throws BoardFileException {
        List<Section> found = all(kind);
        if (found.isEmpty()) {
            throw new BoardFileException(file, 1, "the file has no [" + kind + "] section");
        }
        if (found.size() > 1) {
            throw found.get(1).heading().error("there is a [" + kind + "] section already");
        }
        return found.get(0);
    }

    /** Only bitstreams are held against it, so a board with fixed cores alone may have any part. */
    private static int idcode(Setting part, boolean reconfigures) throws BoardFileException {
        if (part.value().toLowerCase(Locale.ROOT).startsWith("0x")) {
            return (int) part.number(1, 0xFFFF_FFFFL) & 0x0FFF_FFFF;
        }
        return Parts.idcodeOf(part.value())
                .or(() -> reconfigures ? Optional.empty() : Optional.of(0))
                .orElseThrow(() -> part.isNot("one of " + String.join(", ", Parts.names())
                        + "; for another part give the IDCODE that 'juggle inspect' prints"));
    }

    private static Expectation expectation(Setting setting) throws BoardFileException {
        List<Setting> words = setting.words(2, "0x401F_0000 0x1234_5678");
        return new Expectation(
                Window.at(words.get(0), Integer.BYTES), (int) words.get(1).number(0, 0xFFFF_FFFFL));
    }

    private static Optional<Board.Power> power(Section board) throws BoardFileException {
        List<String> keys = keys("idle-watts software-watts hardware-watts");
        if (keys.stream().allMatch(key -> board.optional(key).isEmpty())) {
            return Optional.empty();
        }
        double[] watts = new double[keys.size()];
        for (int index = 0; index < watts.length; index++) {
            watts[index] = board.required(keys.get(index)).decimal(0, 10_000);
        }
        return Optional.of(new Board.Power(watts[0], watts[1], watts[2]));
    }

    private static Port port(Section port, WiringReader wiring) throws BoardFileException {
        PortKind kind = port.required("type").oneOf(PortKind.values());
        port.allow("a port of the type " + kind.label(), kind.keys());
        Setting device = port.orElse("device", kind == PortKind.FPGA_MANAGER ? "fpga0" : "icap0");
        device.name();
        return new Port(
                kind,
                kind.keys().contains("registers")
                        ? Optional.of(Window.at(port.required("registers"), PORT_BYTES))
                        : Optional.empty(),
                wiring.dma(port),
                port.orElse("lite", "no").isYes(),
                device,
                port.orElse("byte-order", "big-endian").oneOf(WordOrder.values()));
    }

    private List<Region> regions(WiringReader wiring) throws BoardFileException {
        List<Region> regions = new ArrayList<>();
        boolean numbered = all("region").stream()
                .anyMatch(section -> section.optional("slots").isPresent());
        int freeSlot = 0;
        for (Section section :
                Stream.concat(all("region").stream(), all("core").stream()).toList()) {
            Setting heading = section.heading();
            if (regions.stream().anyMatch(other -> other.name().equals(heading.value()))) {
                throw heading.error("there is a " + heading.key() + " " + heading.value() + " already");
            }
            if (regions.size() == MAX_REGIONS) {
                throw heading.error("a board has at most " + MAX_REGIONS + " regions and cores");
            }
            boolean isFixed = heading.key().equals("core");
            section.allow("[" + heading.key() + "]", isFixed ? CORE_KEYS : REGION_KEYS);
            List<Integer> slots = numbered && !isFixed ? slots(section.required("slots")) : List.of(freeSlot);
            freeSlot = Math.max(freeSlot, Collections.max(slots) + 1);
            regions.add(region(section, isFixed, slots, wiring));
        }
        return List.copyOf(regions);
    }

    private static List<String> services(Section core) throws BoardFileException {
        Setting setting = core.orElse("services", core.heading().value());
        List<String> names = setting.items().stream().map(Setting::value).toList();
        if (names.contains("")) {
            throw setting.isNot("a list of services' names");
        }
        return names;
    }

    private static Region region(Section region, boolean isFixed, List<Integer> slots, WiringReader wiring)
            throws BoardFileException {
        region.onlyWith("registers", "register-bytes", "id-registers");
        Setting size = region.orElse("register-bytes", "0x10000");
        int bytes = (int) size.number(2 * Integer.BYTES, 1 << 30);
        if (bytes % Integer.BYTES != 0) {
            throw size.isNot("a multiple of four");
        }
        Optional<Window> registers = ifSet(region, "registers", address -> Window.at(address, bytes));
        Optional<Dma> dma = wiring.dma(region);
        Optional<Streams> streams = DeviceFileReader.streams(region);
        if (registers.isEmpty() && dma.isEmpty() && streams.isEmpty()) {
            throw region.heading().error("a " + region.heading().key() + " needs registers, a dma or a stream-driver");
        }
        if (dma.isPresent() && streams.isPresent()) {
            throw region.required("stream-driver").error("device files stand in for a DMA; remove one or the other");
        }

        return new Region(
                region.heading().name(),
                slots,
                isFixed ? Optional.empty() : Optional.of(region.required("footprint")),
                isFixed ? services(region) : List.of(),
                registers,
                region.orElse("id-registers", "no").isYes(),
                ifSet(region, "interrupt", wiring::interrupt),
                isFixed ? List.of() : bridges(region.required("bridge")),
                ifSet(region, "reset", BoardFileReader::reset),
                region.orElse("forgets", "no").isYes(),
                dma,
                streams,
                memoryBytes(region.orElse("memory-bytes", "0")));
    }

    private static int memoryBytes(Setting setting) throws BoardFileException {
        int bytes = (int) setting.number(0, MOST_MEMORY_BYTES);
        if (bytes % 1024 != 0) {
            throw setting.isNot("a multiple of 1,024");
        }
        return bytes;
    }

    private static List<Integer> slots(Setting setting) throws BoardFileException {
        List<Integer> slots = new ArrayList<>();
        for (Setting item : setting.items()) {
            int slot = (int) item.number(0, 255);
            if (!slots.isEmpty() && slot != slots.get(slots.size() - 1) + 1) {
                throw setting.isNot("a list of adjacent slots, such as '0, 1'");
            }
            slots.add(slot);
        }
        return List.copyOf(slots);
    }

    private static List<Bridge> bridges(Setting setting) throws BoardFileException {
        List<Bridge> bridges = new ArrayList<>();
        for (Setting item : setting.items()) {
            List<Setting> words = item.headAndRest("decoupler 0x4120_0000");
            BridgeKind kind = words.get(0).oneOf(BridgeKind.values());
            Control control = WiringReader.control(
                    words.get(1), kind == BridgeKind.SOCKET_BRIDGE ? SOCKET_BRIDGE_BYTES : Integer.BYTES);
            if (kind != BridgeKind.DECOUPLER && !(control instanceof Control.Registers)) {
                throw item.error("only a decoupler can be on a GPIO line; give this bridge's address");
            }
            bridges.add(new Bridge(kind, control));
        }
        if (bridges.size() > MAX_BRIDGES) {
            throw setting.error("a region has at most " + MAX_BRIDGES + " bridges");
        }
        return List.copyOf(bridges);
    }

    private static Reset reset(Setting setting) throws BoardFileException {
        List<Setting> words = setting.headAndRest("active-low 0x4121_0000");
        int level = words.get(0).oneOf(List.of(0, 1), high -> high == 1 ? "active-high" : "active-low");
        return new Reset(WiringReader.control(words.get(1), Integer.BYTES), level);
    }
}
