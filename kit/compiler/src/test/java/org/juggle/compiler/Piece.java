package org.juggle.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A piece of a random program, whose text has a {@code ?} for each of its parts.
 *
 * @param simplest what may stand in its place when the program shrinks, or null if nothing may
 */
record Piece(String text, List<Piece> parts, String simplest) {
    @Override
    public String toString() {
        StringBuilder source = new StringBuilder();
        String[] between = text.split("\\?", -1);
        for (int at = 0; at < between.length; at++) {
            source.append(between[at].replace('¿', '?')).append(at < parts.size() ? parts.get(at) : "");
        }
        return source.toString();
    }

    /** Each program that is one step smaller, the largest steps first. */
    List<Piece> smaller() {
        List<Piece> smaller = new ArrayList<>();
        if (simplest != null && !text.equals(simplest)) {
            smaller.add(new Piece(simplest, List.of(), simplest));
            parts.stream()
                    .filter(part -> simplest.equals("0") && simplest.equals(part.simplest))
                    .forEach(smaller::add);
        }
        for (int at = 0; at < parts.size(); at++) {
            for (Piece part : parts.get(at).smaller()) {
                List<Piece> changed = new ArrayList<>(parts);
                changed.set(at, part);
                smaller.add(new Piece(text, changed, simplest));
            }
        }
        return smaller;
    }

    /** Takes steps for as long as the program still fails. */
    Piece shrink(Predicate<Piece> fails) {
        Piece smallest = this;
        List<Piece> steps = smaller();
        for (int at = 0; at < steps.size(); at++) {
            if (fails.test(steps.get(at))) {
                smallest = steps.get(at--);
                steps = smallest.smaller();
            }
        }
        return smallest;
    }
}
