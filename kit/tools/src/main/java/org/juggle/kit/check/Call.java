package org.juggle.kit.check;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A call on one of two sessions, and what else happens to it. Nothing writes to its arguments. */
record Call(int session, Method method, List<Object> arguments, Disturbance disturbance) {
    /** What else may happen to a call. */
    enum Disturbance {
        NONE(""),
        BACK_PRESSURE("under back-pressure"),
        IN_JAVA("kept in Java"),
        AFTER_A_JUGGLE("after a juggle out and in again"),
        HUNG_CORE("with the core hung"),
        DMA_ERROR("with a DMA error"),
        LOST_COMPLETION("with its interrupt lost");

        final String description;

        Disturbance(String description) {
            this.description = description;
        }

        boolean isFault() {
            return compareTo(HUNG_CORE) >= 0;
        }

        String faultName() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** All that a caller can see. */
    record Outcome(@Nullable Object result, @Nullable Throwable thrown, List<Object> arguments) {
        boolean throwsAs(Outcome other) {
            return thrown == null
                    ? other.thrown == null
                    : other.thrown != null && thrown.getClass() == other.thrown.getClass();
        }
    }

    Call with(Disturbance other) {
        return new Call(session, method, arguments, other);
    }

    Call with(List<Object> others) {
        return new Call(session, method, others, disturbance);
    }

    Object[] freshArguments() {
        return arguments.stream().map(Slices::copy).toArray();
    }

    Outcome on(Object service) {
        Object[] given = freshArguments();
        try {
            return new Outcome(method.invoke(service, given), null, List.of(given));
        } catch (InvocationTargetException e) {
            return new Outcome(null, e.getCause(), List.of(given));
        } catch (IllegalAccessException e) {
            throw new LinkageError("a service's interface is public", e);
        }
    }

    String describe(Outcome outcome) {
        String ending = outcome.thrown != null
                ? "throws " + outcome.thrown
                : method.getReturnType() == void.class ? "returns" : "returns " + ValueText.of(outcome.result);
        return ending
                + (Differences.areNone(arguments.toArray(), outcome.arguments.toArray())
                        ? ""
                        : ", and leaves its arguments as " + ValueText.ofAll(outcome.arguments));
    }

    @Override
    public String toString() {
        return (method.getName() + ValueText.ofAll(arguments) + " " + disturbance.description).strip();
    }
}
