package org.juggle.extender.values;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Values;

/**
 * Copies of a call's arguments for a driver to work on. Only the elements that it changed are written back, as the
 * rest of an array may be another thread's.
 */
public final class WorkingCopies {
    /** {@code before} is what the copy held at first: an array of the same elements. */
    private record Part(Object original, Object copy, Object before) {}

    private final List<Part> parts = new ArrayList<>();
    private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();
    private final @Nullable Object[] arguments;

    public WorkingCopies(@Nullable Object[] given) {
        IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
        Values.visit(given, part -> {
            // A driver must see that a buffer is read-only, and JNI code that it is direct.
            if (part instanceof Buffer buffer && buffer.isReadOnly()) {
                copies.put(part, part);
            } else if (part instanceof ByteBuffer buffer && buffer.isDirect()) {
                ByteBuffer copy = ByteBuffer.allocateDirect(buffer.capacity())
                        .put(buffer.duplicate().clear());
                copies.put(
                        part,
                        copy.limit(buffer.limit()).position(buffer.position()).order(buffer.order()));
            }
        });
        this.arguments = Copier.forCall(given, copies);
        copies.remove(given);
        copies.forEach((original, copy) -> {
            originals.put(copy, original);
            if (copy != original && !(copy instanceof Record)) {
                parts.add(new Part(original, copy, snapshotOf(copy)));
            }
        });
    }

    private static Object snapshotOf(Object copy) {
        if (copy instanceof Buffer buffer) {
            return Buffers.copy(buffer, buffer.capacity());
        }
        return copy instanceof Object[] elements ? elements.clone() : requireNonNull(Copier.copy(copy));
    }

    public @Nullable Object[] arguments() {
        return arguments;
    }

    /** What the caller knows a value as, which the driver may have taken from the copies. */
    public @Nullable Object originalOf(@Nullable Object value) {
        return originals.getOrDefault(value, value);
    }

    public void writeBack() {
        for (Part part : parts) {
            if (part.original instanceof Buffer buffer) {
                writeBack(buffer, (Buffer) part.copy, (Buffer) part.before);
            } else if (part.original instanceof Object[] elements) {
                writeBack(elements, (Object[]) part.copy, (Object[]) part.before);
            } else {
                Changes.between(
                        part.before,
                        part.copy,
                        (from, length) -> System.arraycopy(part.copy, from, part.original, from, length));
                Copier.erase(part.before);
            }
        }
    }

    private void writeBack(@Nullable Object[] original, @Nullable Object[] copy, @Nullable Object[] before) {
        for (int at = 0; at < original.length; at++) {
            if (copy[at] != before[at]) {
                original[at] = originalOf(copy[at]);
            }
        }
    }

    private static void writeBack(Buffer original, Buffer copy, Buffer before) {
        Buffer target = original.duplicate().clear();
        Buffer after = copy.hasArray()
                ? copy.duplicate().clear()
                : Buffers.onHeap(copy.duplicate().clear());
        Changes.between(
                before.array(),
                after.array(),
                (from, length) -> Buffers.overwrite(target.position(from), after.slice(from, length)));
        if (copy.limit() != before.limit() || copy.position() != before.position()) {
            original.limit(copy.limit()).position(copy.position());
        }
        if (original instanceof ByteBuffer bytes
                && !((ByteBuffer) copy).order().equals(((ByteBuffer) before).order())) {
            bytes.order(((ByteBuffer) copy).order());
        }
        Copier.erase(before);
    }
}
