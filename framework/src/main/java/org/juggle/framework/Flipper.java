package org.juggle.framework;

import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;

/**
 * Juggles a service back and forth from a thread of its own, to show that its callers cannot tell.
 * It starts in hardware, and lets a call run on each side before it moves on.
 */
public final class Flipper implements AutoCloseable {
    private static final String REASON = "flipping";

    private final Juggler juggler;
    private final String service;
    private final Thread thread = new Thread(this::run, "juggle-flipper");
    private boolean stopped;
    private long moves;
    private long callsSinceMove;
    private @Nullable JuggleException failure;

    private Flipper(Juggler juggler, String service) {
        this.juggler = juggler;
        this.service = service;
    }

    /** Returns once the service is in hardware. */
    public static Flipper start(Juggler juggler, String service) throws JuggleException {
        juggler.juggle(JuggleRequest.of(service).because(REASON));
        Flipper flipper = new Flipper(juggler, service);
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
        while (!stopped && callsSinceMove >= 2 + moves / 2) {
            wait();
        }
    }

    private void run() {
        try {
            while (awaitCall()) {
                if (juggler.status(service).side() == Side.FPGA) {
                    juggler.release(service);
                } else {
                    juggler.juggle(JuggleRequest.of(service).because(REASON));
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

    /** The first call to end after a move may have begun before it, so it takes two to be sure of one. */
    private synchronized boolean awaitCall() throws InterruptedException {
        while (!stopped && callsSinceMove < 2) {
            wait();
        }
        return !stopped;
    }

    private synchronized void moved() {
        moves++;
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
        synchronized (this) {
            if (failure != null) {
                throw failure;
            }
        }
    }
}
