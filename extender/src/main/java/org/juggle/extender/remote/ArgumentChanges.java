package org.juggle.extender.remote;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.values.Values;
import org.juggle.extender.values.Changes;

/**
 * What a call in another process has changed in its arguments. Only the elements that differ are written back, as the
 * rest of an array may be another thread's.
 */
final class ArgumentChanges {
    private final List<Runnable> steps = new ArrayList<>();
    private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

    /** Changes nothing yet, and declines what it could not bring back. */
    ArgumentChanges(@Nullable Object[] arguments, @Nullable Object[] before, @Nullable Object[] after) {
        compare(arguments, before, after);
    }

    private void compare(@Nullable Object original, @Nullable Object before, @Nullable Object after) {
        if (original == null || before == null || after == null || Values.isImmutable(original)) {
            require(Objects.equals(before, after));
            return;
        }
        Object known = originals.put(after, original);
        if (known != null) {
            require(known == original);
        } else if (original instanceof ByteBuffer buffer) {
            require(after instanceof ByteBuffer other && other.capacity() == buffer.capacity());
            steps.add(() -> bringBack(buffer, (ByteBuffer) before, (ByteBuffer) after));
        } else if (original instanceof Object[] || original instanceof Record) {
            @Nullable Object[] parts = Values.partsOf(original);
            require(after.getClass() == original.getClass() && Values.partsOf(after).length == parts.length);
            for (int at = 0; at < parts.length; at++) {
                compare(parts[at], Values.partsOf(before)[at], Values.partsOf(after)[at]);
            }
        } else {
            require(after.getClass() == original.getClass() && Array.getLength(after) == Array.getLength(original));
            steps.add(() -> Changes.between(
                    before, after, (from, length) -> System.arraycopy(after, from, original, from, length)));
        }
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new Declined("it replaces objects within its arguments, which another process cannot do");
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // the Unpacker wraps whole arrays
    private static void bringBack(ByteBuffer original, ByteBuffer before, ByteBuffer after) {
        if (!original.isReadOnly()) {
            ByteBuffer target = original.duplicate().clear();
            Changes.between(
                    before.array(), after.array(), (from, length) -> target.put(from, after.array(), from, length));
        }
        if (after.limit() != before.limit() || after.position() != before.position()) {
            original.limit(after.limit()).position(after.position());
        }
        original.order(after.order());
    }

    /** Returns the result as the caller knows it, which may be one of its arguments. */
    @Nullable
    Object apply(@Nullable Object result) {
        steps.forEach(Runnable::run);
        return originals.getOrDefault(result, result);
    }
}
