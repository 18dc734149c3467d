package org.juggle.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.juggle.benchmarks.controller.Baselines;
import org.juggle.benchmarks.controller.FocusTimes;
import org.juggle.benchmarks.controller.LiveRun;
import org.juggle.benchmarks.controller.MeasuredCosts;
import org.juggle.benchmarks.controller.StartsUnderLoad;
import org.juggle.benchmarks.controller.Workload;
import org.juggle.benchmarks.controller.Workloads;
import org.juggle.controller.FigureKind;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;

/** How near {@code adaptive} comes to the best placement, and how quickly {@code foreground} follows the focus. */
final class ControllerBench {
    private static final int SEEDS = 3;
    private static final Map<String, String> UNITS =
            Map.of("optimalMillis", "ms", "adaptiveLooks", "looks", "adaptiveJuggles", "juggles");

    /** For each workload, each figure's value under each seed. */
    private final Map<String, Map<String, Samples>> ratios = new LinkedHashMap<>();

    private ControllerBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {
        // New ones each time, so that nothing can have been tuned on them.
        int firstSeed = Integer.getInteger("juggle.bench.seed", new Random().nextInt(1000));
        figures.measured("controller.firstSeed", firstSeed, "seed");
        ControllerBench bench = new ControllerBench();
        for (String board : List.of(Workloads.ONE_REGION, Workloads.FOUR_SLOTS)) {
            try (JuggleFramework framework = launcher.board(board).start()) {
                Samples juggleMillis = new Samples();
                for (int seed = firstSeed; seed < firstSeed + SEEDS; seed++) {
                    MeasuredCosts costs = MeasuredCosts.measure(framework);
                    juggleMillis.add(costs.juggleNanos() / 1e6);
                    for (Workload workload : new Workloads(costs, seed).on(board)) {
                        bench.compare(workload, costs, LiveRun.of(framework, workload, costs));
                    }
                }
                figures.add("controller." + board + ".juggleMillis", juggleMillis, "ms", FigureKind.MODELLED);
                if (board.equals(Workloads.ONE_REGION)) {
                    FocusTimes focus = FocusTimes.measure(framework);
                    figures.add(
                            "controller.focusOverJuggle",
                            focus.focusNanos() / focus.juggleNanos(),
                            "ratio",
                            FigureKind.MODELLED);
                    figures.add("controller.focusMillis", focus.focusNanos() / 1e6, "ms", FigureKind.MODELLED);
                }
            }
        }
        bench.report(figures);
        figures.measured(
                "controller.rightUnderLoad", StartsUnderLoad.countRight(), "starts of " + StartsUnderLoad.STARTS);
    }

    private void compare(Workload workload, MeasuredCosts costs, LiveRun adaptive) {
        Baselines baselines = new Baselines(workload, costs);
        double optimal = baselines.optimal();
        double never = baselines.never();
        Map<String, Samples> own = ratios.computeIfAbsent(workload.name(), first -> new LinkedHashMap<>());
        BiConsumer<String, Double> add = (name, value) ->
                own.computeIfAbsent(name, first -> new Samples()).add(value);
        add.accept("optimalMillis", optimal / 1e6);
        add.accept("adaptiveOnClockOverOptimal", adaptive.asTimedNanos() / optimal);
        add.accept("callsOverOptimal", adaptive.callNanos() / optimal);
        add.accept("jugglesOverOptimal", adaptive.juggleNanos() / optimal);
        add.accept("trialsOverOptimal", adaptive.trialNanos() / optimal);
        add.accept("looksOverOptimal", adaptive.lookNanos() / optimal);
        add.accept("adaptiveLooks", (double) adaptive.looks());
        add.accept("adaptiveJuggles", (double) adaptive.juggles());
        BiConsumer<String, Double> addPolicy = (policy, nanos) -> {
            add.accept(policy + "OverOptimal", nanos / optimal);
            add.accept(policy + "OverJava", nanos / never);
        };
        addPolicy.accept("adaptive", adaptive.pricedNanos());
        addPolicy.accept("never", never);
        addPolicy.accept("firstCome", baselines.firstCome());
        addPolicy.accept("leastRecentlyUsed", baselines.leastRecentlyUsed());
    }

    private void report(Figures figures) {
        ratios.forEach((workload, own) -> own.forEach((name, samples) -> {
            String unit = UNITS.getOrDefault(name, "ratio");
            if (!name.endsWith("OverJava")) {
                figures.add("controller." + workload + "." + name, samples.median(), unit, FigureKind.MODELLED);
            }
        }));
        addWorst(figures, "worstAsTimedOverOptimal", "adaptiveOnClockOverOptimal", "");
        addWorst(figures, "worstCallsOverOptimal", "callsOverOptimal", "");
        for (String policy : List.of("adaptive", "never", "firstCome", "leastRecentlyUsed")) {
            String name = policy.equals("adaptive") ? "worstOver" : policy + ".worstOver";
            addWorst(figures, name + "Optimal", policy + "OverOptimal", Workloads.ALTERNATION);
            addWorst(figures, name + "Java", policy + "OverJava", "");
        }
    }

    private void addWorst(Figures figures, String name, String ratio, String leftOut) {
        Samples worst = ratios.entrySet().stream()
                .filter(workload -> !workload.getKey().equals(leftOut))
                .map(workload -> requireNonNull(workload.getValue().get(ratio)))
                .max(Comparator.comparingDouble(Samples::median))
                .orElseThrow();
        figures.add("controller." + name, worst, "ratio", FigureKind.MODELLED);
    }
}
