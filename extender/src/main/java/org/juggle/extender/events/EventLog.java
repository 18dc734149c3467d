package org.juggle.extender.events;

import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleListener;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.Threads;

/** Keeps the latest events, and hands each to the listeners without ever waiting for one. */
public final class EventLog {
    private static final int LISTENER_BACKLOG = 1024;

    private final History history = new History();
    private final IdentityHashMap<JuggleListener, ExecutorService> listeners = new IdentityHashMap<>();
    private final List<JuggleListener> registrations = new ArrayList<>();
    private volatile Runnable wakeController = () -> {};
    private volatile Runnable noteWork = () -> {};
    private long sequence;

    /**
     * What is run for each event or other news for a controller, and when calls have done some work. Neither blocks.
     */
    public void onNews(Runnable wake, Runnable wakeForWork) {
        wakeController = wake;
        noteWork = wakeForWork;
    }

    public void noteWork() {
        noteWork.run();
    }

    public void wakeController() {
        wakeController.run();
    }

    public JuggleEvent publish(JuggleEvent.Kind kind, String serviceKey, @Nullable BoardRegion region, String detail) {
        return publish(kind, serviceKey, region, detail, StepTimes.NONE);
    }

    public JuggleEvent publish(
            JuggleEvent.Kind kind, String serviceKey, @Nullable BoardRegion region, String detail, StepTimes times) {
        JuggleEvent event = keep(kind, serviceKey, region, detail, times);
        // Outside the lock, or a log that blocks would hold up every snapshot.
        EventLines.log(event);
        FlightEvents.record(event);
        return event;
    }

    private synchronized JuggleEvent keep(
            JuggleEvent.Kind kind, String serviceKey, @Nullable BoardRegion region, String detail, StepTimes times) {
        JuggleEvent event = new EventRecord(
                ++sequence,
                Instant.now(),
                kind,
                serviceKey.substring(serviceKey.indexOf('/') + 1),
                serviceKey,
                Optional.ofNullable(region).map(BoardRegion::name),
                detail,
                times.steps(),
                times.writeCycles(),
                times.bitstreamBytes());
        history.add(event);
        listeners.forEach((listener, executor) -> executor.execute(() -> deliver(event, listener)));
        wakeController();
        return event;
    }

    private static void deliver(JuggleEvent event, JuggleListener listener) {
        try {
            listener.onEvent(event);
        } catch (RuntimeException | LinkageError e) {
            Log.warn("the listener " + listener.getClass().getName() + " threw " + Log.describe(e));
        }
    }

    public synchronized List<JuggleEvent> history() {
        return history.events();
    }

    /** Up to this time, events may be missing from the history. */
    public synchronized Optional<Instant> forgottenUntil() {
        return history.forgottenUntil();
    }

    /** A listener that is registered twice hears each event once, until both registrations have gone. */
    public synchronized void add(JuggleListener listener) {
        registrations.add(listener);
        listeners.computeIfAbsent(listener, added -> Threads.serial("juggle-listener", LISTENER_BACKLOG));
    }

    public synchronized void remove(JuggleListener listener) {
        registrations.remove(listener);
        ExecutorService executor = registrations.contains(listener) ? null : listeners.remove(listener);
        if (executor != null) {
            executor.shutdownNow();
        }
    }
}
