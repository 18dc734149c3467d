package org.juggle.kit.check;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Side;
import org.juggle.kit.check.Call.Disturbance;

/** Compares one service's hardware with its Java, from calm calls to faults. */
final class ServiceCheck {
    private static final int JUGGLES = 3;
    private static final int FAULTS = 6;

    /** Of slow calls, a sequence has only as many as take this long, and at least the fewest. */
    private static final long CYCLES_IN_A_SEQUENCE = 4_000_000;

    private static final int PROBED_UNITS = 16;
    private static final int PROBES = 12;
    private static final int PROBES_THAT_MUST_SUIT = 4;
    private static final int FEWEST_CALLS = 10;
    private static final String ASK_FOR_SAMPLES = "Give calls that suit the core in src/main/resources/"
            + Samples.IN_BUNDLE + " or with --samples, such as apply(random*128, 7)";

    private final ServicePair sides;
    private final BundleCheck.Settings settings;
    private final List<CallSource> samples;
    private final RandomValues values;
    private final List<String> skipped = new ArrayList<>();
    private final Coverage coverage = new Coverage();
    private long calls;
    private long probesInHardware;

    ServiceCheck(ServicePair sides, BundleCheck.Settings settings, List<CallSource> samples) {
        this.samples = samples;
        this.sides = sides;
        this.settings = settings;
        this.values = new RandomValues(settings.seed(), sides.rule().tolerance().amount() == 0);
    }

    Verdict run() throws JuggleException, IOException {
        try {
            sides.place();
        } catch (JuggleException e) {
            List<String> failure = new ArrayList<>(List.of(String.valueOf(e.getMessage())));
            if (!e.isRefusal()) {
                failure.add(record(this::placeInVain));
            }
            return failed(failure);
        }
        if (status().hardwareOnly()) {
            return new Verdict(
                    sides.service(),
                    0,
                    0,
                    List.of(),
                    List.of("all but its self-test: it has no Java class"),
                    List.of());
        }
        sides.juggler().keepInJava(sides.service(), sides.inJava().getBundleId(), true);
        List<Method> methods = callableMethods();
        if (methods.isEmpty() && samples.isEmpty()) {
            return failed(
                    List.of("no method takes arguments that can be made up, so nothing was compared", ASK_FOR_SAMPLES));
        }
        sides.progress().begin("seeking calls that suit the core");
        ScriptWriter scripts;
        long slowest;
        try (Session<?> java = sides.open(sides.inJava());
                Session<?> hardware = sides.open(sides.inHardware())) {
            scripts = new ScriptWriter(methods, java.service(), values);
            scripts.follow(samples);
            Optional<String> unwritten = unwritten(scripts, java.service());
            if (unwritten.isPresent()) {
                return failed(List.of(unwritten.get()));
            }
            methods.stream()
                    .filter(scripts::lacksLength)
                    .forEach(method -> scripts.findLength(
                            method,
                            Lengths.likely(),
                            call -> call.on(java.service()).thrown() == null));
            slowest = learnFromTheDriver(methods, scripts, java.service(), hardware.service());
        }
        probesInHardware = hardwareCalls();
        return compare(scripts, (int)
                Math.min(settings.calls(), Math.max(FEWEST_CALLS, CYCLES_IN_A_SEQUENCE / Math.max(1, slowest))));
    }

    private Verdict compare(ScriptWriter scripts, int length) throws JuggleException, IOException {
        List<List<Call>> scenarios = List.of(
                scripts.write(length, 1, 0, List.of()),
                scripts.write(length, 1, 1, List.of(Disturbance.BACK_PRESSURE)),
                scripts.write(length, 2, 0, List.of()),
                scripts.write(length, 2, 0.3, List.of(Disturbance.IN_JAVA, Disturbance.BACK_PRESSURE)),
                scripts.write(length, 2, JUGGLES / (length + 1.0), List.of(Disturbance.AFTER_A_JUGGLE)),
                scripts.write(
                        length,
                        2,
                        FAULTS / (length + 1.0),
                        List.of(Disturbance.HUNG_CORE, Disturbance.DMA_ERROR, Disturbance.LOST_COMPLETION)));
        for (int number = 1; number <= scenarios.size(); number++) {
            List<Call> script = scenarios.get(number - 1);
            sides.progress()
                    .begin("scenario " + number + " of " + scenarios.size() + ", with " + script.size() + " calls");
            Optional<ServicePair.Mismatch> mismatch = sides.replay(script, coverage);
            calls += mismatch.map(found -> found.index() + 1).orElse(script.size());
            if (mismatch.isPresent()) {
                return explain(script.subList(0, mismatch.get().index() + 1), mismatch.get(), scripts.sampled());
            }
        }
        return judge(scripts);
    }

    /** Names the line of a Java class that only throws, as that of a fresh import does. */
    private Optional<String> unwritten(ScriptWriter scripts, Object java) {
        List<Throwable> thrown = scripts.write(FEWEST_CALLS, 1, 0, List.of()).stream()
                .map(call -> call.on(java).thrown())
                .toList();
        return thrown.stream().allMatch(UnsupportedOperationException.class::isInstance)
                ? thrown.stream()
                        .flatMap(each -> Stream.of(each.getStackTrace()))
                        .findFirst()
                        .map(line -> "its Java side is not written yet. Write what the core computes at "
                                + line.getFileName() + ":" + line.getLineNumber()
                                + ", as that class defines the right answers")
                : Optional.empty();
    }

    /** Seeks better calls of each method whose usual ones seldom suit. Returns the cycles of the slowest call. */
    private long learnFromTheDriver(List<Method> methods, ScriptWriter scripts, Object java, Object hardware) {
        // A method may need another to have run.
        slowestOf(scripts.bestSources(), java, hardware);
        for (Method method : methods) {
            ShapeSearch search = new ShapeSearch(method, values, call -> {
                scripts.openerOf(call).ifPresent(opener -> refusalOf(opener, java, hardware));
                return refusalOf(call, java, hardware);
            });
            long suited = Stream.generate(() -> scripts.pickSource(method))
                    .limit(PROBES)
                    .filter(source -> search.accepts(source, (1 + scripts.pickUnits()) * source.unit()))
                    .limit(PROBES_THAT_MUST_SUIT)
                    .count();
            if (suited < PROBES_THAT_MUST_SUIT) {
                scripts.favour(method, search.run());
            }
        }
        return slowestOf(scripts.bestSources(), java, hardware);
    }

    private long slowestOf(List<CallSource> sources, Object java, Object hardware) {
        long slowest = 0;
        for (CallSource source : sources) {
            long before = cyclesInHardware();
            source.call(0, PROBED_UNITS * source.unit(), values).ifPresent(call -> refusalOf(call, java, hardware));
            slowest = Math.max(slowest, cyclesInHardware() - before);
        }
        return slowest;
    }

    private Optional<String> refusalOf(Call call, Object java, Object hardware) {
        Throwable thrown = call.on(java).thrown();
        if (thrown != null) {
            return Optional.of(String.valueOf(thrown.getMessage()));
        }
        ServiceStatus before = status();
        call.on(hardware);
        ServiceStatus after = status();
        if (after.declined() != before.declined()) {
            return Optional.of(after.lastDeclined().orElse(""));
        }
        // A count of 0 suits every driver, and leaves the core nothing to do.
        boolean isIdle =
                after.total(Side.FPGA, CallStatistics::cycles) == before.total(Side.FPGA, CallStatistics::cycles);
        return isIdle && call.arguments().contains(0) && call.method().getParameterCount() > 1
                ? Optional.of("")
                : Optional.empty();
    }

    private long cyclesInHardware() {
        return status().total(Side.FPGA, CallStatistics::cycles);
    }

    private ServiceStatus status() {
        try {
            return sides.status();
        } catch (JuggleException e) {
            throw new IllegalStateException("the service has gone in mid-check", e);
        }
    }

    /** No call went wrong. Samples of which none suits are the author's word that a method is not for the core. */
    private Verdict judge(ScriptWriter scripts) throws JuggleException {
        List<String> failure = new ArrayList<>();
        for (Method method : coverage.neglected()) {
            boolean isMeant = scripts.sampled().contains(method) && coverage.reached(method) == 0;
            boolean isASetting = isSetter(method) && coverage.reached(method) == 0;
            ((isMeant || isASetting) && coverage.reached() != 0 ? skipped : failure).add(coverage.describe(method));
        }
        if (!failure.isEmpty() || coverage.reached() == 0) {
            failure.replaceAll(line -> "  " + line);
            failure.add(0, "too few calls reached the core to show that it agrees with Java");
            status().lastDeclined().ifPresent(reason -> failure.add("The driver last said: " + reason));
            failure.add(ASK_FOR_SAMPLES);
            return failed(failure);
        }
        sides.progress().begin("timing both sides");
        return new Verdict(
                sides.service(),
                calls,
                hardwareCalls(),
                List.of(),
                skipped,
                settings.withSpeeds() ? Speed.measure(sides, scripts.bestSources(), values) : List.of());
    }

    /** As far as its signature tells: it has no way to give an answer. */
    private static boolean isSetter(Method method) {
        return method.getReturnType() == void.class
                && Stream.of(method.getParameterTypes()).noneMatch(RandomValues::hasLength);
    }

    private long hardwareCalls() {
        return status().total(Side.FPGA, CallStatistics::count) - probesInHardware;
    }

    private List<Method> callableMethods() {
        List<Method> methods = new ArrayList<>();
        for (Method method : Stream.of(sides.type().getMethods())
                .sorted(Comparator.comparing(Method::toString))
                .toList()) {
            if (samples.stream().anyMatch(sample -> sample.method().equals(method))) {
                continue;
            }
            Optional<Class<?>> unknown = Stream.of(method.getParameterTypes())
                    .filter(type -> !RandomValues.canMake(type))
                    .findFirst();
            unknown.ifPresent(
                    type -> skipped.add(method.getName() + ": no " + type.getSimpleName() + " can be made up"));
            if (unknown.isEmpty() && !Modifier.isStatic(method.getModifiers())) {
                methods.add(method);
            }
        }
        return methods;
    }

    private Verdict explain(List<Call> failing, ServicePair.Mismatch first, Set<Method> sampled)
            throws JuggleException, IOException {
        long hardwareCalls = hardwareCalls();
        sides.progress().begin("a call has failed; seeking the smallest that does");
        List<Call> smallest = Shrinker.shrink(sides, failing, first.javaRefused(), sampled);
        boolean twoSessions = smallest.stream().map(Call::session).distinct().count() > 1;
        List<String> lines = new ArrayList<>(List.of(
                "hardware and Java disagree. The smallest failing " + (smallest.size() == 1 ? "call:" : "calls:")));
        smallest.forEach(
                call -> lines.add("  " + (twoSessions ? "session " + (call.session() + 1) + ": " : "") + call));
        sides.place();
        lines.add(record(() -> sides.replay(smallest).orElse(first).how().forEach(how -> lines.add("    " + how))));
        if (twoSessions || smallest.stream().anyMatch(call -> call.disturbance().compareTo(Disturbance.IN_JAVA) >= 0)) {
            lines.add("State may be lost between these calls: is all of it declared in the descriptor's <state>?");
        }
        return new Verdict(sides.service(), calls, hardwareCalls, lines, skipped, List.of());
    }

    private interface Recorded {
        void run() throws JuggleException;
    }

    private void placeInVain() {
        try {
            sides.place();
        } catch (JuggleException again) {
            // It is reported already; this time is for the waveform.
        }
    }

    /** Returns the line that says where the waveform is. */
    private String record(Recorded work) throws JuggleException, IOException {
        Path file = settings.waveformOf().apply(sides.service());
        sides.juggler().beginWaveform(file);
        try {
            work.run();
        } finally {
            sides.juggler().endWaveform();
        }
        return "The waveform is in " + file;
    }

    private Verdict failed(List<String> failure) {
        return new Verdict(sides.service(), calls, hardwareCalls(), failure, skipped, List.of());
    }
}
