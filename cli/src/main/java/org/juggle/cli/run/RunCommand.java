package org.juggle.cli.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.console.Terminals;
import org.juggle.console.options.BoardOptions;
import org.juggle.console.options.DashboardOptions;
import org.juggle.console.options.SocketOptions;
import org.juggle.framework.FrameworkKind;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.Shell;
import org.juggle.framework.socket.SocketServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Starts the OSGi framework with Juggle's co-modules and the Gogo shell.")
public final class RunCommand implements Callable<Integer> {
    /** The socket's clients see what the first commands did, unless those take longer than this. */
    private static final long FIRST_COMMANDS_SECONDS = 10;

    @Mixin
    BoardOptions board = new BoardOptions();

    @Mixin
    DashboardOptions dashboard = new DashboardOptions();

    @Mixin
    SocketOptions socket = new SocketOptions();

    @Mixin
    OneLineLog.Options log = new OneLineLog.Options();

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Keeps pins, routes, the controller and its settings there, over a restart.")
    @Nullable
    Path state;

    @Option(
            names = "--example",
            paramLabel = "NAME",
            split = ",",
            description = "Starts an example bundle: mail-reader, fir, music-player, window-manager, busiest, copy "
                    + "or median.")
    List<String> examples = new ArrayList<>();

    @Option(names = "--deploy", paramLabel = "DIR", description = "Starts the bundles in DIR, and follows its changes.")
    @Nullable
    Path deploy;

    @Option(
            names = "-c",
            paramLabel = "'CMD; CMD'",
            description = "Runs these commands and exits, with 1 if one failed.")
    @Nullable
    String script;

    @Option(names = "--framework", paramLabel = "NAME", description = "felix (the default), equinox or concierge.")
    FrameworkKind kind = FrameworkKind.FELIX;

    @Option(
            names = "--controller",
            paramLabel = "NAME",
            description = "manual (the default), foreground, adaptive, or one that is deployed.")
    @Nullable
    String controller;

    @Option(
            names = "--headless",
            description = "Reads no commands, and runs until it is signalled. With -c, those run first, and may fail.")
    boolean headless;

    @Override
    public Integer call() throws Failure, LaunchException, IOException, InterruptedException {
        boolean converses = script == null && !headless && Terminals.isTerminal("in") && Terminals.isTerminal("out");
        Launcher launcher = dashboard
                .addTo(board.launcher())
                .framework(kind)
                .withPrivateApi()
                .withProvider()
                .withConfigAdmin()
                .withStandardServices();
        if (state != null) {
            launcher.withState(state);
        }
        if (log.level != null || headless || socket.isWanted()) {
            OneLineLog.serve(log.level);
        }
        if (controller != null) {
            launcher.controller(controller);
        }
        try (SocketServer server = socket.bind();
                JuggleFramework framework = (converses ? launcher.withConsole() : launcher).start()) {
            // Deployed bundles may need Gogo's packages, but a console should start below their messages.
            Shell shell = converses ? null : framework.startShell();
            framework.startExamples(examples);
            if (deploy != null) {
                framework.deploy(deploy);
            }
            if (controller != null) {
                framework.checkController();
            }
            framework.awaitRestored();
            DashboardOptions.announce(framework);
            Runnable serve = server == null ? () -> {} : () -> server.serve(framework);
            if (shell == null) {
                converse(framework, serve);
            } else if (headless) {
                stayUp(framework, Script.in(shell), serve);
            } else {
                serve.run();
                return execute(Script.in(shell));
            }
            return 0;
        }
    }

    private void converse(JuggleFramework framework, Runnable serve) throws LaunchException, InterruptedException {
        System.out.println("Juggle on " + kind.label() + ", board "
                + board.settings().nameOrVirtual() + ". Try juggle:list, juggle:regions and juggle tdes.");
        framework.startShell();
        serve.run();
        framework.awaitStop();
    }

    private void stayUp(JuggleFramework framework, Script first, Runnable serve)
            throws IOException, InterruptedException {
        if (script != null) {
            CompletableFuture.delayedExecutor(FIRST_COMMANDS_SECONDS, TimeUnit.SECONDS)
                    .execute(serve);
            first.run(script);
        }
        serve.run();
        System.err.println("juggle: running on " + kind.label() + " until signalled");
        framework.awaitStop();
    }

    private int execute(Script commands) throws IOException {
        if (script != null) {
            commands.run(script);
        } else {
            commands.runStandardInput();
        }
        return commands.exitStatus();
    }
}
