package org.juggle.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.cli.author.AccelerateCommand;
import org.juggle.cli.author.BuildCommand;
import org.juggle.cli.author.CheckCommand;
import org.juggle.cli.author.ImportCommand;
import org.juggle.cli.author.NewCommand;
import org.juggle.cli.author.ProfileCommand;
import org.juggle.cli.bitstream.BoardCommand;
import org.juggle.cli.bitstream.InspectCommand;
import org.juggle.cli.bitstream.StampCommand;
import org.juggle.cli.doctor.DoctorCommand;
import org.juggle.cli.help.CompletionCommand;
import org.juggle.cli.help.ManCommand;
import org.juggle.cli.measure.BenchCommand;
import org.juggle.cli.measure.SoakCommand;
import org.juggle.cli.run.RunCommand;
import org.juggle.cli.run.ShellCommand;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.console.RawText;
import org.juggle.crypto.commands.DgstCommand;
import org.juggle.crypto.commands.EncCommand;
import org.juggle.crypto.commands.JavaCommand;
import org.juggle.crypto.demo.DemoCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The list of commands, their help, and the parsing of all but {@code enc} and {@code dgst}. */
@Command(
        name = "juggle",
        description = "Moves OSGi services between Java and FPGA logic while they are being called.",
        footer = "%nThe boards virtual and virtual-single are simulated. JUGGLE_BOARD is the default for --board.%n"
                + "With no board and no --on, enc, dgst and java simulate nothing.",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        scope = ScopeType.INHERIT)
final class Commands {
    private static final List<Class<?>> WORKERS = List.of(
            DemoCommand.class,
            RunCommand.class,
            ShellCommand.class,
            EncCommand.class,
            DgstCommand.class,
            JavaCommand.class,
            ProfileCommand.class,
            AccelerateCommand.class,
            NewCommand.class,
            ImportCommand.class,
            BuildCommand.class,
            CheckCommand.class,
            InspectCommand.class,
            StampCommand.class,
            BoardCommand.class,
            DoctorCommand.class,
            BenchCommand.class,
            SoakCommand.class);
    /** These describe the others. */
    private static final List<Class<?>> GUIDES =
            List.of(CompletionCommand.class, ManCommand.class, CommandLine.HelpCommand.class);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"juggle " + Commands.class.getPackage().getImplementationVersion()};
        }
    }

    private Commands() {}

    static int run(String... arguments) {
        OneLineLog.install();
        CommandLine commandLine = new CommandLine(new Commands());
        neededFor(arguments).forEach(commandLine::addSubcommand);
        commandLine
                .registerConverter(Path.class, RawText::pathOfArgument)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Commands::runUnlessFilesClash)
                .setParameterExceptionHandler((misuse, given) -> reportMisuse(misuse))
                .setExecutionExceptionHandler((failure, command, parsed) -> ExitStatus.ofFailure(failure));
        if (arguments.length == 0) {
            commandLine.usage(System.err);
            return ExitStatus.WRONG_USAGE;
        }
        return commandLine.execute(arguments);
    }

    /** Reading the options of all commands takes longer than a short one's work. */
    private static List<Class<?>> neededFor(String... arguments) {
        List<Class<?>> named = WORKERS.stream()
                .filter(type -> arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        return named.isEmpty()
                ? Stream.concat(WORKERS.stream(), GUIDES.stream()).toList()
                : named;
    }

    private static int runUnlessFilesClash(ParseResult parsed) {
        try {
            if (parsed.hasSubcommand()) {
                CommandFiles.of(parsed.subcommand()).refuse();
            }
        } catch (Failure e) {
            throw new CommandLine.ExecutionException(parsed.commandSpec().commandLine(), "files clash", e);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int reportMisuse(ParameterException misuse) {
        String message = String.valueOf(misuse.getMessage());
        // The parser's messages quote arguments, and one of those may be a key.
        if (misuse instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)[=:].*", "");
            String kind = first.startsWith("-")
                    ? "option"
                    : misuse.getCommandLine().getParent() == null ? "command" : "argument";
            message = "unknown " + kind + " " + first;
        }
        message = message.replaceAll("\\p{XDigit}{14,}", "...");
        return ExitStatus.ofMisuse(misuse.getCommandLine().getCommandSpec().qualifiedName(), message);
    }
}
