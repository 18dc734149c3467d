package org.juggle.cli.doctor;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.board.startup.Doctor;
import org.juggle.board.startup.Finding;
import org.juggle.board.startup.Finding.Verdict;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.console.options.BoardOptions;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Checks tools, devices, permissions and the native library, and gives the remedy for each "
                + "failure.")
public final class DoctorCommand implements Callable<Integer> {
    @Mixin
    BoardOptions board = new BoardOptions();

    @Option(
            names = "--self-check",
            description = "Also measures the clock, loads every co-module's core into each of its "
                    + "regions, and runs its self-test. Without this, no register is touched.")
    boolean selfCheck;

    private final List<Finding> findings = new ArrayList<>();

    @Override
    public Integer call() throws Failure, LaunchException {
        board.settings().check();
        OneLineLog.silence();
        report(new Finding(
                Verdict.OK,
                "Java",
                Runtime.version() + " on " + System.getProperty("os.arch") + ", in "
                        + System.getProperty("java.home")));
        report(examineModules());
        report(examineTemporaryFolder());
        BuildTools.examine().forEach(this::report);
        Doctor.ofBoard(board.settings().nameOrVirtual(), selfCheck).forEach(this::report);
        if (findings.stream().noneMatch(Finding::failed)) {
            examineFramework();
        }
        long failures = findings.stream().filter(Finding::failed).count();
        if (failures > 0) {
            throw new Failure(failures == 1 ? "1 check failed" : failures + " checks failed");
        }
        return 0;
    }

    private void report(Finding finding) {
        findings.add(finding);
        String verdict = finding.failed() ? "FAIL" : finding.verdict().name().toLowerCase(Locale.ROOT);
        System.out.println(
                Text.printable(String.format("%-4s  %-24s  %s", verdict, finding.subject(), finding.text())));
    }

    private static Finding examineModules() {
        List<String> missing = Stream.of("java.xml", "java.logging", "jdk.unsupported")
                .filter(name -> ModuleLayer.boot().findModule(name).isEmpty())
                .toList();
        return missing.isEmpty()
                ? new Finding(Verdict.OK, "JRE modules", "XML, logging and jdk.unsupported are there")
                : new Finding(Verdict.FAIL, "JRE modules", "this JRE lacks " + missing + "; add them with jlink");
    }

    private static Finding examineTemporaryFolder() {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        return Files.isDirectory(folder) && Files.isWritable(folder)
                ? new Finding(Verdict.OK, "temporary folder", folder + " is writable")
                : new Finding(
                        Verdict.FAIL,
                        "temporary folder",
                        folder + " is not writable; name another with JUGGLE_OPTS=-Djava.io.tmpdir=DIR");
    }

    /** Opening a real board isolates its regions, so without the self-check the framework gets the virtual one. */
    private void examineFramework() throws Failure, LaunchException {
        Launcher launcher = selfCheck || board.settings().file().isEmpty()
                ? board.launcher()
                : board.launcher().board(VirtualBoards.DEFAULT);
        try (JuggleFramework framework = launcher.start()) {
            Juggler juggler = framework.juggler();
            Snapshot snapshot = juggler.snapshot();
            snapshot.problems().forEach(problem -> report(new Finding(Verdict.FAIL, "co-module", problem)));
            if (snapshot.problems().isEmpty()) {
                report(new Finding(
                        Verdict.OK,
                        "co-modules",
                        snapshot.services().stream().map(ServiceStatus::name).collect(joining(", "))));
            }
            if (selfCheck) {
                SelfCheck.run(juggler, this::report);
            }
        }
    }
}
