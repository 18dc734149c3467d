package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.juggle.flow.hdl.Port;

/**
 * Lays ports out as the elements of an array, in their order. A port that is wider than an element takes several.
 *
 * @param elementBits 8, 16, 32 or 64
 */
record Lanes(List<Port> ports, int elementBits) {
    /** With the smallest element that holds each port, or with words if one has more than 64 bits. */
    static Lanes of(List<Port> ports) {
        int widest = ports.stream().mapToInt(Port::width).max().orElse(1);
        return new Lanes(ports, widest > Long.SIZE ? Integer.SIZE : powerOfTwo(Math.max(Byte.SIZE, widest)));
    }

    /** With the type that the author has stated for any of them, if there is one. */
    static Lanes of(List<Port> ports, ServiceDraft draft) {
        return new Lanes(
                ports, draft.elementBits(of(ports).elementBits, of(ports).names()));
    }

    List<String> names() {
        return ports.stream().map(Port::name).toList();
    }

    private static int powerOfTwo(int atLeast) {
        return Integer.highestOneBit(2 * atLeast - 1);
    }

    private int elementsOf(Port port) {
        return (port.width() + elementBits - 1) / elementBits;
    }

    int usedElements() {
        return ports.stream().mapToInt(this::elementsOf).sum();
    }

    /** Of a stream's beat, which has a power of two of them. */
    int beatElements() {
        return powerOfTwo(usedElements());
    }

    int beatBits() {
        return beatElements() * elementBits;
    }

    /** A port's part of a vector, in Verilog. */
    String sliceOf(String vector, Port port) {
        int before = ports.stream()
                .takeWhile(other -> !other.equals(port))
                .mapToInt(this::elementsOf)
                .sum();
        return vector + "[" + before * elementBits + "+:" + port.width() + "]";
    }

    /** A vector of a value for each port, in Verilog. */
    String joined(Function<Port, String> valueOf, Signs signs) {
        List<String> parts = new ArrayList<>();
        ports.forEach(port -> parts.add(0, signs.widened(port, valueOf.apply(port), elementsOf(port) * elementBits)));
        return "{" + String.join(", ", parts) + "}";
    }

    /** For the author, as in "a, b, c (3 elements, low bits first) and 3 unused". */
    String describe() {
        int unused = beatElements() - usedElements();
        return String.join(
                        ", ",
                        ports.stream()
                                .map(port -> port.name()
                                        + (elementsOf(port) == 1 ? "" : " (" + elementsOf(port) + ", low bits first)"))
                                .toList())
                + (unused == 0 ? "" : " and " + unused + " unused");
    }
}
