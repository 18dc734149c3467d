package org.juggle.cli.author;

import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.kit.profile.Profile;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code juggle profile}. */
@Command(
        name = "profile",
        sortOptions = false,
        customSynopsis = "juggle profile [OPTION...] JAVA-ARGS",
        description = "Runs a program under Flight Recorder, and says what accelerating each hot method could gain.")
public final class ProfileCommand implements Callable<Integer> {
    private static final int FEW_SAMPLES = 200;
    private static final int REPORT_SECONDS = 20;
    /** A method with less is not worth a try of the compiler. */
    private static final double LEAST_SHARE = 0.02;

    private @Nullable CommandSpec command;

    @Option(
            names = "--speedup",
            paramLabel = "N",
            description = "How much faster a core would be; ${DEFAULT-VALUE} by default.")
    double speedup = 10;

    @Option(
            names = "--overhead",
            paramLabel = "MICROSECONDS",
            description = "What each call of the hardware costs; ${DEFAULT-VALUE} by default.")
    double overhead = 3;

    @Option(
            names = "--calls",
            paramLabel = "N",
            description = "How often the run would call it. Samples cannot tell, so it is 1 by default.")
    long calls = 1;

    @Option(names = "--top", paramLabel = "N", description = "The methods to show; ${DEFAULT-VALUE} by default.")
    int top = 12;

    @Option(names = "--json", description = "Prints every method. The program's own output goes to standard error.")
    boolean json;

    @Unmatched
    List<String> javaArguments = new ArrayList<>();

    private record Row(
            String method,
            double self,
            double share,
            double gain,
            double limit,
            long breakEvenCalls,
            @Nullable String accelerate) {}

    @Spec
    void takeTheRestAsItIs(CommandSpec spec) {
        command = spec;
        spec.parser().stopAtUnmatched(true);
    }

    @Override
    public Integer call() throws Failure, IOException, InterruptedException {
        if (javaArguments.isEmpty() || !(speedup > 0 && overhead > 0) || calls < 0 || top < 1) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(),
                    javaArguments.isEmpty()
                            ? "name a program, as you would to java"
                            : "its options take positive numbers");
        }
        // Ctrl-C reaches the program too, and is the usual end of a server: its report is still wanted.
        CountDownLatch reported = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitBriefly(reported)));
        try {
            return report(Profile.of(javaArguments, json));
        } finally {
            reported.countDown();
        }
    }

    private static void awaitBriefly(CountDownLatch reported) {
        try {
            if (!reported.await(REPORT_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("juggle: the program is still running, so there is no report");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int report(Profile profile) throws Failure, IOException, InterruptedException {
        if (profile.exitStatus() != 0 && profile.samples() < FEW_SAMPLES) {
            throw new Failure("the program ended with status " + profile.exitStatus());
        }
        if (profile.samples() < FEW_SAMPLES) {
            System.err.println(
                    "juggle: only " + profile.samples() + " samples were taken; let the program work for longer");
        }
        List<Profile.HotMethod> compilable = profile.compilable(profile.methods().stream()
                .limit(top)
                .filter(method -> method.share() >= LEAST_SHARE)
                .toList());
        List<Row> rows = profile.methods().stream()
                .map(method -> new Row(
                        method.name(),
                        method.self(),
                        method.share(),
                        profile.gain(method.share(), speedup, calls * overhead / 1e6),
                        Math.min((double) profile.samples(), 1 / (1 - method.share())),
                        (long) profile.breakEvenCalls(method.share(), speedup, overhead / 1e6),
                        compilable.contains(method) ? commandFor(method, profile) : null))
                .toList();
        if (json) {
            System.out.println(new GsonBuilder()
                    .setPrettyPrinting()
                    .disableHtmlEscaping()
                    .create()
                    .toJson(new TreeMap<>(Map.of(
                            "samples",
                            profile.samples(),
                            "seconds",
                            profile.running().toMillis() / 1e3,
                            "methods",
                            rows))));
        } else {
            print(profile, rows);
        }
        if (profile.exitStatus() != 0) {
            throw new Failure("the program ended with status " + profile.exitStatus());
        }
        return 0;
    }

    private void print(Profile profile, List<Row> rows) {
        Table table = new Table(">SELF", ">SHARE", ">GAIN", ">LIMIT", ">BREAK-EVEN CALLS", "METHOD");
        rows.stream()
                .limit(top)
                .forEach(row -> table.row(
                        percent(row.self),
                        percent(row.share),
                        times(row.gain),
                        row.share == 1 ? "-" : times(row.limit),
                        Text.count(row.breakEvenCalls),
                        Text.printable(row.method) + (row.accelerate == null ? "" : " *")));
        System.out.println(
                table + "\nMeasured on " + Text.count(profile.samples()) + " samples of running Java code, in "
                        + Text.duration(profile.running()) + ". SHARE includes what a method calls.");
        System.out.println("GAIN is predicted for the whole program by Amdahl's law, with the method "
                + Text.number(speedup) + " times as fast, and " + Text.count(calls) + (calls == 1 ? " call" : " calls")
                + " of " + Text.number(overhead) + " microseconds.");
        System.out.println(
                "LIMIT is that for a core that takes no time. With BREAK-EVEN CALLS, their overhead eats all "
                        + "the gain.");
        List<String> commands =
                rows.stream().map(Row::accelerate).filter(Objects::nonNull).toList();
        if (!commands.isEmpty()) {
            System.out.println("A method with * would compile to a core. To make a project of it:");
            commands.forEach(line -> System.out.println("  " + Text.printable(line)));
        }
    }

    private static String commandFor(Profile.HotMethod method, Profile profile) {
        String folder = method.name()
                .replaceFirst(".*\\.", "")
                .replaceAll("[^A-Za-z0-9]|^[^A-Za-z]+", "")
                .toLowerCase(Locale.ROOT);
        return "juggle accelerate --class-path " + quoted(profile.classPath().isEmpty() ? "." : profile.classPath())
                + " " + quoted(method.exactName()) + " " + (folder.isEmpty() ? "core" : folder);
    }

    /** For the shell. */
    private static String quoted(String word) {
        return word.matches("[\\w./:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String times(double gain) {
        return String.format(Locale.ROOT, "%.2fx", gain);
    }
}
