package org.juggle.compiler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.juggle.compiler.bytecode.Choices;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.bytecode.Session;
import org.juggle.compiler.bytecode.Translation;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.passes.Copier;
import org.juggle.compiler.passes.Narrowing;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.compiler.streams.Offloading;

/** A service's methods, split into what the driver does and the kernels. Equal kernels are one. */
final class Partition {
    /** In turn: long loops over arrays become kernels; short ones too; the whole call is one item. */
    private static final List<Integer> MOST_UNROLLED = List.of(256, 16, 0);

    /** A kernel, and whether any call has many items for it. */
    record Part(Kernel kernel, Origin origin, boolean hasManyItems) {}

    final Session session;
    final List<Part> parts = new ArrayList<>();
    /** By pass, each method as it was afterwards. */
    final Map<String, List<Plan.Call>> forms = new LinkedHashMap<>();
    /** The nodes that each loop within a kernel has been unrolled to. */
    final Map<Choices.Site, Integer> unrolled = new LinkedHashMap<>();

    private final List<List<Object>> shapes = new ArrayList<>();

    Partition(Session session, List<Code> methods, Set<Choices.Site> shared) {
        this.session = session;
        methods.forEach(method -> add(method, shared));
    }

    List<Plan.Call> calls() {
        return requireNonNull(forms.get("offloading"));
    }

    /** The loops that have become kernels. */
    Set<Origin> streams() {
        return calls().stream()
                .flatMap(call -> call.graph().allNodes())
                .filter(node -> node.op == Op.OFFLOAD)
                .map(node -> node.origin)
                .collect(Collectors.toSet());
    }

    private void add(Code method, Set<Choices.Site> shared) {
        Refusal first = null;
        for (int mostUnrolled : Translation.hasArrays(method) ? MOST_UNROLLED : List.of(0)) {
            try {
                if (add(method, new Choices(mostUnrolled == 0, mostUnrolled, shared))) {
                    return;
                }
            } catch (Refusal refusal) {
                // A loop that only looks things up, such as a search, may still do as one item.
                first = first != null ? first : refusal;
            }
        }
        throw requireNonNull(first);
    }

    /** Returns false if that gives no kernel. */
    private boolean add(Code method, Choices choices) {
        Translation translation = Translation.of(method, session, choices);
        Plan.Call call = translation.call();
        // A loop's count can narrow what decides another's.
        Graph narrowed = Narrowing.of(Narrowing.of(call.graph()));
        // A dry run, so that a refusal of the second loop leaves no kernel of the first behind.
        Offloading.of(narrowed, (kernel, origin, isShort) -> 0);
        Graph split = Copier.clean(Offloading.of(narrowed, this::add));
        if (split.allNodes().noneMatch(node -> node.op == Op.OFFLOAD)) {
            return false;
        }
        BiConsumer<String, Graph> note = (pass, graph) -> forms.computeIfAbsent(pass, none -> new ArrayList<>())
                .add(new Plan.Call(graph, call.result(), call.writes()));
        note.accept("translation", call.graph());
        note.accept("narrowing", narrowed);
        note.accept("offloading", split);
        translation.unrolled().forEach((site, nodes) -> unrolled.merge(site, nodes, Integer::sum));
        return true;
    }

    private int add(Kernel kernel, Origin origin, boolean isShort) {
        List<Object> shape = shapeOf(kernel);
        if (!shapes.contains(shape)) {
            shapes.add(shape);
            parts.add(new Part(kernel, origin, false));
        }
        int number = shapes.indexOf(shape);
        if (!isShort) {
            parts.set(number, new Part(kernel, origin, true));
        }
        return number;
    }

    /** All that a kernel computes, without its names and lines. */
    private static List<Object> shapeOf(Kernel kernel) {
        List<Object> shape = new ArrayList<>(List.of(
                kernel.tables(),
                kernel.settings(),
                kernel.state(),
                kernel.item(),
                kernel.result(),
                kernel.itemBytes()));
        Map<Node, Integer> numbers = new HashMap<>();
        Function<List<Node>, List<Integer>> numbered =
                nodes -> nodes.stream().map(numbers::get).toList();
        Graph graph = Copier.clean(kernel.graph());
        graph.allNodes().forEach(node -> {
            numbers.put(node, numbers.size());
            shape.add(Arrays.asList(
                    node.op,
                    node.bits,
                    node.value,
                    node.range,
                    numbered.apply(node.operands),
                    node.op == Op.LOOP
                            ? List.of(
                                    numbered.apply(node.loop().nexts()),
                                    numbered.apply(List.of(node.loop().again())))
                            : node.detail));
        });
        shape.add(numbered.apply(graph.outputs));
        return shape;
    }
}
