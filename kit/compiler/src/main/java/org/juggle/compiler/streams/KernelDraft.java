package org.juggle.compiler.streams;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.passes.Copier;
import org.juggle.compiler.passes.Liveness;
import org.juggle.compiler.refusal.Refusal;

/** A kernel's inputs and outputs while it is written, each with what the driver must give it or take from it. */
final class KernelDraft {
    /** Groups of items must divide a packet. */
    static final int LARGEST_ITEM = 1024;

    private static final int MOST_REGISTERS = 2048;

    /** An input, and how the driver gets its value. */
    static final class Input {
        final Node node;
        final Supplier<Node> source;
        /** For state. */
        Node next;
        /** Whether the driver needs what is left in it. */
        boolean isWanted;

        Input(Node node, Supplier<Node> source) {
            this.node = node;
            this.source = source;
            this.next = node;
        }
    }

    /** A field of an item or of a result. */
    record Field(Node node, Window window, int offset) {}

    final Builder builder = new Builder();
    final Map<Input, Kernel.LoadedTable> tables = new LinkedHashMap<>();
    final List<Input> settings = new ArrayList<>();
    final List<Input> state = new ArrayList<>();
    final List<Field> item = new ArrayList<>();
    final List<Field> result = new ArrayList<>();
    private int inputs;

    Node newInput(Range range, String name) {
        return builder.input(inputs++, range).named(name);
    }

    Input add(List<Input> kind, Range range, String name, Supplier<Node> source) {
        kind.add(new Input(newInput(range, name), source));
        return kind.get(kind.size() - 1);
    }

    /** Drops from its lists what nothing needs, and numbers the rest. */
    Kernel finish(Node givesUp, boolean isShort, Origin origin) {
        Graph whole = builder.finish(List.of());
        List<Node> results = Stream.concat(result.stream().map(Field::node), Stream.of(givesUp))
                .toList();
        Liveness live = new Liveness(whole, results);
        state.stream().filter(part -> part.isWanted).forEach(part -> live.add(part.node));
        while (state.stream().anyMatch(part -> live.has(part.node) && !live.has(part.next))) {
            state.stream().filter(part -> live.has(part.node)).forEach(part -> live.add(part.next));
        }
        Stream.of(tables.keySet(), settings, state).forEach(kind -> kind.removeIf(input -> !live.has(input.node)));
        item.removeIf(field -> !live.has(field.node));
        List<Node> kept = Stream.concat(
                        Stream.of(tables.keySet(), settings, state)
                                .flatMap(Collection::stream)
                                .map(input -> input.node),
                        item.stream().map(Field::node))
                .toList();
        int bytes = Math.max(Math.max(bytesOf(item), bytesOf(result)), isShort && !state.isEmpty() ? Long.BYTES : 1);
        if (bytes > LARGEST_ITEM || settings.size() + state.size() > MOST_REGISTERS) {
            throw new Refusal(
                    origin,
                    bytes > LARGEST_ITEM
                            ? "a round takes " + bytes + " bytes of its arrays, and a core at most " + LARGEST_ITEM
                            : "a round needs more than " + MOST_REGISTERS + " numbers from before it",
                    "Do less in each round");
        }
        List<Node> outputs = Stream.concat(state.stream().map(part -> part.next), results.stream())
                .toList();
        return new Kernel(
                new Numbering(live, kept).of(whole, outputs),
                List.copyOf(tables.values()),
                settings.stream().map(input -> input.node.range).toList(),
                state.stream().map(input -> input.node.range).toList(),
                item.stream().map(field -> field.window.element).toList(),
                result.stream().map(field -> field.window.element).toList(),
                Integer.highestOneBit(2 * bytes - 1),
                1);
    }

    private static int bytesOf(List<Field> fields) {
        return fields.stream().mapToInt(field -> field.window.element.bytes).sum();
    }

    private static final class Numbering extends Copier {
        Numbering(Liveness live, List<Node> inputs) {
            super(new Builder(), live);
            for (int at = 0; at < inputs.size(); at++) {
                put(inputs.get(at), builder.input(at, inputs.get(at).range));
            }
        }

        Graph of(Graph whole, List<Node> outputs) {
            copyAll(whole.body.stream().filter(node -> node.op != Op.INPUT).toList());
            return builder.finish(copiesOf(outputs));
        }
    }
}
