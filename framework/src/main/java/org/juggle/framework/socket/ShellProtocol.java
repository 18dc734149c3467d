package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Shell;

/** Gives each client a session of the shell. Its commands run on a second thread, so that this one sees it leave. */
final class ShellProtocol implements Protocol {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int LONGEST_CAUSE = 4096;

    private final JuggleFramework framework;

    ShellProtocol(JuggleFramework framework) {
        this.framework = framework;
    }

    @Override
    public String greeting() {
        return ShellWire.GREETING;
    }

    @Override
    public Right needs() {
        return Right.ADMINISTER;
    }

    @Override
    public int mostClients() {
        return 32;
    }

    @Override
    public void serve(SocketChannel client) throws IOException, InterruptedException {
        ShellWire wire = new ShellWire(client, PATIENCE);
        ExecutorService commands =
                Executors.newSingleThreadExecutor(task -> SocketServer.daemon("juggle-shell-command", task));
        try (client;
                Shell shell = startShell(wire)) {
            wire.writeLine(ShellWire.READY);
            Semaphore idle = new Semaphore(1);
            while (true) {
                ShellWire.Frame frame = wire.read();
                if (frame.kind() != ShellWire.COMMAND || !idle.tryAcquire()) {
                    throw new ProtocolException("no command was due");
                }
                commands.execute(() -> execute(shell, frame.text(), wire, idle));
            }
        } finally {
            commands.shutdownNow();
            // A command that will not end keeps its client's place, which bounds the threads.
            commands.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        }
    }

    private Shell startShell(ShellWire wire) throws IOException {
        try {
            return framework.startShell(
                    InputStream.nullInputStream(),
                    new PrintStream(wire.stream(ShellWire.OUTPUT), false, Charset.defaultCharset()),
                    new PrintStream(wire.stream(ShellWire.ERRORS), false, Charset.defaultCharset()));
        } catch (LaunchException e) {
            wire.writeLine(SocketServer.REFUSED + e.getMessage());
            throw new IOException(e);
        }
    }

    private static void execute(Shell shell, String command, ShellWire wire, Semaphore idle) {
        String failure = null;
        try {
            shell.execute(command);
        } catch (Shell.CommandFailed e) {
            String cause = String.valueOf(e.getMessage());
            failure = cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE));
        }
        idle.release();
        try {
            wire.write(
                    failure == null ? ShellWire.DONE : ShellWire.FAILED, UTF_8.encode(failure == null ? "" : failure));
        } catch (IOException e) {
            // The reading thread finds that the client has left.
        }
    }
}
