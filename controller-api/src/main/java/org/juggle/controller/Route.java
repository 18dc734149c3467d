package org.juggle.controller;

import java.time.Duration;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Where one consumer's calls of one method go at this moment, for a consumer that would rather use code of its own than
 * the Java class. What it runs itself counts as its calls in Java, so a controller sees all the demand. It is cheap
 * enough for every call. Thread-safe.
 */
@ProviderType
public interface Route {
    /** Whether a call may reach a core, if only for a trial. */
    boolean hasRegion();

    /** The smallest call that goes to hardware now, or {@link JuggleRequest#NO_CALLS}. */
    long smallestCall();

    /** Whether the controller waits for a call of this size, smaller than that, to try on the core. */
    boolean isSampleWanted(long bytes);

    /**
     * Whether to give the service an operation that begins with a call of this size, and cannot change sides once the
     * consumer's own code has begun it. That also holds for large ones and for a few others, which may go on for long.
     */
    boolean takesOperation(long bytes);

    /** Counts a call that the consumer has run itself. It is taken to cost what the Java class would. */
    void count(long bytes);

    /**
     * Counts calls of about one size that the consumer has run and timed itself.
     *
     * @throws IllegalArgumentException if there is no call, or a figure is negative
     */
    void count(long calls, long bytes, Duration time);
}
