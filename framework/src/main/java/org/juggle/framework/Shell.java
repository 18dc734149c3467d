package org.juggle.framework;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.juggle.framework.log.Log;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/**
 * A session of the Gogo shell. Gogo is reached by reflection, because
 * Concierge needs a version of it with other signatures.
 */
public final class Shell implements AutoCloseable {
    private static final String GOGO = "org.apache.felix.service.command.";
    static final String ARGUMENTS_PROPERTY = "gosh.args";
    static final String WITHOUT_CONSOLE = "--nointeractive --noshutdown";

    /** A command failed. The message is one line. */
    public static final class CommandFailed extends Exception {
        private static final long serialVersionUID = 1L;

        CommandFailed(Throwable cause) {
            super(cause.getMessage() != null ? cause.getMessage() : Log.causes(cause), cause);
        }
    }

    private final Object session;
    private final Method execute;
    private final Method format;
    private final Method close;
    private final PrintStream out;

    Shell(JuggleFramework framework, InputStream in, PrintStream out, PrintStream err) throws LaunchException {
        this.out = out;
        boolean forTerminal = !WITHOUT_CONSOLE.equals(framework.context().getProperty(ARGUMENTS_PROPERTY));
        boolean old = framework.kind() == FrameworkKind.CONCIERGE;
        BundleContext context = framework.context();
        try {
            framework.startGroups(
                    old
                            ? List.of("gogo-r5", "shell")
                            : List.of("gogo", forTerminal ? "gogo-terminal" : "gogo-plain", "shell"));
            ServiceReference<?> reference = context.getAllServiceReferences(GOGO + "CommandProcessor", null)[0];
            Class<?> output = old ? PrintStream.class : OutputStream.class;
            session = reference
                    .getBundle()
                    .loadClass(GOGO + "CommandProcessor")
                    .getMethod("createSession", InputStream.class, output, output)
                    .invoke(context.getService(reference), in, out, err);
            Class<?> sessionType = reference.getBundle().loadClass(GOGO + "CommandSession");
            execute = sessionType.getMethod("execute", CharSequence.class);
            format = sessionType.getMethod("format", Object.class, int.class);
            close = sessionType.getMethod("close");
        } catch (IOException | BundleException | InvalidSyntaxException | ReflectiveOperationException e) {
            throw new LaunchException("the shell cannot start: " + e, e);
        }
    }

    /**
     * Gogo's thread sleeps before it finds that no console is wanted, and prints a stack trace if stopped meanwhile.
     */
    static void awaitConsoleThread(BundleContext context) {
        long deadline = System.nanoTime() + Duration.ofSeconds(2).toNanos();
        while (WITHOUT_CONSOLE.equals(context.getProperty(ARGUMENTS_PROPERTY))
                && isConsoleThreadAtWork()
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }

    private static boolean isConsoleThreadAtWork() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> thread.getKey().getName().equals("Gogo shell"))
                .flatMap(thread -> Stream.of(thread.getValue()))
                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.felix.gogo."));
    }

    /** Runs one command, and prints its result if it has one. */
    public void execute(String command) throws CommandFailed {
        try {
            Object result = execute.invoke(session, command);
            if (result != null) {
                out.println(format.invoke(session, result, 0));
            }
        } catch (InvocationTargetException e) {
            throw new CommandFailed(requireNonNull(e.getCause()));
        } catch (IllegalAccessException e) {
            throw new LinkageError("Gogo's session is not public", e);
        }
    }

    /** Ends the session, and interrupts the commands that it is still running. */
    @Override
    public void close() {
        try {
            close.invoke(session);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Gogo's session cannot be closed", e);
        }
    }
}
