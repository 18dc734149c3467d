package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ports or registers that HLS has made of one array, such as {@code y_0_V} and {@code y_1_V}, or {@code m_0_0} to
 * {@code m_2_2}.
 *
 * @param parts in the array's order, row after row; one for what is no such array
 */
record SplitArray<T>(String name, List<T> parts) {
    private static final int MOST_DIMENSIONS = 3;

    /** The array that {@code one} is part of, among {@code alike}, which has it too unless it is to stay alone. */
    static <T> SplitArray<T> around(T one, List<T> alike, Function<T, String> nameOf) {
        return IntStream.range(0, alike.contains(one) ? MOST_DIMENSIONS : 0)
                .mapToObj(fewer -> withDimensions(MOST_DIMENSIONS - fewer, one, alike, nameOf))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(new SplitArray<>(nameOf.apply(one), List.of(one)));
    }

    private static <T> Optional<SplitArray<T>> withDimensions(
            int dimensions, T one, List<T> alike, Function<T, String> nameOf) {
        Pattern numbered = Pattern.compile("(.+?)(?:_V)?((?:_\\d{1,4}){" + dimensions + "})(?:_V)?(_[io])?");
        Matcher own = numbered.matcher(nameOf.apply(one));
        if (!own.matches()) {
            return Optional.empty();
        }
        Map<int[], T> byIndex = new TreeMap<>(Arrays::compare);
        int[] lengths = new int[dimensions];
        for (T part : alike) {
            Matcher name = numbered.matcher(nameOf.apply(part));
            if (name.matches() && stemOf(name).equals(stemOf(own))) {
                int[] index = Stream.of(name.group(2).substring(1).split("_"))
                        .mapToInt(Integer::parseInt)
                        .toArray();
                byIndex.put(index, part);
                Arrays.setAll(lengths, at -> Math.max(lengths[at], index[at] + 1));
            }
        }
        boolean isWhole = byIndex.size() == IntStream.of(lengths).asLongStream().reduce(1, (all, next) -> all * next);
        return isWhole && byIndex.size() > 1 && byIndex.containsValue(one)
                ? Optional.of(new SplitArray<>(stemOf(own), new ArrayList<>(byIndex.values())))
                : Optional.empty();
    }

    private static String stemOf(Matcher name) {
        return name.group(1) + (name.group(3) == null ? "" : name.group(3));
    }

    boolean isSplit() {
        return parts.size() > 1;
    }
}
