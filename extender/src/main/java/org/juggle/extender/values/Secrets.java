package org.juggle.extender.values;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.extender.support.Log;

/** Erases what a co-module's objects hold. */
public final class Secrets {
    private Secrets() {}

    /** For an object that Juggle drops. It does nothing unless that is {@link Forgetful}. */
    public static void forget(@Nullable Object dropped) {
        if (dropped instanceof Forgetful forgetful) {
            try {
                forgetful.forget();
            } catch (RuntimeException | LinkageError e) {
                Log.warn(forgetful.getClass().getName() + ".forget threw "
                        + e.getClass().getName());
            }
        }
    }
}
