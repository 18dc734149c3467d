package org.juggle.kit.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Port;

/**
 * Ports that belong together, as their names tell.
 *
 * @param signals by AXI's name for each, in lower case
 */
record Bus(Kind kind, String name, Map<String, Port> signals) {
    enum Kind {
        REGISTERS,
        /** Chip select, write enable, a word's address, and data each way. */
        PLAIN_REGISTERS,
        WISHBONE,
        APB,
        MEMORY,
        STREAM_IN,
        STREAM_OUT
    }

    private static final String AXI = "a[rw](?:addr|valid|ready|len|size|burst|lock|cache|prot|qos|region|id|user)"
            + "|w(?:data|strb|last|valid|ready|id|user)|r(?:data|resp|last|valid|ready|id|user)"
            + "|b(?:resp|valid|ready|id|user)";
    private static final String STREAM = "t(?:data|valid|ready|last|keep|strb|user|id|dest)";

    private static final String AGAINST_THE_FLOW = "(?i)(.*_)?(t?ready|read|full_n)(_?\\d+)?(_[io])?";

    /** Other names for a stream's signals. The first two sets are those of HLS's {@code ap_fifo}. */
    private static final List<Map<String, String>> STREAM_ALIASES = List.of(
            Map.of("dout", "tdata", "empty_n", "tvalid", "read", "tready"),
            Map.of("din", "tdata", "write", "tvalid", "full_n", "tready"),
            Map.of("data", "tdata", "valid", "tvalid", "ready", "tready", "last", "tlast", "keep", "tkeep"));

    private static final Map<String, String> PLAIN_ALIASES = Map.of(
            "cs", "select",
            "we", "write",
            "addr", "address",
            "address", "address",
            "write_data", "wdata",
            "read_data", "rdata");

    private static final String APB = "p(?:sel|enable|write|addr|wdata|rdata|ready|slverr|strb|prot)";
    private static final Map<String, String> APB_ALIASES =
            Map.of("paddr", "address", "pwdata", "wdata", "prdata", "rdata");

    private static final String WISHBONE_IN = "cyc|stb|we|adr|addr|sel|cti|bte|lock|dat|data|dat_w|wdata?|mosi";
    private static final String WISHBONE_OUT = "ack|err|rty|stall|dat|data|dat_r|rdata?|miso";

    /** Takes the ports of each bus that it finds out of {@code ports}. */
    static List<Bus> takeFrom(List<Port> ports) {
        List<Bus> buses = new ArrayList<>();
        group(ports, AXI, Map.of())
                .forEach((name, signals) -> Stream.of("arvalid", "awvalid")
                        .filter(valid ->
                                signals.containsKey(valid) && signals.containsKey(valid.replace("valid", "addr")))
                        .findFirst()
                        .ifPresent(valid -> buses.add(new Bus(
                                requireNonNull(signals.get(valid)).isInput() ? Kind.REGISTERS : Kind.MEMORY,
                                name,
                                signals))));
        group(ports, APB, APB_ALIASES).forEach((name, signals) -> {
            Bus bus = new Bus(Kind.APB, name, signals);
            if (signals.keySet().containsAll(List.of("psel", "penable", "pwrite", "address"))
                    && bus.port("psel").isInput()) {
                buses.add(bus);
            }
        });
        findWishbones(ports, buses);
        takeStreams(ports, buses, STREAM, Map.of(), List.of("tdata", "tvalid"));
        for (Map<String, String> aliases : STREAM_ALIASES) {
            takeStreams(
                    ports, buses, String.join("|", aliases.keySet()), aliases, List.of("tdata", "tvalid", "tready"));
        }
        findNamedByData(ports, buses);
        group(ports, String.join("|", PLAIN_ALIASES.keySet()), PLAIN_ALIASES).forEach((name, signals) -> {
            if (signals.keySet().containsAll(PLAIN_ALIASES.values())) {
                buses.add(new Bus(Kind.PLAIN_REGISTERS, name, signals));
            }
        });
        buses.forEach(bus -> ports.removeAll(bus.signals.values()));
        return buses;
    }

    /** Its data has one name both ways, so each direction is grouped by itself. */
    private static void findWishbones(List<Port> ports, List<Bus> buses) {
        Map<String, Map<String, Port>> outputs =
                group(ports.stream().filter(port -> !port.isInput()).toList(), WISHBONE_OUT, Map.of());
        group(ports.stream().filter(Port::isInput).toList(), WISHBONE_IN, Map.of())
                .forEach((name, inputs) -> {
                    Map<String, Port> signals = new LinkedHashMap<>();
                    inputs.forEach((signal, port) -> signals.put(
                            signal.replaceFirst(".*dat.*|mosi", "wdata").replaceFirst("add?r", "address"), port));
                    outputs.getOrDefault(name, Map.of())
                            .forEach((signal, port) -> signals.put(signal.replaceFirst(".*dat.*|miso", "rdata"), port));
                    if (signals.containsKey("ack") && signals.containsKey("stb") && signals.containsKey("we")) {
                        buses.add(new Bus(Kind.WISHBONE, name, signals));
                    }
                });
    }

    /** Such as {@code a}, {@code a_stb} and {@code a_ack}. */
    private static void findNamedByData(List<Port> ports, List<Bus> buses) {
        for (Port data : ports) {
            Optional<Port> valid = flagOf(data, "stb|valid|vld", data.isInput(), ports);
            Optional<Port> ready = flagOf(data, "ack|ready|rdy", !data.isInput(), ports);
            if (valid.isPresent() && ready.isPresent()) {
                buses.add(new Bus(
                        data.isInput() ? Kind.STREAM_IN : Kind.STREAM_OUT,
                        data.name(),
                        Map.of("tdata", data, "tvalid", valid.get(), "tready", ready.get())));
            }
        }
    }

    private static Optional<Port> flagOf(Port data, String endings, boolean isInput, List<Port> ports) {
        return ports.stream()
                .filter(port -> port.isInput() == isInput && port.width() == 1)
                .filter(port -> port.name().matches(Pattern.quote(data.name()) + "_(?i:" + endings + ")"))
                .findFirst();
    }

    boolean isSlave() {
        return List.of(Kind.REGISTERS, Kind.PLAIN_REGISTERS, Kind.WISHBONE, Kind.APB)
                .contains(kind);
    }

    private static void takeStreams(
            List<Port> ports, List<Bus> buses, String endings, Map<String, String> aliases, List<String> needed) {
        buses.forEach(bus -> ports.removeAll(bus.signals.values()));
        // Two streams may differ only in their direction, as valid_i and valid_o do.
        for (boolean isInput : List.of(true, false)) {
            List<Port> thisWay = ports.stream()
                    .filter(port -> (port.isInput() != port.name().matches(AGAINST_THE_FLOW)) == isInput)
                    .toList();
            group(thisWay, endings, aliases).forEach((name, signals) -> {
                if (signals.keySet().containsAll(needed)) {
                    buses.add(new Bus(isInput ? Kind.STREAM_IN : Kind.STREAM_OUT, name, signals));
                }
            });
        }
        buses.forEach(bus -> ports.removeAll(bus.signals.values()));
    }

    /** By what is left of each name without its signal, and without a mark of direction at either end. */
    private static Map<String, Map<String, Port>> group(List<Port> ports, String endings, Map<String, String> aliases) {
        Pattern pattern = Pattern.compile("(?i)(?:[io]_)??(?:(.*?)_)??(" + endings + ")(?:_?(\\d+))?(?:_[io])?");
        Map<String, Map<String, Port>> groups = new LinkedHashMap<>();
        for (Port port : ports) {
            Matcher name = pattern.matcher(port.name().replaceFirst("^[io]_(?=.*_)", ""));
            if (name.matches()) {
                String signal = name.group(2).toLowerCase(Locale.ROOT);
                String prefix =
                        (name.group(1) == null ? "" : name.group(1)) + (name.group(3) == null ? "" : name.group(3));
                groups.computeIfAbsent(prefix, key -> new LinkedHashMap<>())
                        .put(aliases.getOrDefault(signal, signal), port);
            }
        }
        return groups;
    }

    Port port(String signal) {
        return requireNonNull(signals.get(signal), signal);
    }

    Optional<Port> optional(String signal) {
        return Optional.ofNullable(signals.get(signal));
    }

    /** Of the first of these signals that it has, or 0. */
    int widthOf(String... candidates) {
        return Stream.of(candidates)
                .flatMap(signal -> optional(signal).stream())
                .mapToInt(Port::width)
                .findFirst()
                .orElse(0);
    }

    /** For messages. */
    String label() {
        return name.isEmpty()
                ? "the bus of " + signals.values().iterator().next().name()
                : name;
    }
}
