package org.juggle.extender.placement;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleException;

/** The paper's check that the slots left free are adjacent and enough, and the choice among the regions that pass. */
public final class RegionChoice {
    private final List<BoardRegion> all;
    /** The regions that are not to be had, each with the name of the service that has it. */
    private final Map<BoardRegion, String> taken = new LinkedHashMap<>();

    public RegionChoice(List<BoardRegion> all, List<Placement> staying) {
        this.all = all;
        staying.forEach(
                placement -> taken.put(placement.region(), placement.occupant().name()));
    }

    /** Counts a region as a service's from now on. */
    public void reserve(BoardRegion region, String service) {
        taken.put(region, service);
    }

    /** The {@link #best}, or else a refusal that says what is in the way. */
    public BoardRegion among(Collection<BoardRegion> candidates, String service) throws JuggleException {
        return best(candidates).orElseThrow(() -> refusal(candidates, service));
    }

    /** Takes the smallest free candidate, and of those the one that leaves most other regions free. */
    public Optional<BoardRegion> best(Collection<BoardRegion> candidates) {
        BoardRegion best = null;
        int lowestCost = Integer.MAX_VALUE;
        for (BoardRegion region : all) {
            int cost = candidates.contains(region) && isFree(region) ? cost(region) : Integer.MAX_VALUE;
            if (cost < lowestCost) {
                best = region;
                lowestCost = cost;
            }
        }
        return Optional.ofNullable(best);
    }

    public boolean isFree(BoardRegion region) {
        for (BoardRegion held : taken.keySet()) {
            if (RegionTable.overlap(held, region)) {
                return false;
            }
        }
        return true;
    }

    private List<String> inTheWayOf(BoardRegion region) {
        return taken.keySet().stream()
                .filter(held -> RegionTable.overlap(held, region))
                .map(taken::get)
                .distinct()
                .toList();
    }

    /** A slot more outweighs any number of regions covered. */
    private int cost(BoardRegion region) {
        int cost = region.slots().size() * all.size();
        for (BoardRegion other : all) {
            cost += RegionTable.overlap(other, region) && isFree(other) ? 1 : 0;
        }
        return cost;
    }

    private JuggleException refusal(Collection<BoardRegion> candidates, String service) {
        List<BoardRegion> others = candidates.stream()
                .filter(region -> !inTheWayOf(region).contains(service))
                .toList();
        int held = Collections.frequency(taken.values(), service);
        if (others.isEmpty()) {
            return new JuggleException(service + " can hold no more than " + held + (held == 1 ? " region" : " regions")
                    + " of this board");
        }
        BoardRegion easiest = Collections.min(
                others,
                Comparator.comparingInt(
                                (BoardRegion region) -> inTheWayOf(region).size())
                        .thenComparingInt(region -> region.slots().size())
                        .thenComparingInt(all::indexOf));
        Set<Integer> free = new TreeSet<>();
        all.forEach(region -> free.addAll(region.slots()));
        taken.keySet().forEach(region -> free.removeAll(region.slots()));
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
        return new JuggleException("no room for " + service
                + (held == 0 ? "" : " in more than " + held + (held == 1 ? " region" : " regions")) + ": " + shortage
                + "; evicting " + String.join(" and ", inTheWayOf(easiest)) + " would free " + easiest.name());
    }
}
