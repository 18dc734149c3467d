package org.juggle.kit.check;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.comodule.values.Buffers;

/** Seeded values of the types that services take, with the edges of each range among them. */
final class RandomValues {
    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        Byte.MAX_VALUE,
        Byte.MIN_VALUE,
        0xFF,
        Short.MAX_VALUE,
        Short.MIN_VALUE,
        0xFFFF,
        0x1_0000,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final double[] FLOATING_EDGES = {
        0, -0.0, 1, -1, Float.MIN_VALUE, Float.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN
    };

    /** Those of keys, blocks and tables. */
    private static final int[] USUAL_LENGTHS = {0, 1, 2, 3, 4, 4, 8, 8, 12, 16, 16, 16, 20, 24, 32, 32, 48, 64, 128, 256
    };

    private static final int LARGEST_EXACT_SIDE = 64;
    private static final int TRIES_FOR_A_RECORD = 2000;

    final Random random;

    private final boolean withSubnormals;

    RandomValues(long seed) {
        this(seed, true);
    }

    RandomValues(long seed, boolean withSubnormals) {
        this.withSubnormals = withSubnormals;
        random = new Random(seed);
    }

    static boolean canMake(Class<?> type) {
        return type.isPrimitive()
                || (type.isEnum() && type.getEnumConstants().length != 0)
                || List.of(String.class, BigInteger.class).contains(type)
                || BufferTypes.isBuffer(type)
                || isRectangle(type)
                || (type.isArray() && type.getComponentType().isPrimitive())
                || (type.isRecord()
                        && Stream.of(type.getRecordComponents())
                                .allMatch(part -> part.getType() != type && canMake(part.getType())));
    }

    static boolean isRectangle(Class<?> type) {
        return type.isArray()
                && type.getComponentType().isArray()
                && type.getComponentType().getComponentType().isPrimitive();
    }

    static boolean hasLength(Class<?> type) {
        return type.isArray() || BufferTypes.isBuffer(type);
    }

    int usualLength() {
        return USUAL_LENGTHS[random.nextInt(USUAL_LENGTHS.length)];
    }

    /** Empty if a record's constructor refused all that it was offered. */
    Optional<Object> any(Class<?> type) {
        if (type.isRecord()) {
            return record(type);
        } else if (hasLength(type)) {
            return Optional.of(sequence(type, usualLength()));
        } else if (type.isEnum()) {
            return Optional.of(type.getEnumConstants()[random.nextInt(type.getEnumConstants().length)]);
        } else if (type == String.class) {
            return Optional.of(Long.toString(random.nextLong() >>> random.nextInt(Long.SIZE), Character.MAX_RADIX));
        } else if (type == BigInteger.class) {
            return Optional.of(new BigInteger(Byte.SIZE * usualLength(), random));
        }
        return Optional.of(primitive(type));
    }

    Object rectangle(Class<?> type, int rows, int columns) {
        Object[] array = (Object[]) Array.newInstance(type.getComponentType(), rows);
        Arrays.setAll(array, row -> sequence(type.getComponentType(), columns));
        return array;
    }

    /** Two dimensions make a square, whose side grows slowly from a point on. */
    Object sequence(Class<?> type, int length) {
        if (isRectangle(type)) {
            return rectangle(type, sideFor(length), sideFor(length));
        }
        Class<?> element = type.isArray() ? type.getComponentType() : BufferTypes.elementOf(type);
        Object array = Array.newInstance(element, length);
        boolean uniform = random.nextBoolean();
        boolean isOfDigits = false;
        for (int at = 0; at < length; at++) {
            if (uniform && element != float.class && element != double.class) {
                long bits = random.nextLong();
                isOfDigits = at == 0 ? bits >>> (Long.SIZE - (element == char.class ? 1 : 2)) == 0 : isOfDigits;
                Array.set(array, at, narrow(element, isOfDigits ? digit(element, bits) : bits));
            } else {
                Array.set(array, at, primitive(element));
            }
        }
        return type.isArray() ? array : Buffers.wrap(array);
    }

    /** A parser, or a method that takes indexes, refuses nearly every array of any other values. */
    private static long digit(Class<?> element, long bits) {
        return Math.floorMod(bits, 10L) + (element == byte.class || element == char.class ? '0' : 0);
    }

    static int sideFor(int length) {
        return Math.min(length, (int) Math.sqrt((double) length * LARGEST_EXACT_SIDE));
    }

    private Object primitive(Class<?> type) {
        boolean edge = random.nextInt(4) == 0;
        if (type == float.class || type == double.class) {
            double value = edge
                    ? FLOATING_EDGES[random.nextInt(FLOATING_EDGES.length)]
                    : Math.scalb(random.nextGaussian(), random.nextInt(40) - 20);
            value = value == Float.MIN_VALUE && !withSubnormals ? Float.MIN_NORMAL : value;
            return type == float.class ? (Object) (float) value : (Object) value;
        }
        return narrow(
                type,
                edge
                        ? EDGES[random.nextInt(EDGES.length)]
                        : random.nextLong() >> (random.nextBoolean() ? 0 : random.nextInt(Long.SIZE)));
    }

    static Object narrow(Class<?> type, long value) {
        return switch (type.getName()) {
            case "boolean", "java.lang.Boolean" -> (Object) ((value & 1) != 0);
            case "byte", "java.lang.Byte" -> (Object) (byte) value;
            case "short", "java.lang.Short" -> (Object) (short) value;
            case "char", "java.lang.Character" -> (Object) (char) value;
            case "int", "java.lang.Integer" -> (Object) (int) value;
            case "float", "java.lang.Float" -> (Object) (float) value;
            case "double", "java.lang.Double" -> (Object) (double) value;
            default -> (Object) value;
        };
    }

    private Optional<Object> record(Class<?> type) {
        Class<?>[] parts = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        for (int attempt = 0; attempt < TRIES_FOR_A_RECORD; attempt++) {
            Object[] values = Stream.of(parts)
                    .map(part -> part == int.class && random.nextBoolean()
                            ? usualLength()
                            : any(part).orElse(null))
                    .toArray();
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(parts);
                constructor.setAccessible(true);
                return Optional.of(constructor.newInstance(values));
            } catch (ReflectiveOperationException refused) {
                // Other values may suit it.
            }
        }
        return Optional.empty();
    }
}
