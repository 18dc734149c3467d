package org.juggle.benchmarks;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.Juggler;
import org.juggle.controller.Session;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.osgi.framework.Bundle;

/** Cores that are compiled from Java, against those by hand and against Java. It builds the examples first. */
final class CompileBench {
    private static final int BYTES = 1 << 20;
    private static final int SHORT_BYTES = 64;
    private static final int RUNS = 7;
    /** More than a new bitstream's probation. */
    private static final int WARM_UP_CALLS = 6_000;

    private static final Duration WARM_UP = Duration.ofSeconds(2);

    /** A job that both kinds of core do: its setter, if it has one, and its method, with what they take. */
    private record Job(String name, String setter, Object setting, String method, IntFunction<Object> data) {}

    private record Outcome(Object result, Samples nanos, long cycles) {}

    private final JuggleFramework framework;
    private final Juggler juggler;

    private CompileBench(JuggleFramework framework) throws LaunchException {
        this.framework = framework;
        this.juggler = framework.juggler();
    }

    static void run(Launcher launcher, Figures figures) throws Exception {
        try (BuiltExamples examples = new BuiltExamples(List.of("ciphers", "md5", "fir", "compiled"));
                JuggleFramework framework = launcher.withoutCoModules().start()) {
            figures.measured(
                    "compile.seconds", examples.longestCompilation("compiled").toMillis() / 1e3, "s");
            for (Path bundle : examples.bundles()) {
                framework.context().installBundle(bundle.toUri().toString()).start();
            }
            CompileBench bench = new CompileBench(framework);
            bench.compareWithHand(examples, figures);
            bench.compareWithJava(figures);
        }
    }

    private static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    private static short[] shorts(int bytes) {
        short[] shorts = new short[bytes / Short.BYTES];
        ByteBuffer.wrap(bytes(bytes)).asShortBuffer().get(shorts);
        return shorts;
    }

    private static byte[] bases(int count) {
        byte[] bases = bytes(count);
        IntStream.range(0, count).forEach(at -> bases[at] = (byte) "ACGT".charAt(bases[at] & 3));
        return bases;
    }

    private void compareWithHand(BuiltExamples examples, Figures figures) throws Exception {
        FigureKind clock = juggler.snapshot().board().clock();
        double slowest = Double.MAX_VALUE;
        double largest = 0;
        for (Job job : List.of(
                new Job("rc5", "loadKey", bytes(16), "encrypt", CompileBench::bytes),
                new Job("idea", "loadKey", bytes(16), "encrypt", CompileBench::bytes),
                new Job("fir", "setTaps", shorts(64), "filter", CompileBench::shorts),
                new Job("md5", "", "", "digest", CompileBench::bytes))) {
            Outcome byHand = inHardware(job, job.name);
            Outcome compiled = inHardware(job, job.name + "-compiled");
            require(Objects.deepEquals(byHand.result, compiled.result), job.name + "'s two cores differ");
            double throughput = byHand.nanos.median() / compiled.nanos.median();
            double luts = (double) examples.lutsOf(job.name + "_compiled") / examples.lutsOf(job.name);
            figures.add("compile." + job.name + ".throughputOverHand", throughput, "x", clock);
            figures.add(
                    "compile." + job.name + ".cyclesOverHand",
                    (double) compiled.cycles / byHand.cycles,
                    "x",
                    FigureKind.CYCLES);
            figures.measured("compile." + job.name + ".lutsOverHand", luts, "x");
            slowest = Math.min(slowest, throughput);
            largest = Math.max(largest, luts);
        }
        figures.add("compile.throughputOverHand", slowest, "x", clock);
        figures.measured("compile.lutsOverHand", largest, "x");
    }

    private void compareWithJava(Figures figures) throws Exception {
        byte[] pattern = bases(96);
        byte[] sequence = bases(BYTES);
        Job job = new Job("alignment", "setPattern", pattern, "score", CompileBench::bases);
        Samples plain;
        try (Session<?> session = open(job, job.name)) {
            Timing.repeatFor(WARM_UP, () -> call(session, job.method, sequence));
            plain = Samples.of(RUNS, System::nanoTime, () -> call(session, job.method, sequence));
        }
        Timing.repeatFor(WARM_UP, () -> tunedScore(pattern, sequence));
        Samples tuned = Samples.of(RUNS, System::nanoTime, () -> tunedScore(pattern, sequence));
        Outcome hardware = inHardware(job, job.name);
        require(hardware.result.equals(tunedScore(pattern, sequence)), "the scores differ");
        FigureKind clock = juggler.snapshot().board().clock();
        double cells = (double) pattern.length * sequence.length;
        figures.add("compile.alignment.hardware", hardware.nanos.map(nanos -> cells / nanos), "Gcell/s", clock);
        figures.add("compile.alignment.java", plain.map(nanos -> cells / nanos), "Gcell/s", FigureKind.MEASURED);
        figures.add("compile.alignment.tunedJava", tuned.map(nanos -> cells / nanos), "Gcell/s", FigureKind.MEASURED);
        figures.add(
                "compile.bestSpeedup", Math.min(plain.median(), tuned.median()) / hardware.nanos.median(), "x", clock);
    }

    /** The same score as a processor likes it: each letter's gains from a table, and no branch in the inner loop. */
    private static int tunedScore(byte[] pattern, byte[] sequence) {
        int[][] gains = new int[256][pattern.length];
        for (int letter = 0; letter < gains.length; letter++) {
            for (int at = 0; at < pattern.length; at++) {
                gains[letter][at] = pattern[at] == (byte) letter ? 1 : -1;
            }
        }
        int[] column = new int[pattern.length];
        int best = 0;
        for (byte letter : sequence) {
            int[] gain = gains[letter & 0xFF];
            for (int at = 0, diagonal = 0, above = 0; at < column.length; at++) {
                int left = column[at];
                above = Math.max(above - 1, Math.max(Math.max(diagonal + gain[at], left - 1), 0));
                diagonal = left;
                column[at] = above;
                best = Math.max(best, above);
            }
        }
        return best;
    }

    private Session<?> open(Job job, String service) throws Exception {
        Bundle bundle = framework
                .context()
                .getBundle(Long.parseLong(juggler.status(service).key().replaceFirst("/.*", "")));
        Session<?> session = juggler.openSession(
                service, bundle.loadClass(juggler.status(service).interfaceName()), bundle);
        if (!job.setter.isEmpty()) {
            call(session, job.setter, job.setting);
        }
        return session;
    }

    /** Returns its result, or else its argument. */
    private static Object call(Session<?> session, String method, Object argument) throws Exception {
        Object result = session.service()
                .getClass()
                .getMethod(method, argument.getClass())
                .invoke(session.service(), argument);
        return result != null ? result : argument;
    }

    private Outcome inHardware(Job job, String service) throws Exception {
        try (Session<?> session = open(job, service)) {
            juggler.juggle(service);
            for (int call = 0; call < WARM_UP_CALLS; call++) {
                call(session, job.method, job.data.apply(SHORT_BYTES));
            }
            Object result = call(session, job.method, job.data.apply(BYTES));
            Object data = job.data.apply(BYTES);
            long calls = juggler.status(service).total(Side.FPGA, CallStatistics::count);
            long cycles = juggler.status(service).total(Side.FPGA, CallStatistics::cycles);
            Samples nanos = Samples.of(RUNS, juggler::boardNanos, () -> call(session, job.method, data));
            require(
                    juggler.status(service).total(Side.FPGA, CallStatistics::count) == calls + RUNS,
                    service + " left hardware");
            return new Outcome(
                    result, nanos, juggler.status(service).total(Side.FPGA, CallStatistics::cycles) - cycles);
        } finally {
            juggler.release(service);
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
