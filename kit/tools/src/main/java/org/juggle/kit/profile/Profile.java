package org.juggle.kit.profile;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.kit.accelerate.ExistingMethod;

/**
 * Where a program's threads were when Flight Recorder looked.
 *
 * @param methods the hottest first
 * @param running from the first sample to the last
 */
public record Profile(List<HotMethod> methods, long samples, Duration running, String classPath, int exitStatus) {
    private static final String SAMPLE = "jdk.ExecutionSample";
    private static final String PROPERTY = "jdk.InitialSystemProperty";
    private static final String SETTINGS = """
            <configuration version="2.0">
              <event name="%s"><setting name="enabled">true</setting><setting name="period">2 ms</setting></event>
              <event name="%s"><setting name="enabled">true</setting><setting name="period">beginChunk</setting></event>
            </configuration>
            """.formatted(SAMPLE, PROPERTY);

    /**
     * A method's shares of the samples.
     *
     * @param self those in its own code
     * @param share those in it and in what it calls, which is what a core would take over
     * @param exactName of its overload with the most samples, as {@code accelerate} takes it
     */
    public record HotMethod(String name, double self, double share, String exactName) {}

    /** Runs {@code java} with these arguments, on this process's standard streams. */
    public static Profile of(List<String> javaArguments, boolean outputToErrors)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("juggle-profile-");
        Path settings = Files.writeString(folder.resolve("settings.jfc"), SETTINGS);
        Path recording = folder.resolve("recording.jfr");
        try {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    // Or a sample in inlined code would count for the method that it was inlined into.
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:+DebugNonSafepoints",
                    "-Xlog:jfr+startup=off",
                    "-XX:FlightRecorderOptions:stackdepth=512",
                    "-XX:StartFlightRecording:dumponexit=true,settings=" + settings + ",filename=" + recording));
            command.addAll(javaArguments);
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            Process program = (outputToErrors ? builder.redirectOutput(ProcessBuilder.Redirect.PIPE) : builder).start();
            program.getInputStream().transferTo(System.err);
            int status = program.waitFor();
            if (!Files.exists(recording) || Files.size(recording) == 0) {
                throw new IOException("the program ended with status " + status + ", and left no recording");
            }
            return read(recording, status);
        } finally {
            for (Path file : List.of(settings, recording, folder)) {
                Files.deleteIfExists(file);
            }
        }
    }

    private static Profile read(Path recording, int status) throws IOException {
        Map<String, Long> own = new HashMap<>();
        Map<String, Long> within = new HashMap<>();
        Map<String, Map<String, Long>> overloads = new HashMap<>();
        String classPath = "";
        LongSummaryStatistics times = new LongSummaryStatistics();
        try (RecordingFile events = new RecordingFile(recording)) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                String type = event.getEventType().getName();
                if (type.equals(PROPERTY) && event.getString("key").equals("java.class.path")) {
                    classPath = event.getString("value");
                }
                List<RecordedMethod> frames = type.equals(SAMPLE) ? methodsOf(event.getStackTrace()) : List.of();
                frames.forEach(method -> overloads
                        .computeIfAbsent(nameOf(method), first -> new TreeMap<>())
                        .merge(exactNameOf(method), 1L, Long::sum));
                List<String> stack = frames.stream().map(Profile::nameOf).toList();
                if (!stack.isEmpty() && stack.stream().noneMatch(method -> method.startsWith("jdk.jfr."))) {
                    times.accept(event.getStartTime().toEpochMilli());
                    own.merge(stack.get(0), 1L, Long::sum);
                    stack.stream().distinct().forEach(method -> within.merge(method, 1L, Long::sum));
                }
            }
        }
        double samples = (double) times.getCount();
        List<HotMethod> methods = within.entrySet().stream()
                .map(method -> new HotMethod(
                        method.getKey(),
                        own.getOrDefault(method.getKey(), 0L) / samples,
                        method.getValue() / samples,
                        Collections.max(
                                        requireNonNull(overloads.get(method.getKey()))
                                                .entrySet(),
                                        Map.Entry.comparingByValue())
                                .getKey()))
                .sorted(Comparator.comparingDouble(HotMethod::self)
                        .thenComparingDouble(HotMethod::share)
                        .reversed()
                        .thenComparing(HotMethod::name))
                .toList();
        return new Profile(
                methods,
                times.getCount(),
                Duration.ofMillis(methods.isEmpty() ? 0 : times.getMax() - times.getMin()),
                classPath,
                status);
    }

    private static String nameOf(RecordedMethod method) {
        return method.getType().getName() + "." + method.getName();
    }

    private static String exactNameOf(RecordedMethod method) {
        return method.getType().getName() + "#" + method.getName() + "("
                + ExistingMethod.parametersOf(method.getDescriptor()) + ")";
    }

    /** Those of some methods that would compile to a core. */
    public List<HotMethod> compilable(List<HotMethod> candidates) throws IOException, InterruptedException {
        List<HotMethod> found = new ArrayList<>();
        try (URLClassLoader loader = Classes.loaderOf(ExistingMethod.entriesOf(classPath))) {
            Classes classes = new Classes(loader);
            for (HotMethod method : candidates) {
                try {
                    ExistingMethod.find(classes, method.exactName);
                    found.add(method);
                } catch (Refusal staysInJava) {
                    // The command accelerate says why.
                }
            }
        }
        return found;
    }

    private static List<RecordedMethod> methodsOf(@Nullable RecordedStackTrace stack) {
        return stack == null
                ? List.of()
                : stack.getFrames().stream()
                        .map(RecordedFrame::getMethod)
                        .filter(method -> !method.isHidden())
                        .toList();
    }

    /** Amdahl's law: the whole program's speed-up if this share ran so much faster, at this cost in all. */
    public double gain(double share, double speedup, double overheadSeconds) {
        return 1 / (1 - share + share / speedup + overheadSeconds / seconds());
    }

    /** The calls whose overhead would eat all that is saved. */
    public double breakEvenCalls(double share, double speedup, double secondsEach) {
        return Math.max(0, seconds() * share * (1 - 1 / speedup) / secondsEach);
    }

    private double seconds() {
        return Math.max(1, running.toMillis()) / 1e3;
    }
}
