package org.juggle.extender.core;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Copier;
import org.juggle.extender.proxy.Glue;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.values.Secrets;

/** One driver's time with a core, on behalf of one session. Used only in that session's turn. */
public final class DriverBinding {
    /** The version of a driver that has none of its session's state. */
    static final long NO_STATE = -1;

    final @Nullable CoreUser user;

    private final DriverHandle handle;
    private final Map<Object, @Nullable Object[]> replayedArguments = new HashMap<>();

    private @Nullable Object driver;
    private long stateVersion = NO_STATE;

    /** Until its work has ended in good order, neither the driver nor the core can be relied on. */
    private volatile boolean isAtRest;

    private volatile boolean hasEnded;

    /** The turn in which the driver may use the region now. */
    private volatile @Nullable Turn turn;

    DriverBinding(RegionLease lease, @Nullable CoreUser user) {
        this.handle = new DriverHandle(
                lease,
                this::isInItsCall,
                () -> requireNonNull(turn).shouldLend(),
                () -> requireNonNull(turn).lend(this));
        this.user = user;
    }

    boolean serves(CoreUser candidate) {
        return candidate == user && !isDone();
    }

    boolean isDone() {
        return !isAtRest || hasEnded || user == null || user.isClosed();
    }

    private boolean isInItsCall() {
        Turn current = turn;
        return current != null && current.isRunningHere();
    }

    /** Lets the driver use the region from this thread, and makes the driver if there is none yet. */
    void resume(Implementation driverClass, Turn ownTurn) throws Throwable {
        isAtRest = false;
        turn = ownTurn;
        if (driver == null) {
            driver = driverClass.create(handle);
        }
    }

    void rest() {
        turn = null;
        isAtRest = true;
    }

    /** Asks the driver for its state, which it must know without the hardware. */
    public @Nullable Object exportState(Implementation driverClass) throws Throwable {
        Turn own = turn;
        turn = null;
        Object state = driverClass.exportState(driver());
        turn = own;
        return state;
    }

    /** Calls a method of the driver, and notes in the journal what that gets and overwrites. */
    public @Nullable Object invoke(Glue glue, int method, @Nullable Object[] arguments, Journal journal)
            throws Throwable {
        handle.noteIn(journal);
        try {
            Object result = glue.invoke(driver(), method, arguments);
            handle.confirm();
            return result;
        } finally {
            handle.noteIn(null);
        }
    }

    public Object driver() {
        return requireNonNull(driver);
    }

    /** The version of the session's state that the driver has. */
    long stateVersion() {
        return stateVersion;
    }

    void setStateVersion(long version) {
        stateVersion = version;
    }

    /** The driver may keep what a setter gave it, so that is erased only when it is replaced or dropped. */
    void eraseAtEnd(Object place, @Nullable Object[] arguments) {
        Copier.erase(replayedArguments.put(place, arguments));
    }

    void end() {
        hasEnded = true;
        turn = null;
        replayedArguments.values().forEach(Copier::erase);
        Secrets.forget(driver);
        driver = null;
    }
}
