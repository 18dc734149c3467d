package org.juggle.compiler.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/**
 * When each operation of a kernel happens.
 *
 * <p>In a pipelined kernel items follow each other closely, and a loop is a ring in which several go round at once.
 * Where state passes through a loop or takes long, or loops are nested, the kernel takes one item at a time.
 */
public record Schedule(Kernel kernel, Widths widths, List<Section> sections, boolean isPipelined) {
    /** Beyond it a pipeline's registers would mostly stand empty. */
    private static final int LONGEST_INTERVAL = 12;
    /** When an item's fields are there, as they may be picked from a beat. */
    private static final int FIELD_ARRIVAL = 1000;

    /** How often a group of items can begin, and which line keeps that from being more often; null for the bus. */
    public record Pace(long cycles, @Nullable Node limit) {}

    /** Empty if the kernel must take one item at a time. */
    public static Optional<Schedule> pipelined(Kernel kernel, int period) {
        Widths widths = new Widths(kernel);
        List<Node> nodes = needed(kernel.graph().body, widths);
        List<Node> loops = nodes.stream().filter(node -> node.op == Op.LOOP).toList();
        Map<Node, Node> nexts = new LinkedHashMap<>();
        IntStream.range(0, kernel.state().size())
                .forEach(at ->
                        nexts.put(kernel.stateNow().get(at), kernel.nextState().get(at)));
        Map<Node, Integer> places = places(nodes, loops, nexts);
        List<Section> sections = new ArrayList<>();
        for (int at = 0; at <= loops.size(); at++) {
            int place = at;
            Stages stages = new Stages(within(nodes, places, at), widths, period, node -> arrivalOf(node, kernel));
            Map<Node, Node> own = new LinkedHashMap<>(nexts);
            own.keySet().removeIf(part -> places.getOrDefault(part, 0) != place);
            if (!stages.recur(own, LONGEST_INTERVAL)) {
                return Optional.empty();
            }
            sections.add(new Section.Straight(stages));
            if (at == loops.size()) {
                break;
            }
            Loop loop = loops.get(at).loop();
            Stream<Node> used = Stream.concat(
                    loop.allNodes().flatMap(node -> node.operands.stream()),
                    Stream.concat(loop.nexts().stream(), Stream.of(loop.again())));
            if (loop.body().stream().anyMatch(node -> node.op == Op.LOOP)
                    || used.anyMatch(node -> places.getOrDefault(node, 0) > place)) {
                return Optional.empty();
            }
            sections.add(ring(loops.get(at), widths, period));
        }
        return Optional.of(new Schedule(kernel, widths, sections, true));
    }

    /** What comes from before the ring passes the same multiplexer as its variables. */
    private static Section ring(Node node, Widths widths, int period) {
        int arrival = Costs.REGISTER + Costs.LUT * (node.loop().trips() == 0 ? 3 : 1);
        Stages stages =
                new Stages(needed(node.loop().allNodes().toList(), widths), widths, period, any -> arrival, arrival);
        return new Section.Repeated(node, List.of(new Section.Straight(stages)));
    }

    public static Schedule serial(Kernel kernel, int period) {
        Widths widths = new Widths(kernel);
        return new Schedule(kernel, widths, serial(kernel.graph().body, kernel, widths, period), false);
    }

    private static List<Section> serial(List<Node> body, Kernel kernel, Widths widths, int period) {
        List<Node> nodes = needed(body, widths);
        List<Node> loops = nodes.stream().filter(node -> node.op == Op.LOOP).toList();
        Map<Node, Integer> places = places(nodes, loops, Map.of());
        List<Section> sections = new ArrayList<>();
        for (int at = 0; at <= loops.size(); at++) {
            sections.add(new Section.Straight(
                    new Stages(within(nodes, places, at), widths, period, node -> arrivalOf(node, kernel))));
            if (at < loops.size()) {
                Loop loop = loops.get(at).loop();
                List<Node> inner = Stream.concat(loop.variables().stream(), loop.body().stream())
                        .toList();
                sections.add(new Section.Repeated(loops.get(at), serial(inner, kernel, widths, period)));
            }
        }
        return sections;
    }

    private static int arrivalOf(Node node, Kernel kernel) {
        if (node.op == Op.VARIABLE) {
            return Costs.REGISTER + Costs.LUT / 2;
        }
        boolean isPicked = kernel.itemBytes() * kernel.lanes() < Long.BYTES;
        return node.op == Op.INPUT && node.value >= kernel.firstField() && isPicked ? FIELD_ARRIVAL : Costs.REGISTER;
    }

    private static List<Node> needed(List<Node> nodes, Widths widths) {
        return nodes.stream()
                .filter(node -> widths.of(node) > 0 && !node.isConstant())
                .toList();
    }

    private static List<Node> within(List<Node> nodes, Map<Node, Integer> places, int place) {
        return nodes.stream()
                .filter(node -> node.op != Op.LOOP && places.getOrDefault(node, 0) == place)
                .toList();
    }

    /** How many loops each node comes after. A part of the state is read where it is written. */
    private static Map<Node, Integer> places(List<Node> nodes, List<Node> loops, Map<Node, Node> nexts) {
        Map<Node, Integer> places = new HashMap<>();
        for (boolean hasMoved = true; hasMoved; ) {
            hasMoved = false;
            for (Node node : nodes) {
                List<Node> before = nexts.containsKey(node) ? List.of(nexts.get(node)) : node.operands;
                int place = node.op == Op.LOOP
                        ? loops.indexOf(node) + 1
                        : before.stream()
                                .mapToInt(operand -> places.getOrDefault(operand, 0))
                                .max()
                                .orElse(0);
                hasMoved |= place != Objects.requireNonNullElse(places.put(node, place), 0);
            }
        }
        return places;
    }

    /** The cycles that the bus takes for a group. */
    public long beats() {
        return Math.max(1, kernel.itemBytes() * kernel.lanes() / Long.BYTES);
    }

    /** With one round of each open loop. */
    public long latency() {
        return sections.stream().mapToLong(Section::cycles).sum();
    }

    /** With so many rounds of each open loop. */
    public Pace pace(int openRounds) {
        List<Pace> paces = new ArrayList<>(List.of(new Pace(isPipelined ? beats() : 0, null)));
        for (Section section : sections) {
            if (section instanceof Section.Repeated loop) {
                long rounds = loop.node().loop().trips() == 0 ? openRounds : 1;
                paces.add(new Pace(rounds * (isPipelined ? loop.rounds() : loop.cycles()), loop.node()));
            } else {
                Stages stages = ((Section.Straight) section).stages();
                Node last = stages.nodes.stream()
                        .max(Comparator.comparingInt(stages::stageOf))
                        .orElse(null);
                paces.add(
                        isPipelined ? new Pace(stages.interval(), stages.tightest()) : new Pace(stages.depth(), last));
            }
        }
        Pace slowest = Collections.max(paces, Comparator.comparingLong(Pace::cycles));
        // The next group is gathered only once the last has left.
        return isPipelined
                ? slowest
                : new Pace(paces.stream().mapToLong(Pace::cycles).sum() + beats(), slowest.limit);
    }
}
