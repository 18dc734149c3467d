package org.juggle.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Terminals;
import org.juggle.console.options.SocketOptions;
import org.juggle.framework.socket.ShellClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "shell", description = "Opens the shell of a Juggle that was started with --socket.")
public final class ShellCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec command;

    @Option(names = "--socket", paramLabel = "PATH", description = "Its socket. The default is JUGGLE_SOCKET.")
    @Nullable
    Path socket;

    @Option(
            names = "-c",
            paramLabel = "'CMD; CMD'",
            description = "Runs these commands and exits, with 1 if one failed.")
    @Nullable
    String commands;

    @Override
    public Integer call() throws IOException {
        Path path = SocketOptions.orFromEnvironment(socket);
        if (path == null) {
            throw new ParameterException(
                    requireNonNull(command).commandLine(), "give --socket PATH, or set JUGGLE_SOCKET");
        }
        try (ShellClient client = ShellClient.connect(path)) {
            Script script = new Script(line -> client.execute(line, System.out, System.err));
            if (commands != null) {
                script.run(commands);
            } else if (Terminals.isTerminal("in") && Terminals.isTerminal("out")) {
                try (Prompt prompt = new Prompt(commandsOf(client))) {
                    script.run(prompt);
                }
                return 0;
            } else {
                script.runStandardInput();
            }
            return script.exitStatus();
        }
    }

    /** Each with and without its scope. */
    private static List<String> commandsOf(ShellClient client) throws IOException {
        ByteArrayOutputStream names = new ByteArrayOutputStream();
        client.execute("echo ${.commands}", new PrintStream(names, true, UTF_8), System.err);
        return Stream.of(names.toString(UTF_8).split("[\\s,\\[\\]]+"))
                .filter(name -> name.contains(":"))
                .flatMap(name -> Stream.of(name, name.substring(name.indexOf(':') + 1)))
                .toList();
    }
}
