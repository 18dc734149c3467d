package org.juggle.compiler.driver;

import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Element;

/** What {@code MethodHandles.byteArrayViewVarHandle} makes: bytes of an array, taken together as a wider integer. */
public record ByteView(Element element, boolean isBigEndian) {
    /** Null for any other handle. */
    public static @Nullable ByteView of(VarHandle handle) {
        Element element = Element.of(handle.varType().descriptorString());
        if (element == null
                || !handle.getClass().getName().startsWith("java.lang.invoke.VarHandleByteArrayAs")
                || !handle.coordinateTypes().equals(List.of(byte[].class, int.class))) {
            return null;
        }
        // A handle does not tell its order.
        Object first = handle.withInvokeBehavior().get(new byte[] {1, 0, 0, 0, 0, 0, 0, 0}, 0);
        return new ByteView(element, Element.unbox(first) != 1);
    }

    /** Where the byte at this offset lies in the integer, in bits. */
    public int shiftOf(int offset) {
        return Byte.SIZE * (isBigEndian ? element.bytes - 1 - offset : offset);
    }
}
