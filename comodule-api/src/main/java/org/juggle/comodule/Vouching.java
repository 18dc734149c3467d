package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A driver with known answers of its own, which vouch for each call before its caller sees the result. Juggle finds
 * such answers for other drivers itself, so this is only for speed, or to aim the test at what the call has used.
 */
@ConsumerType
public interface Vouching {
    /**
     * Tries the core on known answers, right after a call that got data from it. The driver serves its session again
     * afterwards, so it must keep the session's state, and note what it has overwritten in the core.
     *
     * @throws HardwareFault if an answer is wrong
     */
    void vouch();
}
