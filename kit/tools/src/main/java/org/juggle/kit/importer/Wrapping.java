package org.juggle.kit.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.FloatingPointIp;
import org.juggle.flow.hdl.Port;

/**
 * From a core's ports to its wrapper's text and the draft of its driver.
 *
 * @param changedTop the text that the wrapper needs in place of the top's file, if any
 */
record Wrapping(String verilog, ServiceDraft draft, Optional<String> changedTop) {
    private static final Pattern ADDRESS_CONSTANT =
            Pattern.compile("\\b(?:ADDR|REG)_(\\w+)\\s*=\\s*\\d*'h(\\p{XDigit}{1,4})\\b");
    private static final Pattern OFFSET_MACRO =
            Pattern.compile("#define\\s+(\\w+?)_OFFSET\\s+\\(?(0x\\p{XDigit}{1,4}|0|[1-9]\\d{0,4})\\b");

    /** The buffers that the socket's memory port guards. */
    private static final int MOST_POINTERS = 15;

    /** {@code headers} are C files that may name the registers. */
    static Wrapping of(Design design, List<Port> all, List<Path> headers, String name, Directions directions)
            throws IOException, DesignException, InterruptedException {
        ServiceDraft draft = draftFor(design, directions);
        WrapperText wiring = new WrapperText(all);
        List<Port> rest = new ArrayList<>(all);
        rest.removeIf(port -> directions.constantOf(port).isPresent());
        all.forEach(port -> directions.constantOf(port).ifPresent(value -> wiring.drive(port, value)));
        List<Bus> buses = busesAmong(rest, directions);
        List<HlsMap> maps = slavesIn(buses, design).stream()
                .flatMap(slave -> HlsMap.of(slave, design.files()).stream())
                .toList();
        List<String> arguments =
                maps.stream().flatMap(map -> map.names().stream()).toList();
        directions.check(all, arguments);
        List<String> values =
                Stream.concat(arguments.stream(), rest.stream().map(Port::name)).toList();

        OwnRegisters own = new OwnRegisters(wiring, draft);
        FreePorts free = new FreePorts(rest, directions);
        Signs signs = new Signs(design, directions, draft);
        LoosePorts loose = new LoosePorts(free, wiring, draft, own, signs);
        Optional<ItemPace> stepped = buses.isEmpty() ? ItemPace.ofStepped(free) : Optional.empty();
        ClockAndReset clocking = new ClockAndReset(free, wiring, draft);
        Optional<ItemPace> pace = stepped.isPresent() ? stepped : paceOf(buses, free, clocking, draft);
        boolean sums = pace.filter(each -> each.sums(directions)).isPresent();
        Restart restart = new Restart(wiring, draft, clocking);
        boolean restarts = restart.suits(design, buses, maps, free, pace);
        if (restarts) {
            restart.connect(own);
        }
        clocking.connectResets(design, restarts);
        RegisterPorts registers = new RegisterPorts(slavesIn(buses, design), design, directions, wiring, draft);
        MemoryPorts memory = new MemoryPorts(ofKind(Bus.Kind.MEMORY, buses), wiring, draft);
        StreamPorts streams = new StreamPorts(wiring, draft, own, memory, signs);
        ofKind(Bus.Kind.STREAM_IN, buses)
                .forEach(bus -> streams.connect(bus, VideoMarks.isVideo(bus, design, values, directions)));
        ofKind(Bus.Kind.STREAM_OUT, buses).forEach(bus -> streams.connect(bus, false));

        if (pace.isPresent()) {
            new ItemPorts(free, wiring, draft, own, signs, loose::latestValueOf).connect(pace.get());
        } else {
            loose.connectHandshake();
        }
        Pointers pointers = new Pointers(memory.connected(), design.files(), draft, directions);
        boolean needsPointers = !draftSlaves(registers, design, headers, pointers, draft);
        needsPointers &= !loose.connectValues(
                (pace.isEmpty() || sums)
                        && !streams.hasOutput()
                        && registers.slaves().isEmpty(),
                pointers);
        memory.connect(own, needsPointers);
        if (pace.isEmpty()) {
            streams.finish();
        }
        memory.finish();
        registers.finish(own);
        countPointers(draft);
        draft.finish();
        return new Wrapping(
                wiring.text(name, design.top(), design.parameters(), memory.isUsed()), draft, restart.changedTop());
    }

    private static void countPointers(ServiceDraft draft) {
        if (draft.pointers() > MOST_POINTERS) {
            draft.unconnected(
                    "every call, as the core has " + draft.pointers() + " pointers and the memory port has "
                            + MOST_POINTERS + " windows",
                    "Join arrays in HLS, or share fewer of them in a driver by hand; until then calls stay in Java");
        }
    }

    private static ServiceDraft draftFor(Design design, Directions directions) throws DesignException {
        ServiceDraft draft = new ServiceDraft(floatingBitsOf(design), new Shapes(directions));
        if (draft.floatingBits != 0) {
            draft.guessed(
                    "values of " + draft.floatingBits + " bits are " + draft.elementType(draft.floatingBits, List.of())
                            + ", as the core has floating-point blocks. For one that is not, give --type NAME=int");
        }
        return draft;
    }

    /** Takes their ports out of {@code ports}. One that the author has given another role is part of no bus. */
    private static List<Bus> busesAmong(List<Port> ports, Directions directions) {
        List<Port> left = new ArrayList<>(ports);
        left.removeIf(
                port -> !directions.roles().getOrDefault(port.name(), "").matches("|bytes|words|frame|(un)?signed"));
        List<Bus> buses = Bus.takeFrom(left);
        buses.forEach(bus -> ports.removeAll(bus.signals().values()));
        return buses;
    }

    /** Present if arrays are to go through the core item by item. */
    private static Optional<ItemPace> paceOf(
            List<Bus> buses, FreePorts free, ClockAndReset clocking, ServiceDraft draft) throws DesignException {
        if (!buses.isEmpty()) {
            if (free.directions().wantsItems()) {
                throw new DesignException("only a core of plain ports takes items, and this one has "
                        + buses.get(0).label());
            }
            return Optional.empty();
        } else if (clocking.hasReset(".*") && ItemPace.ofAccumulator(free).isPresent()) {
            return ItemPace.ofAccumulator(free);
        } else if (free.directions().wantsItems()
                || (clocking.hasClock() && ItemPace.ofPipeline(free).isPresent())) {
            return Optional.of(ItemPace.of(free, clocking.hasClock()));
        }
        draft.guessed("a call carries one item, which seldom pays. --stream sends a whole array through the core, and "
                + "--fold OUTPUT=INPUT does so for one with a state, such as a CRC");
        return Optional.empty();
    }

    /** Returns whether the core may get addresses through its registers. */
    private static boolean draftSlaves(
            RegisterPorts registers, Design design, List<Path> headers, Pointers pointers, ServiceDraft draft)
            throws IOException {
        boolean anyPointer = false;
        for (Bus slave : registers.slaves()) {
            Optional<HlsMap> map = HlsMap.of(slave, design.files());
            if (map.isPresent()) {
                anyPointer |= map.get().draft(registers.baseOf(slave), registers.endOf(slave), pointers, draft);
            } else {
                nameRegisters(slave, registers, design, headers, draft);
                anyPointer = true;
            }
        }
        return anyPointer;
    }

    /** Of floats if it has any, as a core of floats converts to double wherever C does. */
    private static int floatingBitsOf(Design design) throws DesignException {
        int bits = 0;
        for (FloatingPointIp block : design.vendorBlocks()) {
            int width = block.floatingWidth();
            bits = bits != Float.SIZE && width >= Float.SIZE ? width : bits;
        }
        return bits;
    }

    private static List<Bus> ofKind(Bus.Kind kind, List<Bus> buses) {
        return buses.stream().filter(bus -> bus.kind() == kind).toList();
    }

    /** The one with HLS's control registers comes first. */
    private static List<Bus> slavesIn(List<Bus> buses, Design design) {
        return buses.stream()
                .filter(Bus::isSlave)
                .sorted(Comparator.comparing(bus -> HlsMap.of(bus, design.files())
                        .filter(HlsMap::hasControl)
                        .isEmpty()))
                .toList();
    }

    /**
     * Takes what names there are, from the top's constants or a driver's header. What they do, only the author knows.
     */
    private static void nameRegisters(
            Bus slave, RegisterPorts registers, Design design, List<Path> headers, ServiceDraft draft)
            throws IOException {
        int scale = registers.countsWords(slave) ? Integer.BYTES : 1;
        Map<Integer, String> names = new TreeMap<>();
        ADDRESS_CONSTANT
                .matcher(design.topFile().code())
                .results()
                .forEach(found -> names.putIfAbsent(scale * Integer.parseInt(found.group(2), 16), found.group(1)));
        for (Path header : names.isEmpty() ? headers : List.<Path>of()) {
            OFFSET_MACRO
                    .matcher(Files.readString(header, ISO_8859_1))
                    .results()
                    .forEach(found -> names.putIfAbsent(Integer.decode(found.group(2)), found.group(1)));
        }
        int base = registers.baseOf(slave);
        names.keySet().removeIf(address -> address % Integer.BYTES != 0 || base + address >= registers.endOf(slave));
        names.forEach((address, name) -> draft.register(name, base + address, 1));
        draft.unconnected(
                "the registers of " + slave.label() + " to any argument, as nothing tells what they do",
                (names.isEmpty() ? "Declare them" : "Their names are")
                        + " in the hardware class; say there how a call uses them");
    }
}
