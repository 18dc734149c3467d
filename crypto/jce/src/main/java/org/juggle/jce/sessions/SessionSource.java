package org.juggle.jce.sessions;

import org.jspecify.annotations.Nullable;

/** The accelerated services, as the provider sees them. */
public interface SessionSource {
    /** A session, and how to end it. */
    record Opened<T>(T service, Runnable close) {}

    /** Where a service's calls go at this moment. The extender decides that. */
    interface Placing {
        /** Whether it has a region, if only for a trial. */
        boolean hasRegion();

        /** Calls of fewer bytes stay in Java. */
        long smallestCall();

        /** Whether an operation whose first call has this size should go to the service. */
        boolean takes(long size);

        /** Tells of a call that the JDK took. */
        void countInJdk(long size);
    }

    /** Returns null if there is no such service now. */
    @Nullable
    Placing placing(String service);

    /** Returns null if there is no such service now. */
    <T> @Nullable Opened<T> open(String service, Class<T> type);

    /** Where to count what the JDK does while there is no such service, or null if nobody wants to know. */
    default @Nullable JdkWork jdkWork(String service) {
        return null;
    }
}
