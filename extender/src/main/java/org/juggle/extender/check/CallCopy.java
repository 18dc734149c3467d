package org.juggle.extender.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.comodule.Vouching;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Values;
import org.juggle.extender.core.CoreUser;
import org.juggle.extender.core.DriverBinding;
import org.juggle.extender.core.Journal;
import org.juggle.extender.core.StateCopy;
import org.juggle.extender.core.Turn;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.stats.Totals;
import org.juggle.extender.support.BoardStopwatch;
import org.juggle.extender.support.CallClock;
import org.juggle.extender.values.Agreement;
import org.juggle.extender.values.MadeUpArguments;
import org.juggle.extender.values.Secrets;

/**
 * A call as it was about to run, apart from its caller and its session. It can be run on either side, any number of
 * times. For one thread at a time. Closing erases all that it has copied.
 */
public final class CallCopy implements AutoCloseable {
    /** Gives the state that a call starts from, or null if that cannot be had. */
    public interface StateSource {
        @Nullable
        StateCopy copy() throws Throwable;
    }

    /** A call that a session is about to make. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Original(
            CoreUser user, int method, @Nullable Object[] arguments, StateSource state) {}

    private final ServiceType type;
    private final CoreUser user;
    private final int method;
    private final @Nullable Object[] arguments;
    private final StateCopy state;
    private final Runnable freeMemory;
    private final List<Object> toErase = new ArrayList<>();

    private CallCopy(ServiceType type, Original call, StateCopy state, Runnable freeMemory) {
        this.type = type;
        this.user = call.user;
        this.method = call.method;
        this.arguments = Copier.forCall(call.arguments);
        this.state = state;
        this.freeMemory = freeMemory;
    }

    /** Returns null if the arguments or the state cannot be copied, or there is no room. */
    static @Nullable CallCopy of(ServiceType type, Original call, CheckBudget.Room room) throws Throwable {
        long bytes = Values.bytesOfCopy(call.arguments);
        if (!Values.isCopyable(call.arguments) || !room.reserve(bytes)) {
            return null;
        }
        CallCopy copy = null;
        try {
            StateCopy before = call.state.copy();
            copy = before == null ? null : new CallCopy(type, call, before, () -> room.free(bytes));
            return copy;
        } finally {
            if (copy == null) {
                room.free(bytes);
            }
        }
    }

    int method() {
        return method;
    }

    String label() {
        return type.methods().get(method).label();
    }

    /** Runs it on a Java object of its own. Absent if that throws an exception. */
    Optional<Outcome> runInJava() throws Throwable {
        Implementation side = requireNonNull(type.java());
        Object java = side.create(null);
        try {
            state.giveTo(side, java);
            @Nullable Object[] own = freshArguments();
            return Optional.of(outcomeOf(side, java, own, type.glue().invoke(java, method, own), true));
        } catch (Exception e) {
            return Optional.empty();
        } finally {
            Secrets.forget(java);
        }
    }

    /** A new driver, in the call's state. */
    DriverBinding newDriver(Turn turn) throws Throwable {
        DriverBinding binding = turn.newDriver(user.deputy());
        state.giveTo(type.driver(), binding.driver());
        return binding;
    }

    /** Puts the session's own driver into the call's state, if the session can get it back. Returns whether. */
    boolean borrow(DriverBinding own) throws Throwable {
        return !type.methods().get(method).role().isSetter() && state.giveForNow(own);
    }

    /** Runs it on a new driver. */
    Outcome runInHardware(Turn turn) throws Throwable {
        return runOn(newDriver(turn), new Journal(Journal.Data.EVIDENCE));
    }

    /** Runs it on a driver that is in the call's state already. */
    public Outcome runOn(DriverBinding binding, Journal journal) throws Throwable {
        @Nullable Object[] own = freshArguments();
        Object result = binding.invoke(type.glue(), method, own, journal);
        return outcomeOf(type.driver(), binding.driver(), own, result, true);
    }

    /** The same, for a run that is only compared, and of which nothing is kept. */
    boolean comesOutAs(Outcome expected, DriverBinding binding) throws Throwable {
        @Nullable Object[] own = Copier.forCall(arguments);
        Object after = null;
        try {
            Object result = binding.invoke(type.glue(), method, own, new Journal(Journal.Data.EVIDENCE));
            after = type.exportsState() ? binding.exportState(type.driver()) : null;
            @Nullable Object[] parts = {own, result == binding.driver() ? null : result, after};
            // A result may be a view of anything, and comparing takes only what Copier makes.
            parts = Values.isImmutable(parts[1]) ? parts : Copier.forCall(parts);
            return accepts(expected, new Outcome(requireNonNull(parts[0]), parts[1], parts[2], true));
        } finally {
            Secrets.forget(after);
            Copier.erase(own);
        }
    }

    /** Runs it on a driver so many times, and tells what each call took. */
    void time(Turn turn, Board board, long size, int runs, Consumer<Totals> times) throws Throwable {
        DriverBinding binding = newDriver(turn);
        boolean isLong = true;
        for (int run = 0; run < runs; run++) {
            @Nullable Object[] own = Copier.forCall(arguments);
            try {
                if (type.exportsState()) {
                    state.giveTo(type.driver(), binding.driver());
                }
                Journal journal = new Journal(Journal.Data.COPIES);
                BoardStopwatch stopwatch = BoardStopwatch.start(board, isLong);
                binding.invoke(type.glue(), method, own, journal);
                Totals cost = withVouching(binding, journal, stopwatch, size);
                isLong = cost.nanos() >= CallClock.LONG_CALL_NANOS;
                times.accept(cost);
            } finally {
                Copier.erase(own);
            }
        }
    }

    /** A known call is much like the call itself, but no longer than made-up arguments are. */
    private Totals withVouching(DriverBinding binding, Journal journal, BoardStopwatch stopwatch, long size) {
        double factor = 1;
        if (journal.isAnswered() && binding.driver() instanceof Vouching driver) {
            driver.vouch();
        } else if (journal.isAnswered()) {
            factor += Math.min(1, (double) MadeUpArguments.BYTES / Math.max(1, size));
        }
        return new Totals(1, size, (long) (stopwatch.nanos() * factor), (long) (stopwatch.cycles() * factor));
    }

    private @Nullable Object[] freshArguments() {
        @Nullable Object[] own = Copier.forCall(arguments);
        toErase.add(own);
        return own;
    }

    /** Takes note of how the caller's own call came out. */
    public Outcome outcomeOf(Implementation side, Object instance, @Nullable Object[] after, @Nullable Object result)
            throws Throwable {
        return outcomeOf(side, instance, after, result, false);
    }

    private Outcome outcomeOf(
            Implementation side, Object instance, @Nullable Object[] after, @Nullable Object result, boolean isPrivate)
            throws Throwable {
        Object value = result == instance ? null : result;
        Object exported = type.exportsState() ? side.exportState(instance) : null;
        @Nullable Object[] copies = Copier.forCall(new Object[] {after, value, exported});
        // What cannot be copied is not compared either.
        Secrets.forget(exported);
        toErase.add(copies);
        if (isPrivate) {
            toErase.remove(after);
            Copier.erase(after);
        }
        return new Outcome(requireNonNull(copies[0]), copies[1], copies[2], Values.isCopyable(value));
    }

    /** Compares two runs on private copies. */
    boolean accepts(Outcome expected, Outcome inHardware) {
        return inHardware.agreesWith(expected)
                || (type.isRepeatable() && new Leeway(type, method, arguments).covers(expected, inHardware));
    }

    /** Compares Java's run with the core's, of which one was on private copies and the other the caller's own. */
    Agreement agreement(Outcome inJava, Outcome inHardware, boolean javaRanPrivately) {
        Outcome privately = javaRanPrivately ? inJava : inHardware;
        Outcome callers = javaRanPrivately ? inHardware : inJava;
        Agreement ofArguments = Agreement.ofArguments(arguments, privately.arguments(), callers.arguments());
        Agreement exactly = privately.withResults(ofArguments, callers);
        if (exactly != Agreement.DIFFERENT) {
            return exactly;
        }
        Leeway leeway = new Leeway(type, method, arguments);
        if (leeway.covers(inJava, inHardware)) {
            return Agreement.SAME;
        }
        // Another thread's writes may be all that the author's rule objects to.
        return !leeway.isNone() && ofArguments == Agreement.UNCLEAR ? Agreement.UNCLEAR : Agreement.DIFFERENT;
    }

    @Override
    public void close() {
        try {
            state.erase();
            Copier.erase(arguments);
            toErase.forEach(Copier::erase);
        } finally {
            freeMemory.run();
        }
    }
}
