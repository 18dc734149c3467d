package org.juggle.extender.check;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.values.Values;
import org.juggle.extender.core.Journal;
import org.juggle.extender.core.Turn;
import org.juggle.extender.values.MadeUpArguments;

/** Makes a known call out of one that a session is about to make. It runs in that call's turn. */
final class KnownCallSearch {
    /** Why there is no known call. */
    enum Obstacle {
        /** The call gets nothing from the core, and so needs no evidence. */
        NEEDLESS,
        /** Another call of the method may do. */
        THIS_CALL,
        /** No call of the method will do. */
        THIS_METHOD
    }

    private final CoreChecker checker;
    private final Turn turn;
    private final CallCopy.Original call;
    private Obstacle obstacle = Obstacle.THIS_CALL;

    /** {@code call} must give its state without the core. */
    KnownCallSearch(CoreChecker checker, Turn turn, CallCopy.Original call) {
        this.checker = checker;
        this.turn = turn;
        this.call = call;
    }

    Obstacle obstacle() {
        return obstacle;
    }

    /** Random data tries much of the core at a bounded cost. Only Java can say whether it makes a proper call. */
    @Nullable
    KnownCall madeUp() throws Throwable {
        for (@Nullable
        Object[] arguments : MadeUpArguments.like(
                call.arguments(), checker.type.methods().get(call.method()).sizeArguments())) {
            try {
                KnownCall found = from(arguments, true);
                if (found != null) {
                    return found;
                }
            } catch (HardwareFault e) {
                throw e;
            } catch (Exception driverRefuses) {
                // The next guess, then.
            }
        }
        return null;
    }

    @Nullable
    KnownCall real() throws Throwable {
        obstacle = Obstacle.THIS_CALL;
        return from(call.arguments(), false);
    }

    private @Nullable KnownCall from(@Nullable Object[] arguments, boolean isMadeUp) throws Throwable {
        CallCopy copy = CallCopy.of(
                checker.type,
                new CallCopy.Original(call.user(), call.method(), arguments, call.state()),
                checker.budget.known);
        if (copy == null) {
            return null;
        }
        KnownCall found = null;
        try {
            found = tryOut(copy, Values.bytesOfCopy(arguments), isMadeUp);
            return found;
        } finally {
            if (found == null) {
                copy.close();
            }
        }
    }

    private @Nullable KnownCall tryOut(CallCopy copy, long bytes, boolean isMadeUp) throws Throwable {
        Optional<Outcome> inJava = checker.type.isRepeatable() ? copy.runInJava() : Optional.empty();
        if (checker.type.isRepeatable() && inJava.isEmpty()) {
            throw new Declined("the Java class throws an exception for it");
        }
        Journal journal = new Journal(Journal.Data.EVIDENCE);
        Outcome first = copy.runOn(copy.newDriver(turn), journal);
        if (!journal.isAnswered() && checker.type.driver().takesRegion()) {
            obstacle = Obstacle.NEEDLESS;
            return null;
        } else if (!first.isWhole()) {
            obstacle = Obstacle.THIS_METHOD;
            return null;
        } else if (isMadeUp && !journal.hasTransferred() && bytes > Values.bytesOfCopy(call.arguments())) {
            // So much data through the registers would cost each small call dearly.
            return null;
        }
        Outcome right = inJava.isPresent() ? byJava(copy, first, inJava.get(), isMadeUp) : byReload(copy, first);
        return right == null ? null : new KnownCall(copy, right, bytes, isMadeUp, journal.hasTransferred());
    }

    private @Nullable Outcome byJava(CallCopy copy, Outcome first, Outcome inJava, boolean isMadeUp) throws Throwable {
        if (copy.accepts(inJava, first)) {
            return inJava;
        }
        boolean isLasting = CoreChecker.isWrongAgain(turn, copy, Optional.of(inJava));
        if (isLasting && isMadeUp) {
            // The two sides need not agree on data that no consumer sends.
            return null;
        }
        throw new HardwareFault(checker.judge(copy, isLasting));
    }

    /** Where Java may not be asked, an answer counts as right if the core gives it again once it is rewritten. */
    private @Nullable Outcome byReload(CallCopy copy, Outcome first) throws Throwable {
        turn.rewrite();
        Outcome second = copy.runInHardware(turn);
        if (second.agreesWith(first)) {
            return second;
        } else if (copy.runInHardware(turn).agreesWith(second)) {
            throw new HardwareFault("a call of " + copy.label() + " came out differently after a reload");
        }
        obstacle = Obstacle.THIS_METHOD;
        return null;
    }
}
