package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.juggle.flow.hdl.Port;

/** The ports that nothing has claimed yet. What the author has said of one counts before its name. */
final class FreePorts {
    private final List<Port> ports;
    private final Directions directions;

    FreePorts(List<Port> ports, Directions directions) {
        this.ports = new ArrayList<>(ports);
        this.directions = directions;
    }

    static String namesOf(List<Port> ports) {
        return ports.stream().map(Port::name).collect(joining(", "));
    }

    Directions directions() {
        return directions;
    }

    List<Port> all() {
        return List.copyOf(ports);
    }

    List<Port> take(Predicate<Port> test) {
        List<Port> taken = ports.stream().filter(test).toList();
        ports.removeAll(taken);
        return taken;
    }

    /** {@code name} and {@code role} are patterns. */
    List<Port> takeBits(boolean inputs, String name, String role) {
        return take(port -> isBit(port, inputs, name, role));
    }

    Optional<Port> findBit(boolean input, String name, String role) {
        return ports.stream()
                .filter(port -> isBit(port, input, name, role))
                .min((one, other) -> Boolean.compare(directions.isOpen(one), directions.isOpen(other)));
    }

    private boolean isBit(Port port, boolean input, String name, String role) {
        return port.isInput() == input
                && port.width() == 1
                && (directions.isOpen(port)
                        ? port.name().matches("(?i)" + name)
                        : directions.roles().getOrDefault(port.name(), "").matches(role));
    }
}
