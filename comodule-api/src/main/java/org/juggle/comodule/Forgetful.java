package org.juggle.comodule;

import org.osgi.annotation.versioning.ConsumerType;

/** A driver that keeps secrets in its fields, and erases them when Juggle drops it. */
@ConsumerType
public interface Forgetful {
    /** Erases the secrets. The region can no longer be used. */
    void forget();
}
