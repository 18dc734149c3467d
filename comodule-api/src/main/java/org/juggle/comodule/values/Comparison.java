package org.juggle.comodule.values;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Tolerance;

/**
 * The rule by which a value of the hardware's is Java's. Arrays and records are compared part by part, and a buffer by
 * its position and all that lies before its limit.
 *
 * @param areCopies whether the values are copies that were taken a while ago. What {@link Copier} only shares may have
 *     changed since, and is then passed over. Otherwise it is compared if its class has an {@code equals}.
 */
public record Comparison(Tolerance tolerance, boolean areCopies) {
    /** Hears of a difference, and returns whether to look for more. */
    public interface Listener {
        boolean differs(String place, @Nullable Object java, @Nullable Object hardware);
    }

    public static Comparison of(Tolerance tolerance) {
        return new Comparison(tolerance, false);
    }

    public static Comparison ofCopies(Tolerance tolerance) {
        return new Comparison(tolerance, true);
    }

    public boolean holds(@Nullable Object java, @Nullable Object hardware) {
        return walk("", java, hardware, (place, one, other) -> false);
    }

    /** Returns false once the listener has. {@code place} is how it is to name the values. */
    public boolean walk(String place, @Nullable Object java, @Nullable Object hardware, Listener listener) {
        if (java == hardware || (areCopies && (Values.isShared(java) || Values.isShared(hardware)))) {
            return true;
        } else if (java == null || hardware == null) {
            return listener.differs(place, java, hardware);
        } else if (java instanceof Buffer one && hardware instanceof Buffer other) {
            return walkCounts(place + ".position()", one.position(), other.position(), listener)
                    && walk(place, Buffers.toArray(one), Buffers.toArray(other), listener);
        } else if (java.getClass().isArray() && hardware.getClass().isArray()) {
            return walkElements(place, java, hardware, listener);
        } else if (Values.hasParts(java) && java.getClass() == hardware.getClass()) {
            return walkComponents(place, java, hardware, listener);
        }
        boolean isAlike = java.equals(hardware)
                || tolerance.allows(java, hardware)
                || !(java.getClass().isArray() || hasEquality(java));
        return isAlike || listener.differs(place, java, hardware);
    }

    private static boolean walkCounts(String place, int java, int hardware, Listener listener) {
        return java == hardware || listener.differs(place, java, hardware);
    }

    private boolean walkElements(String place, Object java, Object hardware, Listener listener) {
        boolean isPrimitive = Values.isPrimitiveArray(java);
        if (isPrimitive && Objects.deepEquals(java, hardware)) {
            return true;
        }
        boolean goesOn = walkCounts(place + ".length", Array.getLength(java), Array.getLength(hardware), listener);
        for (int at = 0; goesOn && at < Math.min(Array.getLength(java), Array.getLength(hardware)); at++) {
            Object one = Array.get(java, at);
            Object other = Array.get(hardware, at);
            goesOn = (isPrimitive && one.equals(other)) || walk(place + "[" + at + "]", one, other, listener);
        }
        return goesOn;
    }

    private boolean walkComponents(String place, Object java, Object hardware, Listener listener) {
        @Nullable Object[] ones = Values.partsOf(java);
        @Nullable Object[] others = Values.partsOf(hardware);
        boolean goesOn = true;
        for (int at = 0; goesOn && at < ones.length; at++) {
            String name = java.getClass().getRecordComponents()[at].getName();
            goesOn = walk(place + "." + name, ones[at], others[at], listener);
        }
        return goesOn;
    }

    /** Each side makes its own objects, so identity says nothing. */
    private static boolean hasEquality(Object value) {
        try {
            return value instanceof Enum
                    || value.getClass().getMethod("equals", Object.class).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("every class has equals", e);
        }
    }
}
