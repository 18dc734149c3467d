package org.juggle.compiler.refusal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.juggle.compiler.graph.Origin;

/** Says why a method cannot become a core, where in the source that is, and what its author can do. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Origin origin;

    public Refusal(Origin origin, String problem, String remedy) {
        super(problem + ". " + remedy + ".", null, false, false);
        this.origin = origin;
    }

    /** The line with the cause, and then one for each call that led to it. {@code paths} names a source file. */
    public List<String> lines(UnaryOperator<String> paths) {
        Function<Origin, String> place = at -> paths.apply(at.file()) + (at.line() == 0 ? "" : ":" + at.line());
        if (origin.equals(Origin.NOWHERE)) {
            return List.of(requireNonNull(getMessage()));
        }
        List<String> lines = new ArrayList<>(List.of(place.apply(origin) + ": " + getMessage()));
        for (Origin at : origin.chain()) {
            lines.add((lines.size() == 1 ? "  in " : "  called by ") + at.method() + ", " + place.apply(at));
        }
        return lines;
    }
}
