package org.juggle.cli.author;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.controller.JuggleException;
import org.juggle.flow.CoreFlow;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.kit.check.BundleCheck;
import org.juggle.kit.project.CheckRecord;
import org.juggle.kit.project.ProjectBuild;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle build}. */
@Command(
        name = "build",
        description = "Makes a project's bitstreams, and prints the path of its bundle if that passes the check.")
public final class BuildCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project; the current folder by default.")
    Path folder = Path.of(".");

    @Option(names = "--test", description = "Also runs the project's tests.")
    boolean withTests;

    @Option(
            names = "--strict",
            description = "Refuses a core with a warning, or beyond a region's area or 5 ns of logic delay.")
    boolean strict;

    @Override
    public Integer call() throws Failure, IOException, LaunchException, InterruptedException, JuggleException {
        Home home = Home.fromProperty();
        try {
            ProjectBuild.Candidate built = ProjectBuild.run(
                    folder,
                    home,
                    BuildCommand.class.getPackage().getImplementationVersion(),
                    withTests,
                    strict,
                    System.err::println);
            CheckRecord record = new CheckRecord(built.file(), built.libraries(), home);
            if (record.hasPassed()) {
                System.err.println("Nothing has changed since the bundle passed its check.");
            } else {
                check(built, home);
                record.notePass();
            }
            System.out.println(built.accept());
        } catch (FileSystemException e) {
            throw Failure.cannot("write", e.getFile(), e);
        }
        return 0;
    }

    private void check(ProjectBuild.Candidate built, Home home)
            throws IOException, LaunchException, JuggleException, Failure {
        OneLineLog.silence();
        boolean isCompiled = Files.isDirectory(folder.resolve(CoreFlow.COMPILED));
        BundleCheck.Settings settings = new BundleCheck.Settings(
                CheckCommand.SEED,
                CheckCommand.CALLS / CheckCommand.SEQUENCES,
                service -> CheckCommand.waveformBeside(built.file(), service),
                Optional.empty(),
                Optional.empty(),
                // An author who has only marked a method learns its gain here.
                isCompiled,
                line -> System.err.println(Text.printable(line)));
        VerdictPrinter verdicts = new VerdictPrinter(System.err);
        try {
            BundleCheck.run(
                    new Launcher(home).board("virtual"), List.of(built.file()), built.libraries(), settings, verdicts);
        } catch (BundleCheck.BadDescriptor e) {
            String resources = Matcher.quoteReplacement(folder.resolve("src/main/resources") + "/");
            e.problems.forEach(problem -> System.err.println(
                    problem.replaceFirst("^bundle [^,]*, ", resources).replaceFirst(", line (\\d+)", ":$1")));
            throw new Failure("the descriptor of " + folder + " has mistakes");
        }
        if (!verdicts.failed().isEmpty()) {
            throw new Failure(
                    verdicts.failed() + " failed the check, so there is no bundle; juggle check takes " + built.file());
        }
        if (isCompiled) {
            System.err.println(CheckCommand.HOW_TIMED);
        }
    }
}
