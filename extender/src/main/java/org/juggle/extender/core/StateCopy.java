package org.juggle.extender.core;

import org.juggle.extender.proxy.Implementation;

/** A session's state at one moment, apart from the session. For one thread at a time. */
public interface StateCopy {
    /** Puts a new Java object or a new driver into this state. */
    void giveTo(Implementation side, Object instance) throws Throwable;

    /** Puts the session's own driver into this state, if the session's next call can bring it back. Returns whether. */
    boolean giveForNow(DriverBinding binding) throws Throwable;

    StateCopy copy();

    /** Erases this, and what it has given out. */
    void erase();
}
