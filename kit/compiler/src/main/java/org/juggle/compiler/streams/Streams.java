package org.juggle.compiler.streams;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.passes.Liveness;
import org.juggle.compiler.refusal.Refusal;

/** Sorts a loop's accesses to arrays: into windows that move with the rounds, and tables that the core holds whole. */
final class Streams {
    static final int LARGEST_TABLE = 4096;
    /** In rounds. Elements that lie further apart are cheaper to send twice than to keep. */
    private static final int LONGEST_GAP = 64;

    final Node loop;
    final boolean isOnce;
    final List<Window> windows = new ArrayList<>();
    final List<Access> lookups = new ArrayList<>();

    Streams(Node loop, Liveness live) {
        this.loop = loop;
        this.isOnce = loop.loop().again().is(0);
        List<Node> nodes = loop.loop().allNodes().filter(live::has).toList();
        nodes.stream().filter(node -> node.op == Op.ROW).findFirst().ifPresent(row -> {
            throw new Refusal(
                    row.origin, "which row of an array this is changes within the loop", "Keep the rows in one array");
        });
        List<Access> accesses = nodes.stream()
                .filter(Access::isOne)
                .map(node -> Access.of(node, loop))
                .toList();
        Set<Node> written =
                accesses.stream().filter(Access::isStore).map(Access::array).collect(Collectors.toSet());
        Map<List<Object>, List<Access>> alike = new LinkedHashMap<>();
        for (Access access : accesses) {
            if (!written.contains(access.array()) && isLookup(access)) {
                lookups.add(access);
            } else {
                requireWindow(access);
                Progression index = access.progression();
                alike.computeIfAbsent(
                                List.of(access.array(), index.first().terms(), index.step()),
                                first -> new ArrayList<>())
                        .add(access);
            }
        }
        alike.values().forEach(this::addWindows);
    }

    private boolean isLookup(Access access) {
        Progression index = access.progression();
        if (access.node().op == Op.READ) {
            return index.step() == 0 || !index.isRegular() || access.reach() == null;
        } else if (index.isRegular() || index.step() != 0 || (isOnce && access.reach() != null)) {
            return false;
        }
        // An index that goes on with the rounds is meant for more elements than a table has room for.
        return isOnce
                || access.index().range.max() < LARGEST_TABLE
                || index.rest().terms().keySet().stream()
                        .allMatch(term -> term.op == Op.REM
                                || (term.op == Op.VARIABLE
                                        && term.depth > loop.depth + 1
                                        && term.operand(0).depth <= loop.depth));
    }

    private static void requireWindow(Access access) {
        if (access.reach() == null) {
            throw new Refusal(
                    access.node().origin,
                    "this index does not move by a fixed step in each round, so its array cannot stream through a core",
                    "Index it by the loop's counter, or copy what you need into a local array of fixed length");
        } else if (access.isStore() && access.isNested()) {
            throw new Refusal(
                    access.node().origin,
                    "an inner loop that is not unrolled writes to this array",
                    "Let it fill a local array, and copy that afterwards");
        }
    }

    private void addWindows(List<Access> alike) {
        long gap = LONGEST_GAP
                * Math.max(
                        isOnce ? LONGEST_GAP : 1,
                        Math.abs(alike.get(0).progression().step()));
        List<Access> near = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Access access :
                alike.stream().sorted(Comparator.comparingInt(Access::first)).toList()) {
            if (!near.isEmpty() && access.first() - end > Math.min(gap, LARGEST_TABLE)) {
                windows.add(new Window(near, isOnce));
                near = new ArrayList<>();
            }
            near.add(access);
            end = Math.max(end, access.last());
        }
        windows.add(new Window(near, isOnce));
    }

    boolean hasMovingWindow() {
        return windows.stream().anyMatch(window -> window.stride != 0);
    }
}
