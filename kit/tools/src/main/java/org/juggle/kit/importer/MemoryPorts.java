package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Joins a core's AXI masters, and the streams that go through memory, at the socket's memory port. */
final class MemoryPorts {
    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final List<Bus> connected = new ArrayList<>();
    private int masters;

    MemoryPorts(List<Bus> candidates, WrapperText wiring, ServiceDraft draft) {
        this.wiring = wiring;
        this.draft = draft;
        for (Bus bus : candidates) {
            int width = bus.widthOf("rdata", "wdata");
            if (!List.of(32, 64, 128).contains(width)) {
                draft.unconnected(
                        bus.label() + ", a memory master of " + width + " bits",
                        "Juggle takes 32, 64 and 128; in Vitis HLS, set config_interface "
                                + "-m_axi_max_widen_bitwidth 128");
            } else if (bus.widthOf("araddr", "awaddr") < Integer.SIZE) {
                draft.unconnected(
                        bus.label() + ", as its addresses have fewer than 32 bits", "Raise its address width to 32");
            } else {
                draft.found(bus.label() + ", a memory master of " + width + " bits");
                connected.add(bus);
            }
        }
    }

    List<Bus> connected() {
        return connected;
    }

    boolean isUsed() {
        return masters != 0;
    }

    /** The connections of one more master. */
    String[] nextMaster(String... others) {
        String place = masters++ + "+:`SOCKET_";
        return Stream.concat(
                        Stream.of(others),
                        Stream.of(
                                ".request(requests[`SOCKET_REQUEST_BITS*" + place + "REQUEST_BITS])",
                                ".response(responses[`SOCKET_RESPONSE_BITS*" + place + "RESPONSE_BITS])"))
                .toArray(String[]::new);
    }

    /** For masters that count from 0, as HLS's do without {@code offset=slave}: the wrapper adds a pointer. */
    void connect(OwnRegisters own, boolean addsPointers) {
        for (Bus bus : connected) {
            String offset = "";
            if (addsPointers) {
                String name = bus.name().replaceFirst("(?i)^m_axi_?", "");
                OwnRegisters.Added pointer = own.writable(name + "_base", Integer.SIZE);
                Pointers.draft(pointer.constant(), List.of(bus.name(), name), Integer.SIZE, draft);
                draft.guessed("no argument is a pointer, so the addresses of " + bus.label() + " count from one array");
                offset = " + " + pointer.signal();
            }
            connect(bus, offset);
        }
    }

    private void connect(Bus bus, String offset) {
        int width = bus.widthOf("rdata", "wdata");
        List<String> pins = new ArrayList<>();
        for (String way : List.of("ar", "aw")) {
            pins.add("." + way + "addr(64'd0 + " + wiring.pin(bus, way + "addr", "0") + offset + ")");
            pins.add(pin(bus, way + "id", "0"));
            pins.add(pin(bus, way + "len", "0"));
            pins.add(pin(bus, way + "size", String.valueOf(Integer.numberOfTrailingZeros(width / Byte.SIZE))));
            pins.add(pin(bus, way + "burst", "1"));
            pins.add(pin(bus, way + "valid", "0"));
        }
        Stream.of("wdata", "wvalid").forEach(signal -> pins.add(pin(bus, signal, "0")));
        Stream.of("wstrb", "wlast", "rready", "bready").forEach(signal -> pins.add(pin(bus, signal, "~0")));
        Stream.of("arready", "rid", "rdata", "rlast", "rvalid", "awready", "wready", "bid", "bvalid")
                .forEach(signal -> pins.add(pin(bus, signal, "")));
        wiring.comment("The memory master " + bus.label() + ".");
        wiring.instance(
                "socket_memory_adapter #(.WIDTH(" + width + "), .ID_BITS("
                        + Math.max(1, Math.max(bus.widthOf("arid"), bus.widthOf("awid"))) + "))",
                "master" + masters,
                nextMaster(pins.toArray(String[]::new)));
    }

    private String pin(Bus bus, String signal, String otherwise) {
        return "." + signal + "(" + wiring.pin(bus, signal, otherwise) + ")";
    }

    void finish() {
        if (isUsed()) {
            wiring.declare("wire [`SOCKET_REQUEST_BITS*" + masters + "-1:0]", 1, "requests");
            wiring.declare("wire [`SOCKET_RESPONSE_BITS*" + masters + "-1:0]", 1, "responses");
            wiring.comment("The socket's memory port.");
            wiring.instance(
                    "socket_memory_arbiter #(.MASTERS(" + masters + "))",
                    "memory",
                    ".requests(requests)",
                    ".responses(responses)",
                    "`SOCKET_MEMORY_PASS");
        }
    }
}
