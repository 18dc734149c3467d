package org.juggle.extender.check;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Vouching;
import org.juggle.comodule.values.Values;
import org.juggle.extender.check.KnownCallSearch.Obstacle;
import org.juggle.extender.core.DriverBinding;
import org.juggle.extender.core.StateCopy;
import org.juggle.extender.core.Turn;
import org.juggle.extender.proxy.ServiceType;

/**
 * Gathers the evidence for one session's calls in one region: after each, the core must get known answers right.
 * They are the driver's own, or a {@link KnownCall} of the same method, or the self-test. Used only in the session's
 * turn.
 */
public final class Voucher {
    /** Making arguments up is given up after so many calls of a method. */
    private static final int MOST_GUESSES = 3;

    private final ServiceType type;
    private final @Nullable KnownCall[] known;
    private final @Nullable Obstacle[] obstacles;
    private final int[] guesses;

    public Voucher(ServiceType type) {
        int methods = type.methods().size();
        this.type = type;
        this.known = new KnownCall[methods];
        this.obstacles = new Obstacle[methods];
        this.guesses = new int[methods];
    }

    /**
     * Sees to it that there will be evidence for a call of a driver that has none of its own, or declines it.
     *
     * @return whether that has taken other drivers, so that the session needs a new one
     */
    public boolean prepare(CoreChecker checker, Turn turn, CallCopy.Original call) throws Throwable {
        int method = call.method();
        // Only a repeatable service's calls may run twice where there is another way, or outside a socket.
        if (type.hasSelfTest() && !type.isRepeatable()) {
            return false;
        } else if (!type.isRepeatable() && !turn.core().canBeRewritten()) {
            throw noEvidence();
        }
        KnownCall now = known[method];
        boolean searches = now == null
                ? obstacles[method] == null || obstacles[method] == Obstacle.THIS_CALL
                : !now.isMadeUp() && now.isWorseThanOneOf(Values.bytesOfCopy(call.arguments()));
        if (searches) {
            search(checker, turn, call);
        }
        if (evidenceFor(method) == null && obstacles[method] != Obstacle.NEEDLESS && !type.hasSelfTest()) {
            throw noEvidence();
        }
        return searches;
    }

    private void search(CoreChecker checker, Turn turn, CallCopy.Original call) throws Throwable {
        int method = call.method();
        StateCopy state = call.state().copy();
        if (state == null) {
            throw new Declined("another thread has called a setter meanwhile");
        }
        KnownCall found = null;
        try {
            KnownCallSearch search = new KnownCallSearch(
                    checker, turn, new CallCopy.Original(call.user(), method, call.arguments(), state::copy));
            if (type.isRepeatable() && guesses[method] < MOST_GUESSES) {
                found = search.madeUp();
                // A search that a fault ends is no guess: a real call may try far less of the core.
                guesses[method] += found == null ? 1 : 0;
            }
            found = found != null ? found : search.real();
            obstacles[method] = found == null ? search.obstacle() : null;
        } finally {
            state.erase();
        }
        if (found != null) {
            drop(method);
            known[method] = found;
        }
    }

    private Declined noEvidence() {
        return new Declined("no known answer could vouch for it; give the driver a SelfTest"
                + (type.isRepeatable() || type.java() == null ? "" : ", or say repeatable=\"true\" in the descriptor"));
    }

    /** Returns only if the core has shown that it was sound at the end of the call that this driver has just made. */
    public void vouch(Turn turn, DriverBinding binding, int method) throws Throwable {
        KnownCall own = evidenceFor(method);
        if (binding.driver() instanceof Vouching driver) {
            driver.vouch();
        } else if (own != null) {
            DriverBinding left = repeat(own, turn, binding);
            // A few registers say little about a core whose work is in its streams.
            KnownCall thorough = own.transfers() ? null : anyThatTransfers();
            if (thorough != null) {
                repeat(thorough, turn, left);
            }
        } else if (type.hasSelfTest()) {
            ((SelfTest) turn.newDriver(null).driver()).selfTest();
        } else {
            obstacles[method] = null;
            throw noEvidence();
        }
    }

    /** A known call of the same method tries the same part of the core, but any is better than none. */
    private @Nullable KnownCall evidenceFor(int method) {
        return known[method] != null
                ? known[method]
                : Stream.of(known).filter(Objects::nonNull).findFirst().orElse(null);
    }

    private @Nullable KnownCall anyThatTransfers() {
        for (KnownCall call : known) {
            if (call != null && call.transfers()) {
                return call;
            }
        }
        return null;
    }

    /** Returns the session's driver, or null once that has been replaced. */
    private @Nullable DriverBinding repeat(KnownCall call, Turn turn, @Nullable DriverBinding own) throws Throwable {
        boolean borrows = own != null && call.copy().borrow(own);
        DriverBinding binding = borrows ? requireNonNull(own) : call.copy().newDriver(turn);
        if (call.copy().comesOutAs(call.outcome(), binding)) {
            return borrows ? own : null;
        }
        String label = call.copy().label();
        close();
        if (!borrows && !turn.core().forgets()) {
            // A search starts from the state as it is now, and finds a real fault too.
            throw new Declined("a later setter has left something in the core that its known call does not expect");
        }
        throw new HardwareFault("the core got a known answer of " + label + " wrong");
    }

    private void drop(int method) {
        KnownCall call = known[method];
        known[method] = null;
        if (call != null) {
            call.copy().close();
        }
    }

    /** Erases the known calls, which hold the session's data. */
    public synchronized void close() {
        for (int method = 0; method < known.length; method++) {
            drop(method);
        }
        Arrays.fill(guesses, 0);
    }
}
