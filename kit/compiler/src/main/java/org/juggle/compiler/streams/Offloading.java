package org.juggle.compiler.streams;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.algebra.Counter;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Offload;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.passes.Copier;
import org.juggle.compiler.passes.Liveness;
import org.juggle.compiler.refusal.Refusal;

/** Replaces each loop over arrays by a kernel, and by what the driver must do before and after it. */
public final class Offloading extends Copier {
    /** A loop of no more rounds is a tail, which the driver runs itself, if a kernel has come before it. */
    private static final int SHORT_LOOP = 64;

    /** Takes each kernel, and returns its number in the core. */
    public interface Kernels {
        /** {@code isShort} says that no call has many items for it. */
        int add(Kernel kernel, Origin origin, boolean isShort);
    }

    private final Kernels kernels;
    private final Map<Node, Long> lengths = new HashMap<>();
    private final List<Window> streamed = new ArrayList<>();
    /** By the variables of the loops that were replaced. */
    private final Map<Node, Node> results = new HashMap<>();

    private boolean isInTail;

    private Offloading(Graph graph, Kernels kernels) {
        super(graph);
        this.kernels = kernels;
        for (Node node : graph.body) {
            Node test = node.op == Op.GIVE_UP && Builder.isNegation(node.operand(0))
                    ? node.operand(0).operand(0)
                    : node;
            if (test != node && test.isWithConstant(Op.EQUAL) && test.operand(0).op == Op.LENGTH) {
                lengths.put(test.operand(0).operand(0), test.operand(1).value);
            }
        }
    }

    public static Graph of(Graph graph, Kernels kernels) {
        return new Offloading(graph, kernels).copy(graph);
    }

    @Override
    protected Node copy(Node node) {
        if (node.op == Op.RESULT && results.containsKey(Liveness.variableOf(node))) {
            return requireNonNull(results.get(Liveness.variableOf(node)));
        } else if (node.op != Op.LOOP
                || isInTail
                || !(touchesArrays(node) || node.loop().again().is(0))) {
            return super.copy(node);
        }
        if (isTail(node)) {
            isInTail = true;
            Node tail = super.copy(node);
            isInTail = false;
            return tail;
        }
        Streaming streaming;
        try {
            streaming = new Streaming(node);
        } catch (Refusal refusal) {
            // As for the rows of an image: the driver may run this loop, and a kernel the one within it.
            if (node.loop().again().is(0) || node.loop().body().stream().noneMatch(this::touchesArrays)) {
                throw refusal;
            }
            return super.copy(node);
        }
        return streaming.streams.isOnce || streaming.streams.hasMovingWindow() ? streaming.replace() : super.copy(node);
    }

    private boolean touchesArrays(Node node) {
        return node.op == Op.LOOP
                && node.loop().allNodes().anyMatch(inner -> inner.op == Op.LOAD || inner.op == Op.STORE);
    }

    /** A wrong guess costs only time: the driver gives up on a loop that runs for long. */
    private boolean isTail(Node loop) {
        boolean isShort = Counter.of(loop)
                .map(counter -> mostRounds(counter) <= SHORT_LOOP)
                .orElse(false);
        return loop.loop()
                .allNodes()
                .filter(Access::isOne)
                .map(node -> Access.of(node, loop))
                .anyMatch(access -> streamed.stream()
                        .anyMatch(window -> isShort
                                || (window.array == access.array()
                                        && access.progression().step() != 0
                                        && Math.abs(access.progression().step()) < Math.abs(window.stride)
                                        && !access.progression().first().terms().equals(window.base.terms()))));
    }

    private static long mostRounds(Counter counter) {
        Builder scratch = new Builder();
        return counter.build(scratch, node -> scratch.input(node.id, node.range))
                .rounds()
                .range
                .max();
    }

    /** One loop's replacement. Nothing is written to the driver's graph until the kernel has been made. */
    private final class Streaming implements KernelWriter.Host {
        private final Node loop;
        private final Streams streams;
        private final @Nullable Counter counter;
        private final KernelDraft draft = new KernelDraft();
        private final KernelWriter writer;
        private final Kernel kernel;
        private final boolean isShort;
        private @Nullable Bounds bounds;

        Streaming(Node loop) {
            this.loop = loop;
            this.counter = Counter.of(loop).orElse(null);
            if (counter == null && !loop.loop().again().is(0)) {
                throw new Refusal(
                        loop.origin,
                        "how many items this loop takes is not known before it begins",
                        "Let a counter go by a fixed step up to a bound that the loop does not change");
            }
            this.streams = new Streams(loop, live);
            this.writer = new KernelWriter(draft, streams, live, this);
            Node givesUp = writer.write(counter == null ? List.of() : counter.others());
            Set<Node> wanted = live.resultsOf(loop);
            writer.variables.forEach((variable, part) -> part.isWanted =
                    wanted.contains(variable) && stepOf(variable).isEmpty());
            this.isShort = counter == null || mostRounds(counter) <= SHORT_LOOP;
            this.kernel = draft.finish(givesUp, isShort, loop.origin);
        }

        /** Present where the driver can compute a variable's last value itself. */
        private OptionalLong stepOf(Node variable) {
            return counter != null && counter.others().isEmpty()
                    ? Progression.stepOf(variable, loop)
                    : OptionalLong.empty();
        }

        Node replace() {
            Node isEntered = copyOf(loop.operand(0));
            Counter.Count rounds = counter == null
                    ? new Counter.Count(builder.constant(1), builder.constant(0))
                    : counter.build(builder, Offloading.this::copyOf);
            builder.giveUpIf(builder.and(isEntered, rounds.isWrong()));
            Node count = builder.select(
                    isEntered, builder.of(Op.AND, rounds.rounds(), Integer.MAX_VALUE), builder.constant(0));
            Bounds checks = new Bounds(builder, Offloading.this::copyOf, streams, isEntered, count);
            bounds = checks;
            writer.knownFailures.forEach(condition -> checks.giveUpIf(copyOf(condition)));
            writer.limits.forEach(
                    (array, most) -> checks.giveUpIf(builder.of(Op.LESS, builder.constant(most), lengthOf(array))));
            checks.check();
            builder.at(loop.origin);
            List<Node> operands = new ArrayList<>(List.of(count));
            Offload offload = new Offload(
                    kernels.add(kernel, loop.origin, isShort),
                    strandsOf(draft.item, operands),
                    strandsOf(draft.result, operands));
            Stream.of(draft.tables.keySet(), draft.settings, draft.state)
                    .flatMap(Collection::stream)
                    .forEach(input -> operands.add(input.source.get()));
            Node node = builder.effect(Op.OFFLOAD, offload, operands);
            takeResults(node, count);
            streamed.addAll(streams.windows);
            return node;
        }

        private List<Offload.Strand> strandsOf(List<KernelDraft.Field> fields, List<Node> operands) {
            List<Offload.Strand> strands = new ArrayList<>();
            for (Window window :
                    fields.stream().map(KernelDraft.Field::window).distinct().toList()) {
                List<Integer> offsets = fields.stream()
                        .filter(field -> field.window() == window)
                        .map(KernelDraft.Field::offset)
                        .toList();
                strands.add(new Offload.Strand(window.element, window.stride, offsets));
                operands.addAll(
                        List.of(copyOf(window.array), requireNonNull(bounds).baseOf(window)));
            }
            return strands;
        }

        private void takeResults(Node offload, Node count) {
            Function<KernelDraft.Input, Node> left =
                    part -> builder.result(offload, draft.state.indexOf(part), part.node.range);
            writer.variables.forEach((variable, part) -> {
                int bits = Progression.bitsOf(variable);
                stepOf(variable)
                        .ifPresent(step -> results.put(
                                variable,
                                builder.wrap(
                                        bits,
                                        builder.of(
                                                Op.ADD,
                                                copyOf(variable.operand(0)),
                                                builder.of(Op.MUL, count, step)))));
                if (part.isWanted) {
                    results.put(variable, left.apply(part));
                }
            });
            writer.keptCells.forEach((window, cells) -> cells.forEach((offset, part) -> {
                if (part.isWanted) {
                    requireNonNull(bounds).touch(window, offset, left.apply(part));
                }
            }));
        }

        @Override
        public Node valueOf(Node node) {
            return copyOf(node);
        }

        @Override
        public Node lengthOf(Node array) {
            return builder.lengthOf(copyOf(array));
        }

        @Override
        public long longestOf(Node array) {
            return lengths.getOrDefault(array, Long.MAX_VALUE);
        }

        @Override
        public Node cellOf(Window window, int offset) {
            return requireNonNull(bounds).touch(window, offset, null);
        }

        @Override
        public Node constant(long value) {
            return builder.constant(value);
        }
    }
}
