package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;

/**
 * What the author has said of a core, in place of what the import would guess.
 *
 * @param roles by the name of a port, or of an argument in HLS's register map
 * @param types the Java type of a port's or an argument's elements, by its name
 * @param lengths of a stream or a pointer, by its name, as an expression of the method's parameters
 * @param restarts whether each call resets the core
 * @param streams whether arrays are to go through a core that takes one item at a time
 * @param folds each output that feeds an input for the next item, with that input
 * @param latency in cycles, of a core without a handshake
 * @param block how many items the core must get without a gap
 */
public record Directions(
        Map<String, String> roles,
        Map<String, String> types,
        Map<String, String> lengths,
        Optional<Boolean> restarts,
        boolean streams,
        Map<String, String> folds,
        OptionalInt latency,
        int block) {
    static final Directions NONE =
            new Directions(Map.of(), Map.of(), Map.of(), Optional.empty(), false, Map.of(), OptionalInt.empty(), 1);

    private static final String NUMBER = "\\d{1,18}|0x\\p{XDigit}{1,256}";
    private static final List<String> OF_INPUT_BITS =
            List.of("clock", "reset-high", "reset-low", "start", "init", "first", "last", "frame", "enable");
    private static final List<String> OF_INPUTS = List.of("pointer", "bytes", "words");
    private static final List<String> OF_OUTPUT_BITS = List.of("done", "sync", "interrupt");
    private static final List<String> OF_ANY = List.of("valid", "value");
    private static final List<String> OF_OUTPUTS = List.of("sum", "signed", "unsigned");
    private static final int MOST_CYCLES = 4096;

    boolean says(String name, String role) {
        return role.equals(roles.get(name));
    }

    /** Whether the author has left it to the import. */
    boolean isOpen(Port port) {
        return roles.getOrDefault(port.name(), "").matches("|(un)?signed");
    }

    /** As Verilog writes it. */
    Optional<String> constantOf(Port port) {
        return numberOf(port).map(number -> port.width() + "'h" + number.toString(16));
    }

    private Optional<BigInteger> numberOf(Port port) {
        return Optional.ofNullable(roles.get(port.name()))
                .filter(role -> role.matches(NUMBER))
                .map(role -> role.startsWith("0x") ? new BigInteger(role.substring(2), 16) : new BigInteger(role));
    }

    /** Whether a call's items are one message, for which the core starts anew. */
    boolean hasSteps() {
        return roles.values().stream().anyMatch(role -> role.matches("init|first|last|sum"));
    }

    boolean wantsItems() {
        return streams
                || roles.containsValue("enable")
                || roles.containsValue("sync")
                || hasSteps()
                || !folds.isEmpty()
                || latency.isPresent()
                || block != 1;
    }

    /** {@code arguments} are the names in HLS's register maps. */
    void check(List<Port> ports, List<String> arguments) throws DesignException {
        if (block < 1 || block > MOST_CYCLES || latency.orElse(0) < 0 || latency.orElse(0) > MOST_CYCLES) {
            throw new DesignException("--block goes from 1, and --latency from 0, to " + MOST_CYCLES);
        }
        for (Map.Entry<String, String> said : roles.entrySet()) {
            String role = said.getValue();
            if (arguments.contains(said.getKey()) && role.matches("pointer|value")) {
                continue;
            }
            Port port = named(said.getKey(), ports);
            boolean isBit = port.width() == 1;
            boolean suits = OF_ANY.contains(role)
                    || (port.isInput()
                            ? OF_INPUTS.contains(role)
                                    || (isBit && OF_INPUT_BITS.contains(role))
                                    || numberOf(port)
                                            .filter(number -> number.bitLength() <= port.width())
                                            .isPresent()
                            : OF_OUTPUTS.contains(role) || (isBit && OF_OUTPUT_BITS.contains(role)));
            if (!suits) {
                throw new DesignException(port.declaration() + " cannot be " + role + ". An input may be a number that "
                        + "fits it, or " + String.join(", ", OF_INPUTS) + "; one of one bit also "
                        + String.join(", ", OF_INPUT_BITS) + "; an output " + String.join(", ", OF_OUTPUTS)
                        + ", and one of one bit "
                        + String.join(", ", OF_OUTPUT_BITS)
                        + "; and any port " + String.join(", ", OF_ANY));
            }
        }
    }

    static Port named(String name, List<Port> ports) throws DesignException {
        return ports.stream()
                .filter(port -> port.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new DesignException("the port " + name + " is not among "
                        + ports.stream().map(Port::name).collect(joining(", "))));
    }
}
