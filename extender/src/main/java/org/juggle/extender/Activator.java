package org.juggle.extender;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.juggle.board.Board;
import org.juggle.controller.BoardBuffers;
import org.juggle.controller.Controller;
import org.juggle.controller.Focus;
import org.juggle.controller.JuggleListener;
import org.juggle.controller.Juggler;
import org.juggle.controller.host.ProblemSource;
import org.juggle.controller.host.Restoration;
import org.juggle.controller.sharing.BoardOwner;
import org.juggle.controller.sharing.Guests;
import org.juggle.extender.control.ConfigAdminTracker;
import org.juggle.extender.control.Controllers;
import org.juggle.extender.control.MetatypeTracker;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.operation.JuggleCoordinator;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.service.RecentBitstreams;
import org.juggle.extender.service.ServiceEnvironment;
import org.juggle.extender.sharing.GuestHouse;
import org.juggle.extender.sharing.OwnerWatch;
import org.juggle.extender.standing.TrackRecords;
import org.juggle.extender.state.ChoiceRecorder;
import org.juggle.extender.state.StateKeeper;
import org.juggle.extender.support.CleanUp;
import org.juggle.extender.support.LogServiceTracker;
import org.juggle.extender.support.Threads;
import org.juggle.extender.support.Whiteboard;
import org.juggle.extender.tracking.CoModule;
import org.juggle.extender.tracking.CoModuleTracker;
import org.juggle.extender.tracking.Fragments;
import org.juggle.extender.tracking.Snapshots;
import org.juggle.extender.trust.Trust;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.util.tracker.BundleTracker;
import org.osgi.util.tracker.ServiceTracker;

/** Wires the extender to the framework. The board and the co-modules may come and go in any order. */
public final class Activator implements BundleActivator {
    /** The framework property that names a folder for the state. */
    private static final String STATE = "juggle.state";

    private final Deque<Runnable> undo = new ArrayDeque<>();

    @Override
    public void start(BundleContext context) throws IOException {
        try {
            wire(context);
        } catch (IOException | RuntimeException e) {
            stop(context);
            throw e;
        }
    }

    private void wire(BundleContext context) throws IOException {
        Trust.hideBoardFromOthers(context);
        open(new LogServiceTracker(context));
        EventLog events = new EventLog();
        ExecutorService background = Threads.serial("juggle-registrar", Integer.MAX_VALUE);
        undo.push(background::shutdown);
        boolean checks = !"off".equals(context.getProperty(Juggler.CHECKS_PROPERTY));
        TrackRecords records = new TrackRecords();
        Fragments fragments = new Fragments(context);
        fragments.open();
        undo.push(fragments::close);
        CoModuleTracker modules = new CoModuleTracker(
                context.getBundle(),
                fragments,
                new ServiceEnvironment(
                        context.getBundle(), events, background, checks, records, new RecentBitstreams()));
        CurrentBoard board = new CurrentBoard();
        JuggleCoordinator juggles = new JuggleCoordinator(board, modules, events);
        ServiceTracker<ProblemSource, ProblemSource> problems =
                new ServiceTracker<>(context, ProblemSource.class, null);
        open(problems);
        Controllers controllers =
                new Controllers(context, juggles, modules, new Snapshots(board, modules, events, problems));
        events.onNews(controllers::wake, controllers::wakeForWork);
        String folder = context.getProperty(STATE);
        StateKeeper state = folder == null
                ? null
                : new StateKeeper(context, Path.of(folder), board, modules, juggles, controllers, records);
        if (state != null) {
            undo.push(state::close);
        }
        Extender extender = new Extender(
                context, board, modules, juggles, controllers, state == null ? ChoiceRecorder.NONE : state);

        open(new Whiteboard<>(context, JuggleListener.class, events::add, events::remove));
        Consumer<Board> attach = juggles::attach;
        open(new Whiteboard<>(
                context,
                Board.class,
                state == null ? attach : attach.andThen(offered -> state.restoreLater()),
                juggles::detach));

        context.addBundleListener((SynchronousBundleListener) modules::bundleChanged);
        BundleTracker<CoModule> bundles = new BundleTracker<>(context, Bundle.STARTING | Bundle.ACTIVE, modules);
        bundles.open();
        undo.push(bundles::close);

        context.addBundleListener((SynchronousBundleListener) controllers.focus()::bundleChanged);
        open(new ConfigAdminTracker(context, controllers.configuration()));
        open(new ServiceTracker<>(context, Controller.class, controllers));
        open(new MetatypeTracker(context, controllers));
        if (state != null) {
            restoreAsThingsCome(context, state, events);
        }
        shareTheBoard(context, modules, events);
        undo.push(context.registerService(Focus.class, controllers.focus(), null)::unregister);
        undo.push(context.registerService(BoardBuffers.class, board::allocate, null)::unregister);
        undo.push(context.registerService(Juggler.class, extender, null)::unregister);
    }

    private void shareTheBoard(BundleContext context, CoModuleTracker modules, EventLog events) {
        undo.push(context.registerService(Guests.class, new GuestHouse(modules), null)::unregister);
        ServiceReference<BoardOwner> owner = context.getServiceReference(BoardOwner.class);
        // It gets the sessions' keys.
        if (owner != null && owner.getBundle().getBundleId() == 0) {
            OwnerWatch watch = new OwnerWatch(context.getService(owner), modules);
            undo.push(watch::close);
            events.add(event -> watch.reportSoon());
            watch.start();
        }
    }

    private void restoreAsThingsCome(BundleContext context, StateKeeper state, EventLog events) {
        JuggleListener services = state::onEvent;
        events.add(services);
        undo.push(() -> events.remove(services));
        context.addBundleListener((SynchronousBundleListener) event -> state.restoreRoutes());
        state.restoreLater();
        context.registerService(Restoration.class, state::finishRestoring, null);
    }

    private void open(ServiceTracker<?, ?> tracker) {
        tracker.open();
        undo.push(tracker::close);
    }

    @Override
    public void stop(BundleContext context) {
        List<Runnable> steps = List.copyOf(undo);
        undo.clear();
        CleanUp.each(steps, Runnable::run);
    }
}
