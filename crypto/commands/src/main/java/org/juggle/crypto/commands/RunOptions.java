package org.juggle.crypto.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.console.files.Clashes;
import org.juggle.console.files.Output;
import org.juggle.console.options.BoardOptions;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.crypto.streams.BlockStream;
import org.juggle.crypto.streams.Input;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.steering.RunOn;
import org.juggle.framework.steering.RunReport;
import org.juggle.framework.steering.Steering;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where a command's calls run, and the run itself. */
public final class RunOptions {
    /** A command's calls of one service. */
    public interface Work<T> {
        /** Returns the bytes that it read. */
        long run(T service) throws Failure, JuggleException, InterruptedException;
    }

    @Option(
            names = "--on",
            paramLabel = "SIDE",
            description = {
                "java, fpga, flip (back and forth all the while), or auto (the default with a board).",
                "With neither this nor a board, nothing is simulated and the JDK does the work."
            })
    @Nullable
    RunOn chosen;

    @Option(names = "--report", paramLabel = "FILE", description = "Writes where the calls ran, as JSON.")
    @Nullable
    Path report;

    @Mixin
    BoardOptions board = new BoardOptions();

    /** Adds the files that these options read and write. */
    public Clashes addTo(Clashes files) {
        return files.reads(board.settings().file().orElse(null))
                .reads(board.settings().trustStore())
                .writes("--report", report)
                .writes("--waveform", board.settings().waveform());
    }

    public boolean flips() {
        return chosen == RunOn.FLIP;
    }

    public int chunkFor(Input input) {
        return flips() ? BlockStream.chunkForManyCalls(input.remaining()) : BlockStream.LARGEST_CHUNK;
    }

    public <T> void run(String service, Class<T> type, Work<T> work)
            throws Failure, LaunchException, JuggleException, InterruptedException {
        RunOn on = chosen == null ? RunOn.AUTO : chosen;
        OneLineLog.install();
        Launcher launcher = on.prepare(board.launcher());
        if (on == RunOn.FPGA) {
            OneLineLog.silence();
        }
        try (Output reportFile = report == null ? null : Output.open(report);
                JuggleFramework framework = launcher.start()) {
            Juggler juggler = framework.juggler();
            long bytes;
            try (Steering steering = Steering.start(juggler, on)) {
                bytes = work.run(steering.steer(service, type, framework.service(type, service)));
            } catch (Steering.Impossible e) {
                throw new Failure(String.valueOf(e.getMessage()));
            }
            ServiceStatus status = juggler.status(service);
            if (on == RunOn.FPGA && status.total(Side.JAVA, CallStatistics::count) != 0) {
                throw new Failure("the hardware did not run every call: "
                        + status.lastFault().orElse("the driver declined"));
            }
            if (reportFile != null) {
                write(RunReport.of(bytes, juggler.snapshot()), reportFile);
            }
        }
    }

    /** Simulating can never be faster than Java, so it happens only when asked for. */
    public boolean hasBoard() {
        return chosen != null || board.isWanted();
    }

    /** Runs work that uses the JDK in place of the service. It is given what to run after each call. */
    public void runWithoutBoard(String service, Work<Runnable> work)
            throws Failure, LaunchException, JuggleException, InterruptedException {
        board.settings().check();
        try (Output reportFile = report == null ? null : Output.open(report)) {
            AtomicLong calls = new AtomicLong();
            long bytes = work.run(calls::incrementAndGet);
            if (reportFile != null) {
                write(RunReport.ofNothing(RunReport.NO_BOARD).plusJavaCalls(service, calls.get(), bytes), reportFile);
            }
        }
    }

    private static void write(RunReport content, Output file) throws Failure {
        byte[] json = content.toJson().getBytes(UTF_8);
        file.write(json, json.length);
        file.commit();
    }
}
