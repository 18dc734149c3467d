package org.juggle.compiler.schedule;

import java.util.List;
import org.juggle.compiler.graph.Node;

/** A part of a schedule. Straight ones and loops take turns, with a straight one at either end. */
public sealed interface Section {
    /** From an item's entry to its exit, with one round of each open loop. */
    long cycles();

    /** Logic with no loop in it. */
    record Straight(Stages stages) implements Section {
        @Override
        public long cycles() {
            return stages.depth();
        }
    }

    /** A loop, whose rounds take turns on one copy of its body. */
    record Repeated(Node node, List<Section> body) implements Section {
        public long rounds() {
            return Math.max(1, node.loop().trips());
        }

        @Override
        public long cycles() {
            return (long) Math.min(
                    Long.MAX_VALUE / 1e6,
                    (double) rounds() * body.stream().mapToLong(Section::cycles).sum());
        }
    }
}
