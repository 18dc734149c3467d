package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/** Lets a long {@link Region#stream} lend the core to other sessions between two packets. */
@ConsumerType
@FunctionalInterface
public interface Checkpoint {
    /** Reads from the core what the next packet depends on, such as a CBC chain. */
    default void save() {}

    /** Sets the core up again: it has been reset since {@link #save}. */
    void restore();
}
