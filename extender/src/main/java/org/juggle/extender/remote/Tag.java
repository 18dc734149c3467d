package org.juggle.extender.remote;

import java.util.List;

/** What the next value in a message is. Its number on the wire is its ordinal. */
enum Tag {
    NULL,
    /** An array, buffer or record that the message has had already, by its number. */
    AGAIN,
    /** The bytes of an array of one. */
    BOXED,
    STRING,
    BIG_INTEGER,
    ENUM,
    PRIMITIVES,
    OBJECTS,
    BUFFER,
    RECORD;

    /** By their numbers on the wire. */
    static final List<Class<?>> PRIMITIVE_TYPES = List.of(
            byte.class, boolean.class, short.class, char.class, int.class, float.class, long.class, double.class);

    static final int DEEPEST = 16;

    static int bytesOf(Class<?> primitive) {
        return 1 << (PRIMITIVE_TYPES.indexOf(primitive) / 2);
    }
}
