package org.juggle.compiler.streams;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.passes.Copier;
import org.juggle.compiler.passes.Liveness;

/** Copies a round of a loop into a kernel, in which no operation has an effect. */
final class KernelWriter extends Copier {
    /** For a table whose index is not known to be small. */
    private static final int USUAL_CAPACITY = 256;

    final KernelDraft draft;
    /** By the loop's variables. */
    final Map<Node, KernelDraft.Input> variables = new LinkedHashMap<>();
    /** By window and offset, the cells that are state. */
    final Map<Window, Map<Integer, KernelDraft.Input>> keptCells = new LinkedHashMap<>();
    /** The arrays that must not be longer than their tables. */
    final Map<Node, Integer> limits = new LinkedHashMap<>();
    /** The conditions for giving up that the driver can test before the loop. */
    final List<Node> knownFailures = new ArrayList<>();

    private final Streams streams;
    private final Host host;
    private final Map<Node, Node> settings = new HashMap<>();
    private final Map<Node, Node> tables = new HashMap<>();
    private final Map<Node, Access> accesses = new HashMap<>();
    private final Map<Node, Window> windows = new HashMap<>();
    private final Map<Window, Map<Integer, Node>> cells = new HashMap<>();
    /** Whether Java would get to this point, as far as loops go. */
    private Node isActive;
    /** Whether the innermost open loop's round has failed so far. */
    private Node hasFailed;

    /** How the driver comes by values. It is asked only once the kernel is sure. */
    interface Host {
        Node valueOf(Node node);

        Node lengthOf(Node array);

        /** The length that the driver has checked an array to have, if any. */
        long longestOf(Node array);

        /** Of the first round, or 0 beyond the array. */
        Node cellOf(Window window, int offset);

        Node constant(long value);
    }

    KernelWriter(KernelDraft draft, Streams streams, Liveness live, Host host) {
        super(draft.builder, live);
        this.draft = draft;
        this.streams = streams;
        this.host = host;
        this.isActive = builder.constant(1);
        this.hasFailed = builder.constant(0);
    }

    /** Returns when to give up. {@code others} are what may end the loop early; later items then change nothing. */
    Node write(List<Node> others) {
        Loop loop = streams.loop.loop();
        builder.at(streams.loop.origin);
        KernelDraft.Input running = draft.add(draft.state, Range.BOOLEAN, "running", () -> host.constant(1));
        isActive = others.isEmpty() ? isActive : running.node;
        for (Node variable : loop.variables().stream().filter(live::has).toList()) {
            Range range = variable.range.union(loop.nextOf(variable).range);
            variables.put(
                    variable, draft.add(draft.state, range, variable.name(), () -> host.valueOf(variable.operand(0))));
            put(variable, requireNonNull(variables.get(variable)).node);
        }
        streams.lookups.forEach(access -> accesses.put(access.node(), access));
        streams.windows.forEach(this::open);
        copyAll(loop.body());
        builder.at(streams.loop.origin);
        variables.forEach(
                (variable, part) -> part.next = builder.select(isActive, copyOf(loop.nextOf(variable)), part.node));
        running.next = others.stream().map(this::copyOf).reduce(running.node, builder::and);
        streams.windows.forEach(this::close);
        return builder.and(isActive, hasFailed);
    }

    private void open(Window window) {
        window.accesses.forEach(access -> accesses.put(access.node(), access));
        window.accesses.forEach(access -> windows.put(access.node(), window));
        Map<Integer, Node> own = new TreeMap<>();
        Map<Integer, KernelDraft.Input> kept = new TreeMap<>();
        for (int offset : window.cells()) {
            String name = window.array.name();
            Supplier<Node> source = () -> host.cellOf(window, offset);
            if (window.entersAt(offset)) {
                own.put(offset, draft.newInput(window.element.range, name));
                draft.item.add(new KernelDraft.Field(requireNonNull(own.get(offset)), window, offset));
            } else if (window.stride == 0 && !window.isLeftChanged(offset)) {
                own.put(offset, draft.add(draft.settings, window.element.range, name, source).node);
            } else {
                KernelDraft.Input part = draft.add(draft.state, window.element.range, name, source);
                part.isWanted = window.isLeftChanged(offset);
                kept.put(offset, part);
                own.put(offset, part.node);
            }
        }
        cells.put(window, own);
        keptCells.put(window, kept);
    }

    private void close(Window window) {
        Map<Integer, Node> own = requireNonNull(cells.get(window));
        requireNonNull(keptCells.get(window))
                .forEach((offset, part) -> part.next = requireNonNull(own.get(offset + window.stride)));
        own.forEach((offset, value) -> {
            if (window.leavesAt(offset)) {
                draft.result.add(new KernelDraft.Field(value, window, offset));
            }
        });
    }

    @Override
    protected Node copyOf(Node node) {
        if (node.depth > streams.loop.depth) {
            return super.copyOf(node);
        } else if (node.isConstant()) {
            return builder.constant(node.value);
        } else if (Builder.isNegation(node)) {
            // So that two stores on opposite conditions need no old value.
            return builder.not(copyOf(node.operand(0)));
        }
        return settings.computeIfAbsent(
                node, first -> draft.add(draft.settings, node.range, node.name(), () -> host.valueOf(node)).node);
    }

    @Override
    protected Node copy(Node node) {
        if (node.op == Op.LOOP) {
            return copyInner(node);
        } else if (node.op == Op.GIVE_UP
                && node.operand(0).depth <= streams.loop.depth
                && node.depth == streams.loop.depth + 1) {
            knownFailures.add(node.operand(0));
        } else if (node.op == Op.GIVE_UP) {
            fail(copyOf(node.operand(0)));
        } else {
            return Access.isOne(node) ? access(requireNonNull(accesses.get(node))) : super.copy(node);
        }
        return builder.constant(0);
    }

    private void fail(Node condition) {
        hasFailed = builder.or(hasFailed, condition).named("fails");
    }

    /** It always runs a round, and ends there if Java would not have entered it. */
    private Node copyInner(Node node) {
        Node wasActive = isActive;
        Node hadFailed = hasFailed;
        Node isEntered = copyOf(node.operand(0));
        isActive = builder.and(builder.and(isActive, isEntered), builder.not(hadFailed));
        hasFailed = builder.constant(0);
        Map<Node, Node> nexts = copyRound(node, variable -> variable.range);
        Node failure = builder.variable(builder.constant(0), Range.BOOLEAN).named("failed");
        nexts.put(failure, builder.or(failure, hasFailed));
        Node again = copyOf(node.loop().again());
        if (node.loop().trips() == 0) {
            again = builder.and(again, builder.and(isActive, builder.not(hasFailed)));
        }
        Node loop = builder.close(builder.constant(1), nexts, again, node.loop().trips());
        Node failedWithin = hasFailed.is(0) ? hasFailed : builder.and(isEntered, builder.result(loop, failure));
        isActive = wasActive;
        hasFailed = hadFailed;
        fail(failedWithin);
        return loop;
    }

    private Node access(Access access) {
        Node node = access.node();
        Window window = windows.get(node);
        if (node.op != Op.READ && (window == null || !access.isCheckedAhead(streams.loop))) {
            Node length = settings.computeIfAbsent(
                    access.array(),
                    first -> draft.add(
                                    draft.settings,
                                    Range.of(0, Integer.MAX_VALUE),
                                    "length",
                                    () -> host.lengthOf(access.array()))
                            .node);
            fail(builder.and(copyOf(node.operand(0)), builder.isBeyond(copyOf(access.index()), length)));
        }
        if (window == null) {
            return builder.read(
                    node.element(), tables.computeIfAbsent(access.array(), this::newTable), copyOf(access.index()));
        }
        Map<Integer, Node> own = requireNonNull(cells.get(window));
        Node rest = access.progression().rest().build(builder, this::copyOf);
        Node place = builder.of(
                Op.SUB, Integer.SIZE, rest, requireNonNull(access.reach()).min());
        List<Integer> offsets =
                IntStream.rangeClosed(access.first(), access.last()).boxed().toList();
        if (!access.isStore()) {
            return builder.pick(place, offsets.stream().map(own::get).toList());
        }
        for (int offset : offsets) {
            Node isHit = builder.and(
                    builder.and(isActive, copyOf(node.operand(0))),
                    builder.of(Op.EQUAL, place, offset - access.first()));
            own.compute(
                    offset, (same, before) -> builder.select(isHit, copyOf(node.operand(3)), requireNonNull(before)));
        }
        return builder.constant(0);
    }

    private Node newTable(Node array) {
        List<Access> own = streams.lookups.stream()
                .filter(access -> access.array() == array)
                .toList();
        long reach = own.stream()
                .mapToLong(access -> access.index().range.max())
                .max()
                .orElseThrow();

        long needed = Math.min(reach, host.longestOf(array) - 1) + 1;
        int capacity = needed <= Streams.LARGEST_TABLE
                ? Integer.highestOneBit(2 * (int) Math.max(2, needed) - 1)
                : USUAL_CAPACITY;
        if (reach >= capacity) {
            limits.put(array, capacity);
        }
        KernelDraft.Input table =
                new KernelDraft.Input(draft.newInput(Range.LONG, array.name()), () -> host.valueOf(array));
        draft.tables.put(table, new Kernel.LoadedTable(own.get(0).node().element(), capacity));
        return table.node;
    }
}
