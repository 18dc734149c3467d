package org.juggle.framework.steering;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;

/**
 * Juggles a service back and forth from a thread of its own, to show that its callers cannot tell.
 * It starts in hardware, and lets a call run on each side before it moves on.
 */
public final class Flipper implements AutoCloseable {
    /** The first call to end after a move may have begun before it, so it takes two to be sure of one. */
    private static final int FEWEST_CALLS = 2;

    private static final Duration LONGEST_STAY = Duration.ofMillis(200);

    private final Juggler juggler;
    private final String service;
    private final Evictor evictor;
    private final Thread thread = new Thread(this::run, "juggle-flipper");
    private boolean stopped;
    private long moves;
    private long movedAt = System.nanoTime();
    private long callsSinceMove;
    private @Nullable JuggleException failure;

    private Flipper(Juggler juggler, String service, Evictor evictor) {
        this.evictor = evictor;
        this.juggler = juggler;
        this.service = service;
    }

    /** Returns once the service is in hardware. */
    public static Flipper start(Juggler juggler, String service) throws JuggleException {
        return start(juggler, service, new Evictor(juggler, "flipping"));
    }

    static Flipper start(Juggler juggler, String service, Evictor evictor) throws JuggleException {
        evictor.place(service);
        Flipper flipper = new Flipper(juggler, service, evictor);
        flipper.thread.setDaemon(true);
        flipper.thread.start();
        return flipper;
    }

    /**
     * Tells of a finished call. A simulated juggle takes as long as thousands of calls in Java, so a
     * caller that runs far ahead is held here, between calls, until the next move. The lead that it is
     * allowed grows with each move: short inputs see both sides, and long ones are hardly slowed.
     */
    public synchronized void afterCall() throws InterruptedException {
        callsSinceMove++;
        notifyAll();
        while (!stopped && callsSinceMove >= 2 * stay() - FEWEST_CALLS) {
            wait();
        }
    }

    private void run() {
        try {
            while (awaitCall()) {
                if (juggler.status(service).side() == Side.FPGA) {
                    juggler.release(service);
                } else {
                    evictor.place(service);
                }
                moved();
            }
        } catch (JuggleException e) {
            stop(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop(null);
        }
    }

    /** The calls after which it moves on, if {@link #LONGEST_STAY} has not passed before. */
    private synchronized long stay() {
        return FEWEST_CALLS - 1 + (1L << Math.min(Integer.SIZE, moves / 4));
    }

    private synchronized boolean isDue() {
        return callsSinceMove >= (System.nanoTime() - movedAt < LONGEST_STAY.toNanos() ? stay() : FEWEST_CALLS);
    }

    private synchronized boolean awaitCall() throws InterruptedException {
        while (!stopped && !isDue()) {
            wait();
        }
        return !stopped;
    }

    private synchronized void moved() {
        moves++;
        movedAt = System.nanoTime();
        callsSinceMove = 0;
        notifyAll();
    }

    private synchronized void stop(@Nullable JuggleException cause) {
        stopped = true;
        failure = failure != null ? failure : cause;
        notifyAll();
    }

    /** Waits for the move under way. */
    @Override
    public void close() throws JuggleException {
        stop(null);
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throwAnyFailure();
    }

    synchronized void throwAnyFailure() throws JuggleException {
        if (failure != null) {
            throw failure;
        }
    }
}
