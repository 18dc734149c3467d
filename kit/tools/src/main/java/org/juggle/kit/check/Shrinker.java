package org.juggle.kit.check;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.juggle.controller.JuggleException;

/** Makes a failing script as short and as plain as it can while it still fails. */
final class Shrinker {
    /** A fault costs a juggle each time, so it may have to stop early. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The elements of a longer array are only made zero. */
    private static final int FEW_ELEMENTS = 8;

    private final ServicePair sides;
    private final boolean javaRefused;
    private final Set<Method> sampled;
    private final long start = System.nanoTime();
    private List<Call> script;

    private Shrinker(ServicePair sides, List<Call> script, boolean javaRefused, Set<Method> sampled) {
        this.javaRefused = javaRefused;
        this.sampled = sampled;
        this.sides = sides;
        this.script = script;
    }

    /**
     * The script fails at its last call, and so does the result, which Java accepts or refuses likewise. The arguments
     * of {@code sampled} methods stay, as others may not be valid.
     */
    static List<Call> shrink(ServicePair sides, List<Call> failing, boolean javaRefused, Set<Method> sampled)
            throws JuggleException {
        Shrinker shrinker = new Shrinker(sides, failing, javaRefused, sampled);
        shrinker.adopt(
                failing.stream().map(call -> call.with(Call.Disturbance.NONE)).toList());
        shrinker.adopt(shrinker.script.subList(shrinker.script.size() - 1, shrinker.script.size()));
        while (shrinker.dropCalls() || shrinker.simplifyACall()) {
            // Each success may make room for another.
        }
        return shrinker.script;
    }

    private boolean isPatient() {
        return System.nanoTime() - start < PATIENCE.toNanos();
    }

    private boolean adopt(List<Call> candidate) throws JuggleException {
        Optional<ServicePair.Mismatch> mismatch = isPatient()
                ? sides.replay(candidate).filter(found -> found.javaRefused() == javaRefused)
                : Optional.empty();
        mismatch.ifPresent(found -> script = List.copyOf(candidate.subList(0, found.index() + 1)));
        return mismatch.isPresent();
    }

    private boolean dropCalls() throws JuggleException {
        int before = script.size();
        for (int run = before / 2; run > 0; run /= 2) {
            for (int from = 0; from + run < script.size(); ) {
                List<Call> shorter = new ArrayList<>(script);
                shorter.subList(from, from + run).clear();
                from += adopt(shorter) ? 0 : run;
            }
        }
        return script.size() < before;
    }

    private boolean simplifyACall() throws JuggleException {
        boolean any = false;
        for (int index = script.size() - 1; index >= 0; index = Math.min(index, script.size()) - 1) {
            while (index < script.size() && simplify(index)) {
                any = true;
            }
        }
        return any;
    }

    private boolean simplify(int index) throws JuggleException {
        for (Call simpler : isPatient() && !sampled.contains(script.get(index).method())
                ? simplerThan(script.get(index))
                : List.<Call>of()) {
            List<Call> candidate = new ArrayList<>(script);
            candidate.set(index, simpler);
            if (adopt(candidate)) {
                return true;
            }
        }
        return false;
    }

    private static List<Call> simplerThan(Call call) {
        List<Call> simpler = new ArrayList<>();
        if (call.disturbance() != Call.Disturbance.NONE) {
            simpler.add(call.with(Call.Disturbance.NONE));
        }
        call.arguments().stream()
                .mapToInt(Slices::lengthOf)
                .filter(length -> length > 0)
                .distinct()
                .forEach(length -> {
                    IntStream.of(1, 2, 4, 8, 16, length / 32 * 16, length / 2, length - 1)
                            .filter(kept -> kept > 0 && kept < length)
                            .distinct()
                            .forEach(kept -> {
                                simpler.add(cut(call, length, 0, kept));
                                simpler.add(cut(call, length, length - kept, length));
                            });
                });
        for (int index = 0; index < call.arguments().size(); index++) {
            for (Object value : simplerThan(call.arguments().get(index))) {
                List<Object> arguments = new ArrayList<>(call.arguments());
                arguments.set(index, value);
                simpler.add(call.with(arguments));
            }
        }
        return simpler;
    }

    /** Cuts every array of one length alike, and with them the arguments that give that length. */
    private static Call cut(Call call, int length, int from, int to) {
        return call.with(call.arguments().stream()
                .map(value -> Slices.lengthOf(value) == length
                        ? Slices.of(value, from, to)
                        : value.equals(length) ? to - from : value)
                .toList());
    }

    private static List<Object> simplerThan(Object value) {
        int length = Slices.lengthOf(value);
        List<Object> simpler = new ArrayList<>();
        if (value instanceof Object[] rows) {
            simpler.addAll(simplerRectangles(rows));
        } else if (length > FEW_ELEMENTS) {
            Object zeros = Array.newInstance(Slices.elementsOf(value).getClass().getComponentType(), length);
            for (int run = length; run > length / FEW_ELEMENTS; run /= 2) {
                for (int from = 0; from < length; from += run) {
                    Object copy = Slices.copy(value);
                    System.arraycopy(zeros, 0, Slices.elementsOf(copy), from, Math.min(run, length - from));
                    simpler.add(copy);
                }
            }
            simpler.removeIf(copy -> Differences.areNone(copy, value));
        } else if (length >= 0) {
            for (int at = 0; at < length; at++) {
                for (Object element : simplerThan(Array.get(Slices.elementsOf(value), at))) {
                    Object copy = Slices.copy(value);
                    Array.set(Slices.elementsOf(copy), at, element);
                    simpler.add(copy);
                }
            }
        } else if (value instanceof Number number && !(value instanceof BigInteger)) {
            long whole = number.longValue();
            LongStream.of(
                            0,
                            1,
                            -whole,
                            whole >> Short.SIZE,
                            whole / 2,
                            whole & (whole - 1),
                            whole ^ Long.highestOneBit(whole),
                            whole - Long.signum(whole))
                    .distinct()
                    .mapToObj(smaller -> RandomValues.narrow(value.getClass(), smaller))
                    .filter(smaller -> !(weight((Number) smaller) >= weight(number)))
                    .forEach(simpler::add);
        }
        return simpler;
    }

    /** With fewer columns, or with one row made simpler. */
    private static List<Object> simplerRectangles(Object[] rows) {
        List<Object> simpler = new ArrayList<>();
        int columns = rows.length == 0 ? 0 : Slices.lengthOf(rows[0]);
        IntStream.of(1, columns / 2, columns - 1)
                .filter(kept -> kept > 0 && kept < columns)
                .distinct()
                .forEach(kept -> {
                    Object[] copy = rows.clone();
                    Arrays.setAll(copy, row -> Slices.of(rows[row], 0, kept));
                    simpler.add(copy);
                });
        for (int row = 0; row < Math.min(rows.length, FEW_ELEMENTS); row++) {
            for (Object plainer : simplerThan(rows[row])) {
                Object[] copy = rows.clone();
                copy[row] = plainer;
                simpler.add(copy);
            }
        }
        return simpler;
    }

    /** Of two numbers of one size, the positive is the simpler. */
    private static double weight(Number number) {
        return Math.abs(number.doubleValue()) + (number.doubleValue() < 0 ? 0.5 : 0);
    }
}
