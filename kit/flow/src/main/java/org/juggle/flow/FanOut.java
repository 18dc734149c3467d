package org.juggle.flow;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The signal of a design that drives the most inputs, the clock apart. Logic delay does not show what that costs. */
public record FanOut(String signal, int loads) {
    /** Beyond this, a signal's wires alone may take most of a cycle. */
    public static final int LARGE = 1_000;

    private static final Pattern CLOCK_PIN = Pattern.compile("C|W?CLK.*");
    private static final Pattern OUTPUT_PIN =
            Pattern.compile("(O[56]?|Q(31)?|CO|DO\\w*|[SD]PO|P|\\w*COUT|CARRY\\w*OUT)(\\[\\d+])?");
    private static final Set<String> CONSTANTS = Set.of("$false", "$true", "$undef");

    /** Takes a flat netlist of 7-series cells, in BLIF. */
    static FanOut largestIn(Stream<String> blif) {
        Nets nets = new Nets();
        blif.filter(line -> line.startsWith(".subckt ")).forEach(line -> nets.addCell(List.of(line.split(" "))));
        return nets.largest();
    }

    public boolean isLarge() {
        return loads > LARGE;
    }

    String describe() {
        return String.format(Locale.ROOT, "%s drives %,d inputs", signal, loads);
    }

    private static final class Nets {
        private final Map<String, Integer> loads = new HashMap<>();
        /** Each inverter's input, by its output. Vivado folds an inverter into its loads. */
        private final Map<String, String> inverted = new HashMap<>();
        /** For each net, the output of a cell that it feeds. */
        private final Map<String, String> fed = new HashMap<>();

        void addCell(List<String> words) {
            Map<String, String> pins = new HashMap<>();
            for (String word : words.subList(2, words.size())) {
                int equals = word.indexOf('=');
                // A made-up name may hold a file's, with its spaces.
                if (equals > 0) {
                    pins.put(word.substring(0, equals), word.substring(equals + 1));
                }
            }
            if (words.get(1).equals("INV")) {
                inverted.put(pins.getOrDefault("O", ""), pins.getOrDefault("I", ""));
                return;
            }
            String output = pins.getOrDefault("Q", pins.getOrDefault("O", "$"));
            pins.forEach((pin, net) -> {
                if (!CLOCK_PIN.matcher(pin).matches()
                        && !OUTPUT_PIN.matcher(pin).matches()) {
                    loads.merge(net, 1, Integer::sum);
                    fed.merge(net, output, (first, next) -> isNamed(first) ? first : next);
                }
            });
        }

        private static boolean isNamed(String net) {
            return !net.contains("$");
        }

        FanOut largest() {
            Map<String, Integer> bySource = new HashMap<>();
            loads.forEach((net, count) -> bySource.merge(inverted.getOrDefault(net, net), count, Integer::sum));
            bySource.keySet().removeAll(CONSTANTS);
            return bySource.entrySet().stream()
                    .map(net -> new FanOut(nameOf(net.getKey()), net.getValue()))
                    .max(Comparator.comparingInt(FanOut::loads).thenComparing(FanOut::signal))
                    .orElse(new FanOut("nothing", 0));
        }

        private String nameOf(String net) {
            String load = fed.getOrDefault(net, net);
            return isNamed(net) ? net : isNamed(load) ? "a signal into " + load : "a signal without a name";
        }
    }
}
