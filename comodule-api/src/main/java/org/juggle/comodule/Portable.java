package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A Java class whose exported state is no plain value, and which can also give it as one. Only plain values go to a
 * Juggle that runs the call for another process: primitives, strings, big integers, enums, and arrays and records of
 * these.
 */
@ConsumerType
public interface Portable {
    /**
     * The session's state, in arrays of its own, which Juggle erases.
     *
     * @throws Declined if it cannot leave the process now
     */
    Object[] toPlain();

    /** Takes copies. The values come from another process, so it must throw if they are no proper state. */
    void fromPlain(Object[] plain);
}
