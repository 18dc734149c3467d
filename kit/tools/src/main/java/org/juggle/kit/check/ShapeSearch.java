package org.juggle.kit.check;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for calls that both Java and the driver accept, among the numbers that their refusals name. */
final class ShapeSearch {
    private static final int GUESSES = 4000;
    private static final int GUESSES_FOR_A_DOUBLING = 200;
    private static final long FIRST_ELEMENTS = 256;
    private static final int WANTED = 8;
    private static final int MOST_NUMBERS = 24;
    private static final long MOST_ELEMENTS = 1 << 21;
    private static final long ELEMENTS_IN_ALL = 1 << 24;
    /** In elements. Its constructor may refuse many tries. */
    private static final long COST_OF_A_RECORD = 1 << 15;

    private static final int CONFIRMATIONS = 3;

    private final Method method;
    private final RandomValues values;
    private final Function<Call, Optional<String>> refusalOf;
    private final Set<Integer> named = new LinkedHashSet<>();

    /** {@code refusalOf} makes a call, and is empty if that was accepted. */
    ShapeSearch(Method method, RandomValues values, Function<Call, Optional<String>> refusalOf) {
        this.method = method;
        this.values = values;
        this.refusalOf = refusalOf;
    }

    boolean accepts(CallSource source, int size) {
        Optional<String> refusal = source.call(0, size, values).map(refusalOf).orElse(Optional.of(""));
        if (refusal.isPresent() && named.size() < MOST_NUMBERS) {
            named.addAll(Lengths.namedIn(refusal.get()));
        }
        return refusal.isEmpty();
    }

    /** Small calls come first, as they are quick. Calls with only empty arrays show nothing, and are left out. */
    List<CallSource> run() {
        List<CallSource> found = new ArrayList<>();
        long elements = 0;
        boolean takesRecords = Stream.of(method.getParameterTypes()).anyMatch(Class::isRecord);
        int last = GUESSES;
        for (int tried = 0; tried < last && elements < ELEMENTS_IN_ALL && found.size() < WANTED; tried++) {
            FittedShape shape = FittedShape.guess(method, List.copyOf(named), values);
            long most = Math.min(MOST_ELEMENTS, FIRST_ELEMENTS << (tried / GUESSES_FOR_A_DOUBLING));
            if (shape.elements() <= most && shape.elements() != 0 && !found.contains(shape)) {
                elements += shape.elements() + (takesRecords ? COST_OF_A_RECORD : 0);
                if (Stream.generate(() -> shape).limit(CONFIRMATIONS).allMatch(same -> accepts(same, 0))) {
                    found.add(shape);
                    last = Math.min(last, tried + 2 * GUESSES_FOR_A_DOUBLING);
                }
            }
        }
        return found;
    }
}
