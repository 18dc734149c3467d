package org.juggle.extender.core;

import org.jspecify.annotations.Nullable;

/**
 * Keeps a session's state in the JVM between calls, and gets it to whichever side runs the next one.
 * Nothing here happens during a juggle: state moves when a call needs it.
 */
public sealed interface SessionState permits ReplayedState, ExportedState {
    /** Whether {@link #prime} can bring this driver up to date. A new one it always can. */
    boolean canPrime(DriverBinding binding);

    /** Brings a driver up to date before a call. */
    void prime(DriverBinding binding) throws Throwable;

    /** Reads a driver's state after a call. It becomes the session's when the result of this is run. */
    Runnable capture(DriverBinding binding) throws Throwable;

    /** The state that a primed driver has, or null if the session's has changed since. */
    @Nullable
    StateCopy copyOfDriver(DriverBinding binding) throws Throwable;

    /** The state that a call in Java would start from. */
    StateCopy copyOfJava() throws Throwable;

    /** Erases Juggle's copies, once no call will go to hardware again. */
    void close();
}
