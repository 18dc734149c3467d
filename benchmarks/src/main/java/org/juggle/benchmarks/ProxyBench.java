package org.juggle.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link ProxyCalls} in one JMH run, and gives the ratios. */
final class ProxyBench {
    private ProxyBench() {}

    static void run(Figures figures) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(ProxyCalls.class.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(7)
                .measurementTime(TimeValue.milliseconds(500))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .build();
        Map<String, RunResult> results = new TreeMap<>();
        for (RunResult result :
                new Runner(options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT)).run()) {
            results.put(result.getParams().getBenchmark().replaceFirst(".*\\.", ""), result);
        }
        ToDoubleFunction<String> nanos = name -> requireNonNull(results.get(name))
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);

        figures.measured("proxy.overAries", nanos.applyAsDouble("juggle") / nanos.applyAsDouble("aries"), "ratio");
        figures.measured(
                "proxy.twoThreadsOverOne",
                nanos.applyAsDouble("juggleTwoSessions") / nanos.applyAsDouble("juggle"),
                "ratio");
        figures.measured(
                "proxy.sharedOverReflect",
                nanos.applyAsDouble("juggleShared") / nanos.applyAsDouble("reflectShared"),
                "ratio");
        // Two threads may share one physical core, which slows even a direct call.
        figures.measured(
                "proxy.directTwoThreadsOverOne",
                nanos.applyAsDouble("directTwoThreads") / nanos.applyAsDouble("direct"),
                "ratio");
        figures.measured(
                "proxy.allocatedBytes",
                requireNonNull(requireNonNull(results.get("juggle"))
                                .getSecondaryResults()
                                .get("gc.alloc.rate.norm"))
                        .getScore(),
                "bytes/call");
        results.keySet().forEach(name -> figures.measured("proxy." + name + "Nanos", nanos.applyAsDouble(name), "ns"));
    }
}
