package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A driver that can check its core. Juggle runs the test after each load, before any consumer's call. It also runs it
 * after each call that nothing else can vouch for.
 */
@ConsumerType
public interface SelfTest {
    /**
     * Tries the core on known answers. The driver is used for nothing else afterwards.
     *
     * @throws HardwareFault if an answer is wrong
     */
    void selfTest();
}
