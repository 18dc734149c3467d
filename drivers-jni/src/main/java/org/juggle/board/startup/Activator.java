package org.juggle.board.startup;

import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.board.Board;
import org.juggle.board.Simulation;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.NativeBoard;
import org.juggle.board.driver.NativeLibraries;
import org.juggle.board.linux.Kernel;
import org.juggle.board.linux.LinuxBoard;
import org.juggle.board.virtual.VirtualBoard;
import org.juggle.comodule.HardwareFault;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;

/** Opens the board that the framework's properties name, and registers it. */
public final class Activator implements BundleActivator {
    private static final Logger LOG = System.getLogger("org.juggle");
    private static final Executor LATER = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    private boolean isStopped;
    private @Nullable Board offered;
    private @Nullable NativeBoard opened;
    private @Nullable ServiceRegistration<Board> registration;

    @Override
    public void start(BundleContext context) {
        offer(context);
    }

    /** Also runs again while the board's devices are missing, as a service may start before udev has made them. */
    private synchronized void offer(BundleContext context) {
        if (isStopped) {
            return;
        }
        String name = Objects.requireNonNullElse(context.getProperty(Board.PROPERTY), VirtualBoards.DEFAULT);
        Board board;
        try {
            opened = name.equals("none") ? null : open(name, context);
            board = opened != null ? opened : new MissingBoard(name, "this Juggle has no board of its own");
        } catch (BoardException | HardwareFault | InvalidPathException e) {
            if (e instanceof BoardException failure && LinuxBoard.mayAppear(failure)) {
                LATER.execute(() -> offer(context));
            }
            board = new MissingBoard(name, String.valueOf(e.getMessage()));
            if (board.equals(offered)) {
                return;
            }
            LOG.log(Level.WARNING, "no hardware, so services run in Java: " + e.getMessage());
        }
        String waveform = context.getProperty(Simulation.WAVEFORM_PROPERTY);
        if (waveform != null) {
            board.simulation().ifPresent(simulation -> beginWaveform(simulation, waveform));
        }
        if (registration != null) {
            registration.unregister();
        }
        offered = board;
        registration = context.registerService(Board.class, board, null);
    }

    private static NativeBoard open(String name, BundleContext context) throws BoardException {
        NativeLibraries libraries = new NativeLibraries(context.getProperty(Board.NATIVE_FOLDER_PROPERTY));
        if (VirtualBoards.has(name)) {
            return VirtualBoard.open(name, libraries);
        }
        if (!Files.isRegularFile(Path.of(name))) {
            throw new BoardException(VirtualBoards.unknown(name));
        }
        Path root = Path.of(Objects.requireNonNullElse(context.getProperty(Board.ROOT_PROPERTY), "/"));
        return LinuxBoard.open(Path.of(name), Kernel.running(root, libraries));
    }

    private static void beginWaveform(Simulation simulation, String file) {
        try {
            simulation.beginWaveform(Path.of(file));
        } catch (IOException e) {
            LOG.log(Level.WARNING, e.getMessage());
        }
    }

    @Override
    public synchronized void stop(BundleContext context) {
        isStopped = true;
        // Its users get to leave the hardware before it goes.
        if (registration != null) {
            registration.unregister();
            registration = null;
        }
        if (opened != null) {
            opened.close();
            opened = null;
        }
    }
}
