package org.juggle.kit.check;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.comodule.Tolerance;
import org.juggle.comodule.values.Buffers;

/**
 * The calls that an author has written down, one on a line, such as {@code apply([1, 2], 0x10, random*1000)}.
 * Arguments are JSON. {@code random} is made up anew for each call, as is a number in a range such as {@code -8..7},
 * and {@code *N} makes an array of a value.
 */
public final class Samples {
    /** Where a bundle carries its own. */
    public static final String IN_BUNDLE = Tolerance.SAMPLES;

    private static final Pattern CALL = Pattern.compile("([\\w$]+)\\s*\\((.*)\\)\\s*;?");
    private static final Pattern REPEATED = Pattern.compile("([^*]+)((?:\\*\\d{1,9}){1,8})");
    private static final Pattern STRING_OR_SPACES = Pattern.compile("(\"(?:[^\"\\\\]|\\\\.)*+\")|\\s*(\\*)\\s*");
    private static final long MOST_ELEMENTS = 1 << 26;
    private static final String RANDOM = "random";

    private record Line(String place, String method, JsonArray arguments) {}

    private record Sample(Method method, JsonArray arguments) implements CallSource {
        @Override
        public boolean hasSize() {
            return false;
        }

        @Override
        public int unit() {
            return 1;
        }

        @Override
        public Optional<Call> call(int session, int size, RandomValues values) {
            List<Object> made = new ArrayList<>();
            for (int at = 0; at < arguments.size(); at++) {
                made.add(valueOf(
                        arguments.get(at),
                        method.getParameterTypes()[at],
                        method.getGenericParameterTypes()[at],
                        values));
            }
            return Optional.of(new Call(session, method, made, Call.Disturbance.NONE));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private double tolerance;

    /** {@code origin} names the text in messages. */
    public Samples(String origin, String text) throws IOException {
        int number = 0;
        for (String line : text.replace("\uFEFF", "").lines().map(String::strip).toList()) {
            String place = origin + ":" + ++number + ": ";
            Matcher call = CALL.matcher(line);
            Optional<Tolerance> stated = toleranceIn(line, place);
            if (line.isEmpty() || line.startsWith("#") || line.startsWith("//")) {
                continue;
            } else if (stated.isPresent()) {
                tolerance = stated.get().amount();
                continue;
            } else if (!call.matches()) {
                throw new IOException(place + "a sample is a call such as apply([1, 2], 3), in UTF-8");
            }
            try {
                String arguments = STRING_OR_SPACES.matcher(call.group(2)).replaceAll("$1$2");
                lines.add(new Line(
                        place,
                        call.group(1),
                        JsonParser.parseString("[" + arguments + "]").getAsJsonArray()));
            } catch (JsonParseException e) {
                throw new IOException(place + "its arguments are no JSON, with commas between and arrays in [ ]", e);
            }
        }
    }

    private static Optional<Tolerance> toleranceIn(String line, String place) throws IOException {
        try {
            return Tolerance.statedBy(line);
        } catch (IllegalArgumentException e) {
            throw new IOException(place + e.getMessage(), e);
        }
    }

    /** What a line such as {@code tolerance 1e-6} says, or 0. */
    double tolerance() {
        return tolerance;
    }

    /** Fails for a sample that suits none of these interfaces. */
    void requireAllUsedBy(List<Class<?>> services) throws IOException {
        for (Line line : lines) {
            List<Method> methods = services.stream()
                    .flatMap(service -> methodsFor(line, service))
                    .toList();
            List<String> problems = methods.stream()
                    .flatMap(method -> problemOf(new Sample(method, line.arguments)).stream())
                    .toList();
            if (problems.size() == methods.size()) {
                throw new IOException(line.place
                        + (methods.isEmpty()
                                ? "no service has a method " + line.method + " with " + line.arguments.size()
                                        + " parameters"
                                : problems.get(0)));
            }
        }
    }

    List<CallSource> of(Class<?> service) {
        return lines.stream()
                .<CallSource>flatMap(line -> methodsFor(line, service)
                        .map(method -> new Sample(method, line.arguments))
                        .filter(sample -> problemOf(sample).isEmpty()))
                .toList();
    }

    private static Stream<Method> methodsFor(Line line, Class<?> service) {
        return Stream.of(service.getMethods())
                .filter(method ->
                        method.getName().equals(line.method) && method.getParameterCount() == line.arguments.size())
                .sorted(Comparator.comparing(Method::toString));
    }

    private static Optional<String> problemOf(Sample sample) {
        try {
            sample.call(0, 1, new RandomValues(0));
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static Object valueOf(JsonElement given, Class<?> type, Type genericType, RandomValues values) {
        String word = given.isJsonPrimitive() ? given.getAsString() : "";
        if (word.equals(RANDOM) && RandomValues.canMake(type)) {
            return values.any(type).orElseThrow(() -> misfit(given, type));
        } else if (BufferTypes.isBuffer(type)) {
            Class<?> array = BufferTypes.elementOf(type).arrayType();
            return Buffers.wrap(valueOf(given, array, array, values));
        } else if (type.isArray()) {
            return arrayOf(given, type, values);
        } else if (type.isPrimitive() && type != boolean.class) {
            return SampleNumbers.of(word, type, values.random)
                    .orElseThrow(() -> misfit(given, type))
                    .get();
        }
        try {
            return Optional.<Object>ofNullable(new Gson().fromJson(given, genericType))
                    .orElseThrow(() -> misfit(given, type));
        } catch (RuntimeException e) {
            throw misfit(given, type);
        }
    }

    private static Object arrayOf(JsonElement given, Class<?> type, RandomValues values) {
        Class<?> element = type.getComponentType();
        Matcher repeated = REPEATED.matcher(given.isJsonPrimitive() ? given.getAsString() : "");
        if (given.isJsonArray()) {
            Object array = Array.newInstance(element, given.getAsJsonArray().size());
            for (int at = 0; at < Array.getLength(array); at++) {
                Array.set(array, at, valueOf(given.getAsJsonArray().get(at), element, element, values));
            }
            return array;
        } else if (!repeated.matches()) {
            throw misfit(given, type);
        }
        // As in Java, the first count is that of the rows.
        String[] parts = repeated.group().split("\\*", 3);
        double elements = Stream.of(repeated.group(2).substring(1).split("\\*"))
                .mapToDouble(count -> Math.max(1, Double.parseDouble(count)))
                .reduce(1, (product, count) -> product * count);
        if (elements > MOST_ELEMENTS) {
            throw new IllegalArgumentException(given + " has more than " + MOST_ELEMENTS + " elements");
        }
        int length = Integer.parseInt(parts[1]);
        if (parts[0].equals(RANDOM) && element.isPrimitive() && parts.length == 2) {
            return values.sequence(type, length);
        }
        JsonElement each = new JsonPrimitive(parts[0] + (parts.length == 3 ? "*" + parts[2] : ""));
        Supplier<Object> next = element.isPrimitive() && element != boolean.class
                ? SampleNumbers.of(each.getAsString(), element, values.random).orElseThrow(() -> misfit(each, element))
                : () -> valueOf(each, element, element, values);
        Object array = Array.newInstance(element, length);
        for (int at = 0; at < length; at++) {
            Array.set(array, at, next.get());
        }
        return array;
    }

    private static IllegalArgumentException misfit(JsonElement given, Class<?> type) {
        return new IllegalArgumentException(given + " is no " + type.getSimpleName());
    }
}
