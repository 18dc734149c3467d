package org.juggle.extender.core;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.extender.support.Ticket;

/**
 * One thread's time with a shared core. Make it before a {@code try}, and in the {@code finally} first end its {@link
 * #ticket} and then call {@link #end}: an error could cut a call off, and keep the turn for ever.
 */
public final class Turn {
    public final Ticket ticket = new Ticket();

    private final SharedCore core;
    private @Nullable DriverBinding binding;

    /** Whether the core is with others, in the middle of this turn's stream. */
    private boolean isLent;

    public Turn(SharedCore core) {
        this.core = core;
    }

    /** Waits for those who came first. */
    public void begin() {
        if (core.isInUseByThisThread()) {
            throw new Declined("the core is busy with the call that made this one");
        }
        core.awaitTurn(ticket);
    }

    public LoadedCore core() {
        return core.loaded;
    }

    /** The driver that the user's last call left, if nobody has had the core since. Otherwise a new one. */
    public DriverBinding driverFor(CoreUser user) throws Throwable {
        DriverBinding last = core.holder();
        return last != null && last.serves(user) ? resume(last) : newDriver(user);
    }

    /** A new driver, on a core fresh from reset. Without a user it gets nobody's data, and is dropped afterwards. */
    public DriverBinding newDriver(@Nullable CoreUser user) throws Throwable {
        DriverBinding next = new DriverBinding(core.lease, user);
        core.handTo(next);
        return resume(next);
    }

    private DriverBinding resume(DriverBinding next) throws Throwable {
        binding = next;
        next.resume(core.type.driver(), this);
        return next;
    }

    /** Writes the region again, and drops the driver. */
    public void rewrite() {
        core.rewrite();
    }

    /** The user's driver has ended its work in good order, and can serve again unless another has replaced it. */
    public void keepDriver(CoreUser user) {
        if (binding != null && binding.user == user && !isLent) {
            binding.rest();
        }
    }

    /** A core that does not forget would have to be rewritten twice for each loan. */
    boolean shouldLend() {
        return core.loaded.forgets() && core.hasOthersThan(ticket);
    }

    /** Lets those who wait go first. The core then comes back reset. */
    void lend(DriverBinding lender) {
        long rewrites = core.loaded.rewrites();
        isLent = true;
        core.lend(ticket);
        if (core.loaded.rewrites() != rewrites) {
            throw new Declined("the core was rewritten in mid-call, so nothing can vouch for the call's first part");
        }
        core.handTo(lender);
        isLent = false;
    }

    /** Whether this thread may use the core now. */
    boolean isRunningHere() {
        return ticket.isOfThisThread() && !ticket.ended && !isLent;
    }

    public void end() {
        core.leave(ticket);
        if (binding != null && isLent) {
            binding.end();
        }
        core.tidy();
    }
}
