package org.juggle.compiler.streams;

import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.juggle.compiler.algebra.Linear;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;

/**
 * The elements of an array that a round can touch, which move on by a stride for the next. Each is a cell in the
 * kernel. It enters from the stream or stays from the last round, and leaves into the stream if it may have changed.
 */
final class Window {
    final Node array;
    final Element element;
    final Linear base;
    /** 0 for a window that stands still. */
    final int stride;

    final List<Access> accesses;
    private final NavigableSet<Integer> touched = new TreeSet<>();
    private final NavigableSet<Integer> stored = new TreeSet<>();

    /** In a loop of one round, all that is touched is one item. */
    Window(List<Access> accesses, boolean isOnce) {
        Access any = accesses.get(0);
        this.accesses = accesses;
        this.array = any.array();
        this.element = any.node().element();
        this.base = any.progression().first().withoutConstant();
        for (Access access : accesses) {
            IntStream.rangeClosed(access.first(), access.last()).forEach(touched::add);
            IntStream.rangeClosed(access.first(), access.last())
                    .filter(offset -> access.isStore())
                    .forEach(stored::add);
        }
        this.stride = isOnce ? last() - first() + 1 : (int) any.progression().step();
    }

    int first() {
        return touched.first();
    }

    int last() {
        return touched.last();
    }

    boolean isStoredTo() {
        return !stored.isEmpty();
    }

    /** Whether an element that is at this offset now will be at one of those in a later round. */
    private boolean willReach(int offset, Set<Integer> offsets) {
        return stride != 0
                && offsets.stream().anyMatch(other -> (offset - other) % stride == 0 && (offset - other) / stride > 0);
    }

    private boolean hasPassed(int offset, Set<Integer> offsets) {
        return stride != 0
                && offsets.stream().anyMatch(other -> (other - offset) % stride == 0 && (other - offset) / stride > 0);
    }

    /** The offsets that have a cell. */
    List<Integer> cells() {
        return IntStream.rangeClosed(first(), last())
                .filter(offset ->
                        touched.contains(offset) || (hasPassed(offset, touched) && willReach(offset, touched)))
                .boxed()
                .toList();
    }

    /** Otherwise it is what the cell one stride further held at the end of the last round. */
    boolean entersAt(int offset) {
        return stride != 0 && !hasPassed(offset, touched);
    }

    boolean leavesAt(int offset) {
        return stride != 0 && stored.contains(offset) && !willReach(offset, stored);
    }

    /** Whether, after the last round, this cell of the next holds a change that has not left. */
    boolean isLeftChanged(int offset) {
        int before = offset + stride;
        return stride == 0
                ? stored.contains(offset)
                : willReach(before, stored) && (stored.contains(before) || hasPassed(before, stored));
    }
}
