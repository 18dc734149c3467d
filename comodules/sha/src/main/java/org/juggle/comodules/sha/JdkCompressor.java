package org.juggle.comodules.sha;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.Security;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's compression functions, which use the processor's instructions where it has them. Their
 * chaining value can be reached only with {@code --add-opens java.base/sun.security.provider=ALL-UNNAMED}.
 */
final class JdkCompressor implements Compressor {
    private static final @Nullable MethodHandle ONE_BLOCK =
            find("implCompress", MethodType.methodType(void.class, byte[].class, int.class));
    private static final @Nullable MethodHandle MANY_BLOCKS =
            find("implCompressMultiBlock", MethodType.methodType(int.class, byte[].class, int.class, int.class));
    private static final boolean WORKS = ONE_BLOCK != null
            && MANY_BLOCKS != null
            && Stream.of(Family.values()).allMatch(JdkCompressor::isAsExpected);

    private final int blockBytes;
    private final Object digest;
    /** The digest's own array: of ints, or of longs. */
    private final Object state;

    JdkCompressor(Family family) {
        blockBytes = family.blockBytes;
        try {
            digest = Security.getProvider("SUN")
                    .getService("MessageDigest", family.namesake)
                    .newInstance(null);
            state = requireNonNull(StateField.OF_CLASS.get(digest.getClass()).get(digest));
        } catch (NoSuchAlgorithmException | IllegalAccessException e) {
            throw new IllegalStateException("the JDK's " + family.namesake + " cannot be reached", e);
        }
    }

    private static final class StateField extends ClassValue<Field> {
        static final StateField OF_CLASS = new StateField();

        @Override
        protected Field computeValue(Class<?> type) {
            Field state = Stream.of(type, type.getSuperclass())
                    .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                    .filter(field -> field.getName().equals("state"))
                    .findFirst()
                    .orElseThrow();
            state.setAccessible(true);
            return state;
        }
    }

    static boolean isAvailable() {
        return WORKS;
    }

    private static @Nullable MethodHandle find(String name, MethodType type) {
        try {
            Class<?> base = Class.forName("sun.security.provider.DigestBase", false, null);
            return MethodHandles.privateLookupIn(base, MethodHandles.lookup())
                    .findVirtual(base, name, type)
                    .asType(type.insertParameterTypes(0, Object.class));
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** These fields are no API, so each JDK has to show that they mean what they did. */
    private static boolean isAsExpected(Family family) {
        try {
            Algorithm algorithm = family.member(family.namesake);
            byte[] text = new byte[family.blockBytes + 1];
            BlockHash first = new BlockHash(new JdkCompressor(family), Saved.Open.atStart(algorithm));
            first.update(text, 0, text.length);
            return Arrays.equals(
                    new BlockHash(new JdkCompressor(family), first.save()).digest(),
                    ShaInJava.jdkDigest(algorithm).digest(text));
        } catch (RuntimeException e) {
            return false;
        }
    }

    @Override
    public void load(byte[] hash) {
        if (state instanceof int[] words) {
            ByteBuffer.wrap(hash).asIntBuffer().get(words);
        } else {
            ByteBuffer.wrap(hash).asLongBuffer().get((long[]) state);
        }
    }

    @Override
    public void compress(byte[] blocks, int offset, int length) {
        try {
            int last = offset + length - blockBytes;
            // Some of the JIT's versions of it stop before the last block, and say so.
            int next = (int) requireNonNull(MANY_BLOCKS).invokeExact(digest, blocks, offset, last);
            for (; next <= last; next += blockBytes) {
                requireNonNull(ONE_BLOCK).invokeExact(digest, blocks, next);
            }
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    @Override
    public byte[] hash() {
        if (state instanceof int[] words) {
            ByteBuffer hash = ByteBuffer.allocate(words.length * Integer.BYTES);
            hash.asIntBuffer().put(words);
            return hash.array();
        }
        long[] words = (long[]) state;
        ByteBuffer hash = ByteBuffer.allocate(words.length * Long.BYTES);
        hash.asLongBuffer().put(words);
        return hash.array();
    }
}
