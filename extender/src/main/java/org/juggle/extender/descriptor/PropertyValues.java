package org.juggle.extender.descriptor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.osgi.framework.Constants;

/** A service property's value from its text, by the rules of Declarative Services. */
final class PropertyValues {
    private record Type(Class<?> element, Function<String, Object> parser) {}

    private static final Map<String, Type> TYPES = Map.of(
            "String", new Type(String.class, text -> text),
            "Long", new Type(long.class, Long::valueOf),
            "Double", new Type(double.class, Double::valueOf),
            "Float", new Type(float.class, Float::valueOf),
            "Integer", new Type(int.class, Integer::valueOf),
            "Byte", new Type(byte.class, Byte::valueOf),
            "Character", new Type(char.class, PropertyValues::character),
            "Boolean", new Type(boolean.class, PropertyValues::strictBoolean),
            "Short", new Type(short.class, Short::valueOf));

    private PropertyValues() {}

    static Object of(Element entry, Named key) throws DescriptorException {
        String single = entry.attributes().get("value");
        List<String> lines = entry.text()
                .toString()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if ((single == null) == lines.isEmpty()) {
            throw key.error("the property '" + key.name()
                    + "' needs either a value attribute, or one value in each line of its text");
        }
        String typeName = requireNonNullElse(entry.token("type"), "String");
        Type type = requireNonNull(TYPES.get(typeName));
        try {
            if (single == null) {
                Object array = Array.newInstance(type.element, lines.size());
                for (int at = 0; at < lines.size(); at++) {
                    Array.set(array, at, type.parser.apply(lines.get(at)));
                }
                return array;
            }
            if (entry.token("type") == null && key.name().equalsIgnoreCase(Constants.SERVICE_RANKING)) {
                return ranking(single);
            }
            return type.element == String.class ? single : type.parser.apply(single.strip());
        } catch (IllegalArgumentException e) {
            throw key.error("the value of the property '" + key.name() + "' is no " + typeName);
        }
    }

    /** The framework ignores a ranking that is no Integer. */
    private static Object ranking(String text) {
        try {
            return Integer.valueOf(text.strip());
        } catch (NumberFormatException e) {
            return text;
        }
    }

    /** Given as its number. */
    private static Character character(String text) {
        int code = Integer.parseInt(text);
        if (code != (char) code) {
            throw new IllegalArgumentException(text);
        }
        return (char) code;
    }

    private static Boolean strictBoolean(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException(text);
        }
        return Boolean.valueOf(text);
    }
}
