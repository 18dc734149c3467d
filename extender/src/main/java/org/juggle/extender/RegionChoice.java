package org.juggle.extender;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleException;

/** The paper's check that the slots left free are adjacent and enough, and the choice among the regions that pass. */
record RegionChoice(List<BoardRegion> all, List<Placement> staying) {
    /** Takes the smallest free candidate, and of those the one that leaves most other regions free. */
    BoardRegion among(Collection<BoardRegion> candidates, String service) throws JuggleException {
        return candidates.stream()
                .filter(this::isFree)
                .min(Comparator.comparingInt(
                                (BoardRegion region) -> region.slots().size())
                        .thenComparingLong(this::freeRegionsCovered)
                        .thenComparingInt(all::indexOf))
                .orElseThrow(() -> refusal(candidates, service));
    }

    private boolean isFree(BoardRegion region) {
        return inTheWayOf(region).isEmpty();
    }

    private List<String> inTheWayOf(BoardRegion region) {
        return staying.stream()
                .filter(placement -> Floor.overlap(placement.region(), region))
                .map(placement -> placement.service().name())
                .toList();
    }

    private long freeRegionsCovered(BoardRegion region) {
        return all.stream()
                .filter(other -> isFree(other) && Floor.overlap(other, region))
                .count();
    }

    private JuggleException refusal(Collection<BoardRegion> candidates, String service) {
        BoardRegion easiest = Collections.min(
                candidates,
                Comparator.comparingInt(
                                (BoardRegion region) -> inTheWayOf(region).size())
                        .thenComparingInt(region -> region.slots().size())
                        .thenComparingInt(all::indexOf));
        Set<Integer> free = new TreeSet<>();
        all.forEach(region -> free.addAll(region.slots()));
        staying.forEach(placement -> free.removeAll(placement.region().slots()));
        int needed = easiest.slots().size();
        String shortage;
        if (free.isEmpty()) {
            shortage = "no slot would be free";
        } else if (free.size() < needed) {
            shortage = "it needs " + needed + " adjacent slots, and only " + free + " would be free";
        } else {
            shortage = "the slots that would be free, " + free + ", are not "
                    + (needed > 1 ? "the adjacent ones" : "those") + " that it has a bitstream for";
        }
        return new JuggleException("no room for " + service + ": " + shortage + "; evicting "
                + String.join(" and ", inTheWayOf(easiest)) + " would free " + easiest.name());
    }
}
