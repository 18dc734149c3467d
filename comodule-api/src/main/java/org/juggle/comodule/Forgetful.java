package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something that keeps secrets in its fields, and erases them when Juggle drops it: a driver, a Java object that has
 * run a copy of a call or whose session its consumer has closed, or exported state. What imports such state must copy
 * it.
 */
@ConsumerType
public interface Forgetful {
    /** Erases the secrets. A driver's region can no longer be used. */
    void forget();
}
