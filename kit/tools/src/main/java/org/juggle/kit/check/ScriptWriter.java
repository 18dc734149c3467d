package org.juggle.kit.check;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns from the Java class which calls it accepts, and writes random sequences of mostly those. */
final class ScriptWriter {
    private static final int PASSES = 3;
    private static final int GUESSES = 400;
    private static final int KEPT_SHAPES = 24;
    private static final int MOST_UNITS = 40;
    private static final int SHAPES_FOR_A_LENGTH = 3;

    private final RandomValues values;
    private final Random random;
    private final Openers openers;
    private final Map<Method, List<CallShape>> accepted = new LinkedHashMap<>();
    /** What the author's samples give, or a fixed length. These come before the shapes. */
    private final Map<Method, List<CallSource>> favoured = new LinkedHashMap<>();

    private final Set<Method> sampled = new HashSet<>();
    private final Map<Method, Set<Integer>> counts = new HashMap<>();

    /**
     * {@code java} is a session to try calls on. In later passes the setters have run, which other methods may need.
     */
    ScriptWriter(List<Method> methods, Object java, RandomValues values) {
        this.values = values;
        this.random = values.random;
        this.openers = new Openers(values);
        methods.forEach(method -> accepted.put(method, new ArrayList<>()));
        methods.forEach(method -> counts.put(method, WorkParameters.of(method, java, values)));
        for (int pass = 0; pass < PASSES; pass++) {
            accepted.forEach((method, shapes) -> {
                for (int tried = 0; tried < GUESSES; tried++) {
                    CallShape shape = guess(method);
                    if (Stream.of(3, 37)
                            .allMatch(units -> shape.call(0, units * shape.unit(), values)
                                    .filter(call -> openers.accepts(call, java))
                                    .isPresent())) {
                        shapes.add(shape);
                        openers.offer(shape);
                    }
                }
            });
        }
        accepted.replaceAll((method, shapes) -> shapes.stream()
                .distinct()
                .sorted(Comparator.comparingInt(CallShape::freedom).reversed())
                .limit(KEPT_SHAPES)
                .toList());
    }

    /** A method that has samples gets no other calls. */
    void follow(List<CallSource> samples) {
        for (CallSource sample : samples) {
            sampled.add(sample.method());
            accepted.put(sample.method(), List.of());
            favoured.computeIfAbsent(sample.method(), method -> new ArrayList<>())
                    .add(sample);
        }
    }

    /** Makes most of a method's calls in these ways, if there are any. */
    void favour(Method method, List<CallSource> sources) {
        if (!sources.isEmpty()) {
            favoured.put(method, sources);
        }
    }

    Optional<Call> openerOf(Call call) {
        return sampled.contains(call.method())
                ? Optional.empty()
                : openers.before(call).filter(opener -> !sampled.contains(opener.method()));
    }

    Set<Method> sampled() {
        return sampled;
    }

    /** Whether the method takes arrays, and Java has refused all but perhaps empty ones. */
    boolean lacksLength(Method method) {
        return !sampled.contains(method)
                && Stream.of(method.getParameterTypes()).anyMatch(RandomValues::hasLength)
                && requireNonNull(accepted.get(method)).stream()
                        .allMatch(shape ->
                                !shape.hasSize() && shape.picks().stream().allMatch(pick -> pick <= 0));
    }

    /** Favours the first of these lengths with which a call passes the test. Returns whether there is one. */
    boolean findLength(Method method, IntStream lengths, Predicate<Call> test) {
        List<CallShape> shapes = Stream.generate(() -> guess(method))
                .limit(GUESSES)
                .filter(CallShape::hasSize)
                .map(shape -> new CallShape(method, shape.picks(), 1))
                .distinct()
                .sorted(Comparator.comparingInt(CallShape::freedom).reversed())
                .limit(SHAPES_FOR_A_LENGTH)
                .toList();
        for (int length : lengths.toArray()) {
            for (CallShape shape : shapes) {
                if (shape.ofSize(length).call(0, 0, values).filter(test).isPresent()) {
                    favoured.put(method, List.of(shape.ofSize(length)));
                    return true;
                }
            }
        }
        return false;
    }

    /** Of each method that accepted any, the source that reaches most: the last sample, if it has any. */
    List<CallSource> bestSources() {
        return accepted.entrySet().stream()
                .flatMap(method -> favoured.containsKey(method.getKey())
                        ? favoured.get(method.getKey()).stream().reduce((earlier, later) -> later).stream()
                        : method.getValue().stream()
                                .max(Comparator.comparingInt(CallShape::freedom).thenComparingInt(CallShape::unit))
                                .<CallSource>map(shape -> shape)
                                .stream())
                .toList();
    }

    /** A few of its calls have one of the disturbances, and {@code share} says how many. */
    List<Call> write(int length, int sessions, double share, List<Call.Disturbance> disturbances) {
        List<Method> methods = List.copyOf(accepted.keySet());
        List<Call> script = new ArrayList<>();
        int disturbed = 0;
        for (int index = 0; index < length; index++) {
            CallSource shape = pickSource(methods.get(random.nextInt(methods.size())));
            int units = pickUnits();
            Call.Disturbance disturbance = (int) ((index + 1) * share) > disturbed
                    ? disturbances.get(disturbed++ % disturbances.size())
                    : Call.Disturbance.NONE;
            Call call = shape.call(random.nextInt(sessions), units * shape.unit(), values)
                    .orElse(null);
            if (call != null) {
                // Not always, so that calls also follow each other, and come out of turn.
                openerOf(call).filter(opener -> random.nextBoolean()).ifPresent(script::add);
                script.add(call.with(disturbance));
            }
        }
        return script;
    }

    int pickUnits() {
        return random.nextInt(30) == 0
                ? random.nextInt(10 * MOST_UNITS)
                : random.nextInt(random.nextBoolean() ? 4 : MOST_UNITS);
    }

    private CallShape guess(Method method) {
        return CallShape.guess(method, requireNonNull(counts.get(method)), values);
    }

    CallSource pickSource(Method method) {
        List<CallSource> first = favoured.getOrDefault(method, List.of());
        if (!first.isEmpty() && (sampled.contains(method) || random.nextInt(5) != 0)) {
            return first.get(random.nextInt(first.size()));
        }
        List<CallShape> shapes = requireNonNull(accepted.get(method));
        if (shapes.isEmpty() || random.nextInt(10) == 0) {
            return guess(method);
        }
        return random.ints(3, 0, shapes.size())
                .mapToObj(shapes::get)
                .max(Comparator.comparingInt(CallShape::freedom))
                .orElseThrow();
    }
}
