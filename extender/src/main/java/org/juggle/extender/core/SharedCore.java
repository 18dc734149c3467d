package org.juggle.extender.core;

import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.support.Ticket;
import org.juggle.extender.support.TicketQueue;

/** Lends a core to one call at a time, first come first served, and clears it when it changes hands. */
public final class SharedCore {
    /** After this long a call that has Java to go to stops waiting. It also ends a deadlock of nested calls. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final Duration HARDWARE_ONLY_PATIENCE = Duration.ofSeconds(60);

    /** What it costs to hand the core to a user, the cheapest first. */
    public enum Handover {
        /** It has the user's state. */
        NONE,
        /** It has nobody's. */
        FRESH,
        /** Another user's state has to go. */
        RESET,
        /** Only rewriting it clears what another has left. */
        REWRITE
    }

    /** What is done in a turn. */
    public interface Work<T> {
        T run(Turn turn) throws Throwable;
    }

    final ServiceType type;
    final RegionLease lease;
    final LoadedCore loaded;

    private final TicketQueue turns = new TicketQueue();
    private final LongSupplier clock;
    private final LongConsumer waited;

    /** Whose state is in the core. Changed only in one's turn. */
    private volatile @Nullable DriverBinding holder;

    /** Whether the core has been used since its last reset. Changed only in one's turn. */
    private volatile boolean used;

    /** {@code waited} hears how long each turn had to wait, by the clock. */
    public SharedCore(ServiceType type, RegionLease lease, LoadedCore loaded, LongSupplier clock, LongConsumer waited) {
        this.clock = clock;
        this.waited = waited;
        this.type = type;
        this.lease = lease;
        this.loaded = loaded;
    }

    public boolean isInUseByThisThread() {
        return turns.isHeldByThisThread();
    }

    public boolean isBusy() {
        return !turns.isEmpty();
    }

    /** Only a hint, outside one's turn. */
    public Handover handoverTo(CoreUser user) {
        DriverBinding last = holder;
        if (last != null && last.user == user) {
            return Handover.NONE;
        }
        if (loaded.holdsDataOfOtherThan(user)) {
            return Handover.REWRITE;
        }
        return last == null ? Handover.FRESH : Handover.RESET;
    }

    /** For Juggle's own use of the core. A consumer's call takes its {@link Turn} itself. */
    public <T> T inTurn(Work<T> work) throws Throwable {
        Turn turn = new Turn(this);
        try {
            turn.begin();
            return work.run(turn);
        } finally {
            turn.ticket.ended = true;
            turn.end();
        }
    }

    @Nullable
    DriverBinding holder() {
        return holder;
    }

    boolean hasOthersThan(Ticket turn) {
        return turns.hasOthersThan(turn);
    }

    void awaitTurn(Ticket turn) {
        boolean queues = isBusy();
        long start = queues ? clock.getAsLong() : 0;
        boolean hasTurn = turns.awaitTurn(turn, type.java() != null ? PATIENCE : HARDWARE_ONLY_PATIENCE);
        if (queues) {
            waited.accept(Math.max(0, clock.getAsLong() - start));
        }
        if (!hasTurn) {
            throw new Declined("the core stayed busy");
        }
    }

    void leave(Ticket turn) {
        turns.remove(turn);
    }

    /** Goes to the end of the queue. */
    void lend(Ticket turn) {
        // With no holder, a second call of the lender's session gets a driver that is not in mid-call.
        holder = null;
        leave(turn);
        awaitTurn(turn);
    }

    void handTo(DriverBinding next) {
        if (next.user != null) {
            // First, so that a session which cannot have the core does not cost its owner the driver.
            loaded.checkOpenTo(next.user);
        }
        clear();
        used = true;
        if (next.user != null) {
            loaded.passTo(next.user);
        }
        holder = next;
    }

    void rewrite() {
        dropHolder();
        used = true;
        loaded.rewrite();
        used = false;
    }

    private void dropHolder() {
        DriverBinding previous = holder;
        if (previous != null) {
            previous.end();
            holder = null;
        }
    }

    private void clear() {
        dropHolder();
        if (used) {
            loaded.reset();
            used = false;
        }
    }

    /**
     * Clears the core if its holder is done with it. It never waits: whoever has the turn comes here
     * after giving it up.
     */
    public void tidy() {
        while (holdsLeftovers() && turns.isEmpty()) {
            Ticket turn = new Ticket();
            try {
                turns.add(turn);
                if (turns.isFirst(turn) && holdsLeftovers()) {
                    used &= !lease.isRevoked();
                    clear();
                }
            } catch (HardwareFault e) {
                // The core still counts as used, so the next call tries again and reports the fault.
                return;
            } finally {
                turn.ended = true;
                turns.remove(turn);
            }
        }
    }

    private boolean holdsLeftovers() {
        DriverBinding binding = holder;
        return binding == null ? used : binding.isDone() || lease.isRevoked();
    }
}
