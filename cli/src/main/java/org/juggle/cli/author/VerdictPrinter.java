package org.juggle.cli.author;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.juggle.kit.check.Speed;
import org.juggle.kit.check.Verdict;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;

/** Prints what a check finds of each service. */
final class VerdictPrinter implements Consumer<Verdict> {
    private final PrintStream out;
    private final List<String> failed = new ArrayList<>();
    private long calls;

    VerdictPrinter(PrintStream out) {
        this.out = out;
    }

    /** The names of the services that have failed. */
    String failed() {
        return String.join(", ", failed);
    }

    boolean comparedAny() {
        return calls != 0;
    }

    @Override
    public void accept(Verdict verdict) {
        calls += verdict.calls();
        String name = Text.printable(verdict.service());
        if (verdict.failure().isEmpty() && verdict.calls() == 0) {
            out.println(name + ": nothing was compared.");
        } else if (verdict.failure().isEmpty()) {
            out.println(name + ": hardware and Java agree on " + Text.count(verdict.calls()) + " calls, of which "
                    + Text.count(verdict.hardwareCalls()) + " ran in hardware.");
        } else {
            failed.add(name);
            out.println(name + ": "
                    + verdict.failure().stream().map(Text::printable).collect(joining("\n")));
        }
        verdict.skipped().forEach(reason -> out.println("  Not checked: " + Text.printable(reason)));
        if (!verdict.speeds().isEmpty()) {
            Table table = new Table("  METHOD", ">BYTES", ">CYCLES", ">SPEED-UP", "BREAK-EVEN");
            for (Speed speed : verdict.speeds()) {
                List<Speed.Point> points = speed.points();
                String breakEven = speed.breakEven()
                        .map(point -> speed.hasSize() ? Text.count(point.bytes()) + " bytes" : "wins")
                        .orElse(speed.hasSize() ? "none at these sizes" : "loses");
                IntStream.of(0, points.size() / 2, points.size() - 1)
                        .distinct()
                        .forEach(at -> table.row(
                                "  " + Text.printable(speed.method()),
                                Text.count(points.get(at).bytes()),
                                Text.count(points.get(at).cycles()),
                                Text.number(points.get(at).speedup()),
                                at == 0 ? breakEven : ""));
            }
            out.println(table);
            explainLosses(verdict.speeds());
        }
    }

    /** Of each method that never wins, by the largest call that was timed. */
    private void explainLosses(List<Speed> speeds) {
        Map<String, List<Speed.Point>> methods = new LinkedHashMap<>();
        speeds.forEach(speed -> methods.computeIfAbsent(speed.method(), name -> new ArrayList<>())
                .addAll(speed.points()));
        methods.values().removeIf(points -> !points.stream().allMatch(point -> point.speedup() < 1));
        methods.forEach((method, points) -> {
            Speed.Point largest = Collections.max(points, Comparator.comparingLong(Speed.Point::cycles));
            out.println("  " + Text.printable(method) + " would reach " + Text.number(largest.ceiling())
                    + " if its " + Text.count(largest.cycles()) + " cycles were all that it cost. "
                    + (largest.ceiling() < 1
                            ? "So only fewer cycles can make it pay."
                            : "The rest is the host's time, which weighs less in larger calls."));
        });
    }
}
