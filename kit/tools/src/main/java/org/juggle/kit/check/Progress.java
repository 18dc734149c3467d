package org.juggle.kit.check;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Tells now and then how far a check is, from a thread of its own, as one call may take minutes. */
final class Progress implements AutoCloseable {
    static final Duration USUAL_PERIOD = Duration.ofSeconds(10);

    private final AtomicLong calls = new AtomicLong();
    private final Thread thread;
    private volatile String stage = "loading its core";

    Progress(String service, Duration period, Consumer<String> listener) {
        long start = System.nanoTime();
        thread = new Thread(
                () -> {
                    try {
                        while (true) {
                            Thread.sleep(period.toMillis());
                            long done = calls.get();
                            listener.accept(service + ": " + stage + (done == 0 ? "" : ", call " + done) + " ("
                                    + Duration.ofNanos(System.nanoTime() - start)
                                            .toSeconds() + " s)");
                        }
                    } catch (InterruptedException closed) {
                        // The check is over.
                    }
                },
                "juggle-check-progress");
        thread.setDaemon(true);
        thread.start();
    }

    void begin(String next) {
        calls.set(0);
        stage = next;
    }

    void countCall() {
        calls.incrementAndGet();
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
