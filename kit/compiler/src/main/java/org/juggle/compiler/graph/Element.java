package org.juggle.compiler.graph;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The integer types of Java, as elements of arrays and as bytes in a stream. */
public enum Element {
    BOOLEAN(boolean.class, 1, Range.BOOLEAN),
    BYTE(byte.class, 1, Range.signed(Byte.SIZE)),
    SHORT(short.class, 2, Range.signed(Short.SIZE)),
    CHAR(char.class, 2, Range.of(0, Character.MAX_VALUE)),
    INT(int.class, 4, Range.INT),
    LONG(long.class, 8, Range.LONG);

    public final Class<?> type;
    public final int bytes;

    @SuppressWarnings("ImmutableEnumChecker") // a record of numbers
    public final Range range;

    Element(Class<?> type, int bytes, Range range) {
        this.type = type;
        this.bytes = bytes;
        this.range = range;
    }

    /** Null for any other type's descriptor. */
    public static @Nullable Element of(String descriptor) {
        int at = descriptor.length() == 1 ? "ZBSCIJ".indexOf(descriptor) : -1;
        return at < 0 ? null : values()[at];
    }

    public static long unbox(Object boxed) {
        if (boxed instanceof Number number) {
            return number.longValue();
        }
        return boxed instanceof Character character ? character : (Boolean) boxed ? 1 : 0;
    }

    public Object box(long value) {
        return switch (this) {
            case BOOLEAN -> (Object) ((value & 1) != 0);
            case BYTE -> (Object) (byte) value;
            case SHORT -> (Object) (short) value;
            case CHAR -> (Object) (char) value;
            case INT -> (Object) (int) value;
            case LONG -> (Object) value;
        };
    }

    public long get(Object array, int index) {
        return switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
            case BYTE -> ((byte[]) array)[index];
            case SHORT -> ((short[]) array)[index];
            case CHAR -> ((char[]) array)[index];
            case INT -> ((int[]) array)[index];
            case LONG -> ((long[]) array)[index];
        };
    }

    public void set(Object array, int index, long value) {
        switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] = (value & 1) != 0;
            case BYTE -> ((byte[]) array)[index] = (byte) value;
            case SHORT -> ((short[]) array)[index] = (short) value;
            case CHAR -> ((char[]) array)[index] = (char) value;
            case INT -> ((int[]) array)[index] = (int) value;
            case LONG -> ((long[]) array)[index] = value;
        }
    }

    public long decode(ByteBuffer stream, int at) {
        return switch (this) {
            case BOOLEAN -> stream.get(at) & 1;
            case BYTE -> stream.get(at);
            case SHORT -> stream.getShort(at);
            case CHAR -> stream.getChar(at);
            case INT -> stream.getInt(at);
            case LONG -> stream.getLong(at);
        };
    }

    public void encode(ByteBuffer stream, int at, long value) {
        switch (this) {
            case BOOLEAN, BYTE -> stream.put(at, (byte) value);
            case SHORT, CHAR -> stream.putShort(at, (short) value);
            case INT -> stream.putInt(at, (int) value);
            case LONG -> stream.putLong(at, value);
        }
    }
}
