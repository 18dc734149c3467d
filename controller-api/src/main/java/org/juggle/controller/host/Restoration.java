package org.juggle.controller.host;

/** The extender's service while it keeps a state. */
public interface Restoration {
    /** Waits until the saved pins are restored, and logs those that are not. */
    void await();
}
