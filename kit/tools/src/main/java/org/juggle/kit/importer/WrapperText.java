package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Port;

/** The text of a wrapper as it grows. Each port of the core has a wire, and an input that nothing drives is 0. */
final class WrapperText {
    private static final int COLUMNS = 116;

    private final List<Port> ports;
    private final List<String> addedInputs = new ArrayList<>();
    private final Set<Port> driven = new HashSet<>();
    private final StringBuilder declarations = new StringBuilder();
    private final StringBuilder body = new StringBuilder();

    WrapperText(List<Port> ports) {
        this.ports = ports;
        ports.stream().filter(port -> !port.isArray()).forEach(port -> declare("wire", port.width(), wireOf(port)));
    }

    static String wireOf(Port port) {
        return "core_" + port.name().replaceAll("\\W", "_");
    }

    void declare(String kind, int width, String... names) {
        declarations.append(
                "    " + kind + (width == 1 ? " " : " [" + (width - 1) + ":0] ") + String.join(", ", names) + ";\n");
    }

    /** Begins a paragraph. */
    void comment(String text) {
        body.append("\n    // " + text + "\n");
    }

    void line(String text) {
        body.append(text.indent(4));
    }

    void drive(Port port, String value) {
        driven.add(port);
        line("assign " + wireOf(port) + " = " + value + ";");
    }

    /** For an input that the import has added to the core. */
    void addInput(String name, String value) {
        addedInputs.add("." + name + "(" + value + ")");
    }

    void driveIfThere(Bus bus, String signal, String value) {
        bus.optional(signal).ifPresent(port -> drive(port, value));
    }

    /** The wire of a signal, for an instance to read or to drive, or {@code otherwise} if the bus has none. */
    String pin(Bus bus, String signal, String otherwise) {
        bus.optional(signal).ifPresent(driven::add);
        return bus.optional(signal).map(WrapperText::wireOf).orElse(otherwise);
    }

    /** An instance that also has the socket's clock and reset. */
    void instance(String module, String name, String... connections) {
        instance(
                module,
                name,
                Stream.concat(Stream.of(".clk(clk)", ".resetn(resetn)"), Stream.of(connections))
                        .toList());
    }

    private void instance(String module, String name, List<String> connections) {
        StringBuilder lines = new StringBuilder();
        for (String connection : connections) {
            boolean fits = lines.length() - lines.lastIndexOf("\n") + connection.length() + 8 < COLUMNS;
            lines.append(lines.isEmpty() ? "" : fits ? ", " : ",\n").append(connection);
        }
        line(module + " " + name + " (\n" + lines.toString().indent(4) + ");");
    }

    String text(String name, String top, Map<String, String> parameters, boolean hasMemory) {
        List<Port> idle = ports.stream()
                .filter(port -> port.isInput() && !port.isArray() && !driven.contains(port))
                .toList();
        if (!idle.isEmpty()) {
            comment("These stay 0, which for a response is OKAY.");
            idle.forEach(port -> drive(port, "0"));
        }
        comment("The core. If a parameter changes the width of a port, import it again with --parameter.");
        String settings = parameters.entrySet().stream()
                .map(parameter -> "." + parameter.getKey() + "(" + parameter.getValue() + ")")
                .collect(joining(", ", " #(", ")"));
        instance(
                top + (parameters.isEmpty() ? "" : settings),
                "core",
                Stream.concat(
                                addedInputs.stream(),
                                ports.stream()
                                        .map(port -> "."
                                                + (port.name().matches("\\w+") ? port.name() : "\\" + port.name() + " ")
                                                + "(" + (port.isArray() ? "" : wireOf(port)) + ")"))
                        .toList());
        return Stream.of(
                        "`default_nettype none\n`include \"axil.vh\"\n"
                                + (hasMemory ? "`include \"socket_memory.vh\"\n" : ""),
                        "// Fits " + top + " to Juggle's socket. juggle import wrote this, and it is yours to change.",
                        "module " + name + "_core (\n`include \"" + (hasMemory ? "memory_" : "")
                                + "socket_ports.vh\"\n);",
                        "    `include \"" + name + "_registers.vh\"\n",
                        declarations.toString() + body + "endmodule\n")
                .collect(joining("\n"));
    }
}
