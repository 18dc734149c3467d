package org.juggle.extender.check;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Values;
import org.juggle.extender.values.Agreement;

/**
 * What a call left behind on one side, as copies.
 *
 * @param state null unless the service exports its state
 * @param isWhole false if the result is of a class that cannot be compared
 */
public record Outcome(
        Object arguments, @Nullable Object result, @Nullable Object state, boolean isWhole) {
    /** Compares two runs on private copies. */
    boolean agreesWith(Outcome other) {
        return withResults(Agreement.ofPrivateArguments(arguments, other.arguments), other) == Agreement.SAME;
    }

    Agreement withResults(Agreement ofArguments, Outcome other) {
        // A result that is one of the arguments has been compared as that.
        Agreement ofResults =
                returnsAnArgument() && other.returnsAnArgument() ? Agreement.SAME : Agreement.of(result, other.result);
        return ofArguments.and(ofResults).and(Agreement.ofStates(state, other.state));
    }

    private boolean returnsAnArgument() {
        return !Values.isImmutable(result) && Stream.of((Object[]) arguments).anyMatch(argument -> argument == result);
    }
}
