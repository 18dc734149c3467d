package org.juggle.extender.values;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Values;

/** Guesses at arguments like those of a real call, but with random data of one size. Java and the driver judge them. */
public final class MadeUpArguments {
    /** A fault that spoils one block of 16 bytes in 64 spares all of these less than once in 400. */
    public static final int BYTES = 6 << 10;

    private MadeUpArguments() {}

    /** The likeliest first. {@code sizeArguments} are those that give the call's size, counted from 0. */
    public static List<@Nullable Object[]> like(@Nullable Object[] real, List<Integer> sizeArguments) {
        List<Object> data = new ArrayList<>();
        for (Object argument : real) {
            if (argument != null && Values.ownBytes(argument) != 0 && !(argument instanceof boolean[])) {
                data.add(argument);
            }
        }
        long longest = data.stream().mapToLong(Values::ownBytes).max().orElse(0);
        // A much shorter array is more likely a key or a table.
        List<Object> bulk = data.stream()
                .filter(part -> 2 * Values.ownBytes(part) >= longest)
                .toList();
        List<@Nullable Object[]> guesses = new ArrayList<>();
        if (!bulk.isEmpty()) {
            guesses.add(replacing(bulk, real, sizeArguments));
        }
        if (data.size() > 1) {
            data.forEach(part -> guesses.add(replacing(List.of(part), real, sizeArguments)));
        }
        return guesses;
    }

    private static @Nullable Object[] replacing(
            List<Object> chosen, @Nullable Object[] real, List<Integer> sizeArguments) {
        SplittableRandom random = new SplittableRandom(BYTES);
        IdentityHashMap<Object, Object> replacements = new IdentityHashMap<>();
        chosen.forEach(part -> replacements.put(part, randomLike(part, random)));
        int length = lengthOf(chosen.get(0));
        int madeUpLength = BYTES / Values.elementBytes(chosen.get(0));
        @Nullable Object[] arguments = real.clone();
        for (int at = 0; at < real.length; at++) {
            if (real[at] instanceof Integer count && (count == length || sizeArguments.contains(at))) {
                arguments[at] = madeUpLength;
            } else if (real[at] instanceof Long count && (count == length || sizeArguments.contains(at))) {
                arguments[at] = (long) madeUpLength;
            } else {
                arguments[at] = replacements.getOrDefault(real[at], real[at]);
            }
        }
        return arguments;
    }

    private static int lengthOf(Object data) {
        return data instanceof Buffer buffer ? buffer.remaining() : Array.getLength(data);
    }

    private static Object randomLike(Object data, SplittableRandom random) {
        int length = BYTES / Values.elementBytes(data);
        Object like = data instanceof Buffer buffer
                ? Buffers.allocateLike(buffer, length)
                : Array.newInstance(data.getClass().getComponentType(), length);
        Object array = like instanceof Buffer buffer ? buffer.array() : like;
        for (int at = 0; at < length; at++) {
            long bits = random.nextLong();
            if (array instanceof float[] || array instanceof double[]) {
                // Not any bits: a core may treat NaNs and the tiniest numbers in a way of its own.
                Array.setFloat(array, at, random.nextFloat());
            } else if (array instanceof long[] longs) {
                longs[at] = bits;
            } else if (array instanceof int[] ints) {
                ints[at] = (int) bits;
            } else if (array instanceof short[] shorts) {
                shorts[at] = (short) bits;
            } else if (array instanceof char[] chars) {
                chars[at] = (char) bits;
            } else {
                Array.setByte(array, at, (byte) bits);
            }
        }
        return like;
    }
}
