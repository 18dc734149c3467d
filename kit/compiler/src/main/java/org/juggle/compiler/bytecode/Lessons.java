package org.juggle.compiler.bytecode;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;

/** What earlier runs of a method on symbols have found out. A run that learns more starts again. */
final class Lessons {
    private static final long MOST_INSTRUCTIONS = 3_000_000;
    private static final int MOST_NODES = 100_000;

    /** Unwinds to the beginning. */
    static final class Restart extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Restart() {
            super(null, null, false, false);
        }
    }

    /** The loops that cannot be unrolled, each after the calls that lead to it. */
    private final Set<List<Choices.Site>> rolled = new HashSet<>();
    /** The arrays among the session's fields that the method writes to. */
    private final Set<Integer> written = new HashSet<>();

    private long instructions;

    boolean isRolled(List<Choices.Site> loop) {
        return rolled.contains(loop);
    }

    Restart roll(List<Choices.Site> loop) {
        rolled.add(loop);
        return new Restart();
    }

    boolean isWritten(int place) {
        return written.contains(place);
    }

    Restart write(int place) {
        written.add(place);
        return new Restart();
    }

    /** Bounds both time and memory. */
    void countInstruction(Origin origin, int nodes) {
        if (++instructions > MOST_INSTRUCTIONS || nodes > MOST_NODES) {
            throw new Refusal(
                    origin,
                    "unrolling the loops and calls up to here does not end within "
                            + (nodes > MOST_NODES ? MOST_NODES + " operations" : MOST_INSTRUCTIONS + " instructions"),
                    "Mark a smaller method");
        }
    }
}
