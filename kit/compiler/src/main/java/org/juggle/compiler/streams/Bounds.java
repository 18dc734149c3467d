package org.juggle.compiler.streams;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.refusal.Refusal;

/** The driver's tests before a loop: that its windows lie within their arrays, and do not run into each other. */
final class Bounds {
    private final Builder builder;
    private final UnaryOperator<Node> copies;
    private final Streams streams;
    private final Node count;
    private final Node isEntered;

    Bounds(Builder builder, UnaryOperator<Node> copies, Streams streams, Node isEntered, Node count) {
        this.builder = builder;
        this.copies = copies;
        this.streams = streams;
        this.isEntered = isEntered;
        this.count = count;
    }

    Node baseOf(Window window) {
        return window.base.build(builder, copies);
    }

    private Node lengthOf(Window window) {
        return builder.lengthOf(copies.apply(window.array));
    }

    /** The index at an offset, after so many rounds. */
    private Node indexOf(Window window, int offset, Node rounds) {
        return builder.of(
                Op.ADD, builder.of(Op.ADD, baseOf(window), offset), builder.of(Op.MUL, rounds, window.stride));
    }

    private Node extreme(Window window, int offset, boolean isHighest) {
        return indexOf(
                window, offset, window.stride > 0 == isHighest ? builder.of(Op.SUB, count, 1) : builder.constant(0));
    }

    /** Loads a cell before the first round, or stores a value in it after the last. */
    Node touch(Window window, int offset, @Nullable Node value) {
        Node index = indexOf(window, offset, value == null ? builder.constant(0) : count);
        Node exists = builder.and(isEntered, builder.not(builder.isBeyond(index, lengthOf(window))));
        List<Node> operands = new ArrayList<>(List.of(exists, copies.apply(window.array), index));
        Stream.ofNullable(value).forEach(operands::add);
        return builder.effect(value == null ? Op.LOAD : Op.STORE, window.element, operands);
    }

    void giveUpIf(Node condition) {
        builder.giveUpIf(builder.and(isEntered, condition));
    }

    void check() {
        for (Window window : streams.windows) {
            // Beyond an int, Java's index would wrap.
            giveUpIf(builder.of(Op.LESS, extreme(window, window.first(), false), Integer.MIN_VALUE));
            giveUpIf(builder.of(Op.LESS, builder.constant(Integer.MAX_VALUE), extreme(window, window.last(), true)));
            window.accesses.stream()
                    .filter(access -> access.isCheckedAhead(streams.loop))
                    .collect(Collectors.groupingBy(
                            access -> access.node().operand(0), LinkedHashMap::new, Collectors.toList()))
                    .forEach((condition, accesses) -> check(window, copies.apply(condition), accesses));
        }
        for (Window written :
                streams.windows.stream().filter(Window::isStoredTo).toList()) {
            builder.at(written.accesses.stream()
                    .filter(Access::isStore)
                    .findFirst()
                    .orElseThrow()
                    .node()
                    .origin);
            streams.lookups.stream()
                    .map(Access::array)
                    .distinct()
                    .forEach(table -> giveUpIf(isSame(written.array, table)));
            streams.windows.stream().filter(other -> other != written).forEach(other -> keepApart(written, other));
        }
    }

    private void check(Window window, Node condition, List<Access> accesses) {
        builder.at(accesses.get(0).node().origin);
        Node lowest =
                extreme(window, accesses.stream().mapToInt(Access::first).min().orElseThrow(), false);
        Node highest =
                extreme(window, accesses.stream().mapToInt(Access::last).max().orElseThrow(), true);
        giveUpIf(builder.and(
                condition, builder.or(builder.of(Op.LESS, lowest, 0), builder.isBeyond(highest, lengthOf(window)))));
    }

    private Node isSame(Node array, Node other) {
        return builder.onArrays(Op.SAME_ARRAY, List.of(copies.apply(array), copies.apply(other)));
    }

    /** A kernel reads each window as it was before the loop, so Java must not load what it stored in another. */
    private void keepApart(Window written, Window other) {
        Node isSafe = builder.or(
                builder.of(Op.LESS, extreme(written, written.last(), true), extreme(other, other.first(), false)),
                builder.of(Op.LESS, extreme(other, other.last(), true), extreme(written, written.first(), false)));
        if (!other.isStoredTo() && (streams.isOnce || (written.stride == other.stride && written.stride != 0))) {
            isSafe = builder.or(isSafe, storesTrail(written, other));
        }
        Node collide = builder.and(isSame(written.array, other.array), builder.not(isSafe));
        if (collide.is(1)) {
            throw new Refusal(
                    builder.origin(),
                    "this store changes what the loop reaches by another index",
                    "Write to a second array");
        }
        giveUpIf(collide);
    }

    /** As the two directions of a cipher, of which a call takes one. */
    private boolean areExclusive(Node load, Node store) {
        Node one = load.operand(0);
        Node other = store.operand(0);
        return load.op == Op.LOAD
                && one.depth <= streams.loop.depth
                && ((Builder.isNegation(one) && one.operand(0) == other)
                        || (Builder.isNegation(other) && other.operand(0) == one));
    }

    /** Whether each store hits only what the loads have passed, as in a call that works in place. */
    private Node storesTrail(Window written, Window read) {
        int direction = Integer.signum(written.stride);
        long slack = Long.MAX_VALUE;
        for (Access store : written.accesses.stream().filter(Access::isStore).toList()) {
            for (Access load : read.accesses.stream()
                    .filter(each -> !areExclusive(each.node(), store.node()))
                    .toList()) {
                boolean isBefore = load.node().id < store.node().id;
                long ahead = direction > 0 ? load.first() - store.last() : store.first() - load.last();
                slack = isBefore && streams.isOnce
                        ? slack
                        : Math.min(slack, ahead + (isBefore ? Math.abs(written.stride) : 0));
            }
        }
        return builder.of(
                Op.LESS, builder.of(Op.MUL, builder.of(Op.SUB, baseOf(written), baseOf(read)), direction), slack);
    }
}
