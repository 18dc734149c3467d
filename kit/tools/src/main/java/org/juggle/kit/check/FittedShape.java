package org.juggle.kit.check;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** A way to call a method that wants particular lengths and numbers, as one for a core with a fixed block does. */
record FittedShape(Method method, List<Fit> fits) implements CallSource {
    private static final int LARGEST = 1 << 20;

    /** What a parameter gets: this length, these rows and columns, this value, or a value below this one. */
    record Fit(Kind kind, int number, int columns) {}

    enum Kind {
        EXACT,
        BELOW,
        ANY
    }

    /** Parameters mostly share their numbers, or have their product, so a guess uses only a few. */
    static FittedShape guess(Method method, List<Integer> named, RandomValues values) {
        Random random = values.random;
        List<Integer> few = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            int number = named.isEmpty() || random.nextInt(4) == 0
                    ? values.usualLength()
                    : named.get(random.nextInt(named.size()));
            few.add(
                    random.nextInt(6) != 0
                            ? number
                            : random.nextBoolean() ? number + 1 : number * random.nextInt(2, 5));
        }
        if (few.size() == 2 && random.nextBoolean()) {
            few.add((int) Math.min(LARGEST, (long) few.get(0) * few.get(1)));
        }
        return new FittedShape(
                method,
                Stream.of(method.getParameterTypes())
                        .map(type -> new Fit(
                                kindFor(type, random),
                                few.get(random.nextInt(few.size())),
                                RandomValues.isRectangle(type) ? few.get(random.nextInt(few.size())) : 1))
                        .toList());
    }

    private static Kind kindFor(Class<?> type, Random random) {
        if (RandomValues.hasLength(type)) {
            return Kind.EXACT;
        }
        return type.isPrimitive() && type != boolean.class ? Kind.values()[random.nextInt(3)] : Kind.ANY;
    }

    /** What a call costs to make. */
    long elements() {
        long elements = 0;
        for (int at = 0; at < fits.size(); at++) {
            boolean isSequence = RandomValues.hasLength(method.getParameterTypes()[at]);
            elements += isSequence ? (long) fits.get(at).number * fits.get(at).columns : 1;
        }
        return elements;
    }

    @Override
    public boolean hasSize() {
        return false;
    }

    @Override
    public int unit() {
        return 1;
    }

    @Override
    public Optional<Call> call(int session, int size, RandomValues values) {
        List<Object> arguments = new ArrayList<>();
        for (int at = 0; at < fits.size(); at++) {
            Class<?> type = method.getParameterTypes()[at];
            Fit fit = fits.get(at);
            if (fit.kind == Kind.ANY) {
                values.any(type).ifPresent(arguments::add);
            } else if (RandomValues.isRectangle(type)) {
                arguments.add(values.rectangle(type, fit.number, fit.columns));
            } else if (RandomValues.hasLength(type)) {
                arguments.add(values.sequence(type, fit.number));
            } else {
                arguments.add(RandomValues.narrow(
                        type, fit.kind == Kind.EXACT ? fit.number : values.random.nextInt(Math.max(1, fit.number))));
            }
        }
        return arguments.size() == fits.size()
                ? Optional.of(new Call(session, method, arguments, Call.Disturbance.NONE))
                : Optional.empty();
    }
}
