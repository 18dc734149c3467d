package org.juggle.extender.core;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Agreement;
import org.juggle.extender.values.Fields;

/** Finds out which calls of setters still matter, by trying them on new Java objects and comparing their fields. */
record SetterHistory(ServiceType type) {
    /** Guesses at how many of a setter's first arguments say what it sets, as in {@code set(index, value)}. */
    private static final List<IntUnaryOperator> SELECTORS =
            List.of(count -> 0, count -> Math.min(1, count), count -> Math.max(0, count - 1));

    /** Returns fewer calls that are known to lead to the same state, or else all. */
    List<SetterCall> shortened(List<SetterCall> calls) {
        try {
            Object whole = after(calls);
            for (IntUnaryOperator selectors : SELECTORS) {
                List<SetterCall> fewer = latestOfEach(calls, selectors);
                if (fewer.size() < calls.size() && leadsTo(fewer, whole)) {
                    return fewer;
                }
            }
        } catch (Throwable e) {
            // Nothing is known, and the whole history is right.
        }
        return calls;
    }

    private boolean leadsTo(List<SetterCall> calls, Object state) throws Throwable {
        try {
            return Fields.compare(after(calls), state) == Agreement.SAME;
        } catch (Exception neededAnEarlierCall) {
            return false;
        }
    }

    /** Whether a call that threw an exception is known to have changed the state all the same. */
    boolean changesState(List<SetterCall> calls, SetterCall failing) throws Throwable {
        Object tried = after(calls);
        try {
            type.glue().invoke(tried, failing.setter(), failing.copy().arguments());
        } catch (Exception expected) {
            // As in the session.
        }
        return Fields.compare(tried, after(calls)) == Agreement.DIFFERENT;
    }

    private Object after(List<SetterCall> calls) throws Throwable {
        Object java = requireNonNull(type.java()).create(null);
        for (SetterCall call : calls) {
            type.glue().invoke(java, call.setter(), call.copy().arguments());
        }
        return java;
    }

    private static List<SetterCall> latestOfEach(List<SetterCall> calls, IntUnaryOperator selectors) {
        Map<List<?>, SetterCall> latest = new LinkedHashMap<>();
        for (SetterCall call : calls) {
            @Nullable
            Object[] selecting = Arrays.copyOf(call.arguments(), selectors.applyAsInt(call.arguments().length));
            List<?> target = List.of(call.setter(), Arrays.asList(selecting));
            latest.remove(target);
            latest.put(target, call);
        }
        return new ArrayList<>(latest.values());
    }
}
