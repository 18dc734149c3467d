package org.juggle.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Stops a thread at one point of a fixture until the test lets it go. */
public final class Hold implements AutoCloseable {
    private final Semaphore reached = new Semaphore(0);
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    public void stopHere() {
        reached.release();
        released.join();
    }

    public void awaitArrival() throws InterruptedException {
        assertThat(reached.tryAcquire(1, TimeUnit.MINUTES))
                .as("a thread arrived")
                .isTrue();
    }

    @Override
    public void close() {
        released.complete(true);
    }
}
