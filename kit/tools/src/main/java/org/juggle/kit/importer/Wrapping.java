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
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.FloatingPointIp;
import org.juggle.flow.hdl.Port;

/** From a core's ports to its wrapper's text and the draft of its driver. */
record Wrapping(String verilog, ServiceDraft draft) {
    private static final Pattern ADDRESS_CONSTANT =
            Pattern.compile("\\b(?:ADDR|REG)_(\\w+)\\s*=\\s*\\d*'h(\\p{XDigit}{1,4})\\b");
    private static final Pattern OFFSET_MACRO =
            Pattern.compile("#define\\s+(\\w+?)_OFFSET\\s+\\(?(0x\\p{XDigit}{1,4}|0|[1-9]\\d{0,4})\\b");

    /** {@code headers} are C files that may name the registers. */
    static Wrapping of(Design design, List<Port> all, List<Path> headers, String name)
            throws IOException, DesignException {
        ServiceDraft draft = new ServiceDraft(floatingBitsOf(design));
        if (draft.floatingBits != 0) {
            draft.guessed("values of " + draft.floatingBits + " bits are " + draft.elementType(draft.floatingBits)
                    + ", as the core has floating-point blocks");
        }
        WrapperText wiring = new WrapperText(all);
        List<Port> rest = new ArrayList<>(all);
        List<Bus> buses = Bus.takeFrom(rest);
        OwnRegisters own = new OwnRegisters(wiring, draft);
        LoosePorts loose = new LoosePorts(rest, wiring, draft, own);
        RegisterPorts registers = new RegisterPorts(slavesIn(buses, design), wiring, draft);
        MemoryPorts memory = new MemoryPorts(ofKind(Bus.Kind.MEMORY, buses), wiring, draft);
        StreamPorts streams = new StreamPorts(wiring, draft, own, memory);
        ofKind(Bus.Kind.STREAM_IN, buses).forEach(streams::connect);
        ofKind(Bus.Kind.STREAM_OUT, buses).forEach(streams::connect);

        Pointers pointers = new Pointers(memory.connected(), design.files(), draft);
        boolean needsPointers = true;
        loose.connectHandshake();
        for (Bus slave : registers.slaves()) {
            Optional<HlsMap> map = HlsMap.of(slave, design.files());
            if (map.isPresent()) {
                needsPointers &= !map.get().draft(registers.baseOf(slave), registers.endOf(slave), pointers, draft);
            } else {
                nameRegisters(slave, registers, design, headers, draft);
                needsPointers = false;
            }
        }
        needsPointers &=
                !loose.connectValues(!streams.hasOutput() && registers.slaves().isEmpty(), pointers);
        memory.connect(own, needsPointers);
        streams.finish();
        memory.finish();
        registers.finish(own);
        return new Wrapping(wiring.text(name, design.top(), memory.isUsed()), draft);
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
                .filter(bus -> bus.kind() == Bus.Kind.REGISTERS || bus.kind() == Bus.Kind.PLAIN_REGISTERS)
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
        int scale = slave.kind() == Bus.Kind.PLAIN_REGISTERS ? Integer.BYTES : 1;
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
