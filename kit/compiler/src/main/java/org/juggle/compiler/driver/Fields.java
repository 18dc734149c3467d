package org.juggle.compiler.driver;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.compiler.graph.Interpreter;

/**
 * Moves a session's state out of its Java object and back. The state has an entry for each place: an array, a number
 * in an array of one, or for an object whether it is as it was compiled.
 */
public final class Fields {
    private final Plan plan;
    private final List<List<Field>> places = new ArrayList<>();
    private final List<List<Field>> constants = new ArrayList<>();
    private final boolean[] isWritten;

    Fields(Plan plan, ClassLoader loader) throws ReflectiveOperationException {
        this.plan = plan;
        for (Plan.Place place : plan.places()) {
            places.add(resolve(place.path(), loader));
        }
        for (Plan.Constant constant : plan.constants()) {
            constants.add(resolve(constant.path(), loader));
        }
        isWritten = new boolean[places.size()];
        plan.calls().forEach(call -> call.writes().forEach(place -> isWritten[place] = true));
    }

    public static List<Field> resolve(List<Plan.Step> path, ClassLoader loader) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (Plan.Step step : path) {
            Field field = Class.forName(step.owner(), true, loader).getDeclaredField(step.field());
            field.setAccessible(true);
            fields.add(field);
        }
        return fields;
    }

    /** Null also where the path breaks off. */
    public static @Nullable Object read(@Nullable Object root, List<Field> path) {
        Object value = root;
        for (Field field : path) {
            if (!Modifier.isStatic(field.getModifiers())
                    && !field.getDeclaringClass().isInstance(value)) {
                return null;
            }
            try {
                value = field.get(value);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return value;
    }

    /** What a {@link Plan.Constant} keeps of a value. */
    public static @Nullable Object essenceOf(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass().getName() + " " + ordinalOf(constant);
        } else if (value instanceof VarHandle handle) {
            return String.valueOf(ByteView.of(handle));
        }
        boolean isPlain = value == null
                || value.getClass().isArray()
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || (value instanceof Number && value.getClass().getName().startsWith("java.lang."));
        return isPlain ? value : requireNonNull(value).getClass().getName();
    }

    @SuppressWarnings("EnumOrdinal") // a switch is compiled to it
    public static int ordinalOf(Enum<?> constant) {
        return constant.ordinal();
    }

    /** Even a final array can be changed, and a library may be another version than was compiled. */
    void requireConstants() {
        for (int at = 0; at < constants.size(); at++) {
            Plan.Constant constant = plan.constants().get(at);
            if (!Objects.deepEquals(constant.value(), essenceOf(read(null, constants.get(at))))) {
                throw new Declined(constant.path().get(0).field() + " is no longer what the core was compiled with");
            }
        }
    }

    /** An array that the core only reads is not copied, so that the driver sees it as Java would. */
    @Nullable
    Object[] save(Object service) {
        @Nullable Object[] values = new Object[places.size()];
        Arrays.setAll(values, at -> read(service, places.get(at)));
        @Nullable Object[] state = new Object[values.length];
        for (int at = 0; at < values.length; at++) {
            Class<?> type = last(at).getType();
            Object value = values[at];
            if (plan.places().get(at).objectClass() != null) {
                state[at] = isAsCompiled(service, values, at);
            } else if (type.isPrimitive() && value != null) {
                Object cell = Array.newInstance(type, 1);
                Array.set(cell, 0, value);
                state[at] = cell;
            } else if (isWritten[at] && value != null) {
                // The core would keep two names of one array apart.
                state[at] = Stream.of(values).filter(other -> other == value).count() == 1 ? copyOf(value) : false;
            } else {
                state[at] = value;
            }
        }
        return state;
    }

    private boolean isAsCompiled(Object service, @Nullable Object[] values, int at) {
        Object value = values[at];
        Plan.Place place = plan.places().get(at);
        int first = value == service
                ? -1
                : IntStream.rangeClosed(0, at)
                        .filter(other -> values[other] == value)
                        .findFirst()
                        .orElseThrow();
        return value != null && value.getClass().getName().equals(place.objectClass()) && first == place.sameAs();
    }

    static boolean isUsable(@Nullable Object[] state) {
        return !Arrays.asList(state).contains(false);
    }

    /** The object is the one that was saved, or a new one on which Juggle runs a copy of a call. */
    void restore(Object service, @Nullable Object[] state) throws IllegalAccessException {
        if (!isUsable(state)) {
            throw new Declined("the session's objects are not as they were compiled");
        }
        for (int at = 0; at < state.length; at++) {
            if (plan.places().get(at).objectClass() == null) {
                List<Field> path = places.get(at);
                restore(read(service, path.subList(0, path.size() - 1)), last(at), state[at], isWritten[at]);
            }
        }
    }

    private static void restore(@Nullable Object holder, Field field, @Nullable Object saved, boolean isWritten)
            throws IllegalAccessException {
        Object now = field.get(holder);
        Object wanted = field.getType().isPrimitive() ? Array.get(saved, 0) : saved;
        if (Objects.deepEquals(now, wanted)) {
            return;
        }
        int length = field.getType().isArray() ? Interpreter.lengthOf(wanted) : 0;
        if (isWritten && length != 0 && length == Interpreter.lengthOf(now)) {
            System.arraycopy(wanted, 0, now, 0, length);
        } else {
            field.set(holder, wanted);
        }
    }

    private Field last(int place) {
        return places.get(place).get(places.get(place).size() - 1);
    }

    public static Object copyOf(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }
}
