package org.juggle.extender.values;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Values;

/** Compares two objects by their fields, to any depth. Where the JDK hides an object's fields, it may be unclear. */
public final class Fields {
    private final IdentityHashMap<Object, Object> compared = new IdentityHashMap<>();

    private Fields() {}

    public static Agreement compare(Object one, Object other) throws IllegalAccessException {
        return new Fields().of(one, other);
    }

    private Agreement of(@Nullable Object one, @Nullable Object other) throws IllegalAccessException {
        if (one == other) {
            return Agreement.SAME;
        } else if (one == null || other == null || one.getClass() != other.getClass()) {
            return Agreement.DIFFERENT;
        } else if (Values.isImmutable(one) || Values.isPrimitiveArray(one)) {
            return Objects.deepEquals(one, other) ? Agreement.SAME : Agreement.DIFFERENT;
        }
        Object partner = compared.put(one, other);
        if (partner != null) {
            return partner == other ? Agreement.SAME : Agreement.UNCLEAR;
        }
        return ofParts(one, other);
    }

    private Agreement ofParts(Object one, Object other) throws IllegalAccessException {
        if (one instanceof Object[] elements) {
            return ofElements(elements, (Object[]) other);
        } else if (one instanceof Buffer buffer) {
            return Agreement.ofPrivateArguments(
                    Buffers.copy(buffer, buffer.capacity()), Buffers.copy((Buffer) other, ((Buffer) other).capacity()));
        } else if (!one.getClass().getModule().isNamed()) {
            return ofFields(one, other);
        } else if (one instanceof Collection<?>) {
            return ofElements(((Collection<?>) one).toArray(), ((Collection<?>) other).toArray());
        } else if (one instanceof Map<?, ?> map && other instanceof Map<?, ?> second) {
            return ofElements(map.keySet().toArray(), second.keySet().toArray())
                    .and(ofElements(map.values().toArray(), second.values().toArray()));
        }
        // A lock has no state.
        return one.getClass() == Object.class || one.equals(other) ? Agreement.SAME : Agreement.UNCLEAR;
    }

    private Agreement ofElements(@Nullable Object[] ones, @Nullable Object[] others) throws IllegalAccessException {
        Agreement agreement = ones.length == others.length ? Agreement.SAME : Agreement.DIFFERENT;
        for (int at = 0; at < ones.length && agreement != Agreement.DIFFERENT; at++) {
            agreement = agreement.and(of(ones[at], others[at]));
        }
        return agreement;
    }

    private Agreement ofFields(Object one, Object other) throws IllegalAccessException {
        Agreement agreement = Agreement.SAME;
        for (Class<?> type = one.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    agreement = agreement.and(
                            field.trySetAccessible() ? of(field.get(one), field.get(other)) : Agreement.UNCLEAR);
                }
            }
        }
        return agreement;
    }
}
