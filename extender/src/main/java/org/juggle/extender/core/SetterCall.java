package org.juggle.extender.core;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Copier;

/**
 * One call of a replayed setter, with copies of its arguments.
 *
 * @param version of the session's state after it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record SetterCall(long version, int setter, @Nullable Object[] arguments) {
    SetterCall copy() {
        return new SetterCall(version, setter, Copier.forReplay(arguments));
    }

    void erase() {
        Copier.erase(arguments);
    }
}
