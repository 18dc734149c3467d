package org.juggle.comodule.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes records apart and puts them together. It reads fields, as an accessor may hand out a copy. */
public final class Records {
    private record Shape(List<Field> fields, Constructor<?> constructor) {}

    private Records() {}

    // Not cached: a cache would keep an uninstalled bundle's classes, and the JDK has one of its own.
    private static Shape shapeOf(Class<?> type) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            fields.add(type.getDeclaredField(component.getName()));
        }
        fields.forEach(field -> field.setAccessible(true));
        Constructor<?> constructor =
                type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        return new Shape(fields, constructor);
    }

    /** The JDK's own records, and those of other closed modules, are not. */
    public static boolean isOpen(Record record) {
        return record.getClass().getModule().isOpen(record.getClass().getPackageName(), Records.class.getModule());
    }

    public static @Nullable Object[] components(Record record) {
        try {
            List<Field> fields = shapeOf(record.getClass()).fields;
            @Nullable Object[] components = new Object[fields.size()];
            for (int at = 0; at < components.length; at++) {
                components[at] = fields.get(at).get(record);
            }
            return components;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(record.getClass().getName() + " cannot be read", e);
        }
    }

    public static Object create(Class<?> type, @Nullable Object[] components) {
        try {
            return shapeOf(type).constructor.newInstance(components);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type.getName() + " cannot be copied", e);
        }
    }
}
