package org.juggle.controller;

import org.osgi.annotation.versioning.ProviderType;

/** The calls of one method by one consumer on one side. Immutable. */
@ProviderType
public interface CallStatistics {
    /** The consuming bundle's id, or -1 for all that have been uninstalled. */
    long consumerId();

    /** The consuming bundle's symbolic name. */
    String consumer();

    /** The method's name, with its parameter types if it is overloaded. */
    String method();

    Side side();

    /** Exact. */
    long count();

    /** The sum of the calls' sizes. Exact. */
    long bytes();

    /** The time that they took: in Java measured on a sample and scaled up, in hardware on the board's clock. */
    long nanos();

    /** Fabric cycles; 0 in Java. */
    long cycles();

    Latency latency();

    /** The faults that these calls met. Such a call counts on the side where it finished. It is 0 in Java. */
    long faults();

    /** Those of these calls that began in hardware, and came to Java after a fault. It is 0 in hardware. */
    long fallbacks();
}
