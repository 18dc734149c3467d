package org.juggle.shell.text;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Figures as people read them, the same in every locale. */
public final class Text {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private Text() {}

    /** Keeps a name from a bundle from moving the cursor or starting a line of its own. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** The same for JSON, where such characters can be escaped and so are not lost. */
    public static String printableJson(String json) {
        return UNPRINTABLE
                .matcher(json)
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(unit -> String.format("\\\\u%04x", unit))
                        .collect(joining()));
    }

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Three significant digits, or more where there are more before the point. */
    public static String number(double value) {
        double size = Math.abs(value);
        int decimals = size >= 100 || size == 0 ? 0 : 2 - (int) Math.floor(Math.log10(size));
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    public static String duration(Duration duration) {
        return duration((double) duration.toNanos());
    }

    public static String duration(double nanos) {
        List<String> units = List.of("ns", "us", "ms", "s");
        int unit = (int) Math.min(units.size() - 1, Math.log10(Math.max(1, Math.abs(nanos))) / 3);
        return number(nanos / Math.pow(1000, unit)) + " " + units.get(unit);
    }

    /** In MB/s, or a dash where no bytes moved. */
    public static String rate(long bytes, long nanos) {
        return bytes == 0 || nanos == 0 ? "-" : number(bytes * 1000.0 / nanos) + " MB/s";
    }
}
