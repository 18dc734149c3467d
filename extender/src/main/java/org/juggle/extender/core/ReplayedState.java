package org.juggle.extender.core;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Values;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.ServiceType;

/** The calls of a session's setters that still matter, in their order. A stateless service has none. */
public final class ReplayedState implements SessionState {
    private static final int MOST_CALLS = 4096;
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 32;

    /** The history is shortened whenever it has doubled and grown by this much, which bounds the cost per call. */
    private static final int SPARE_CALLS = 8;

    private static final long SPARE_BYTES = 64 << 10;
    private static final String TOO_LONG =
            "its setters have been called too often to replay them all; say keep=\"latest\""
                    + " in <replay> if a setter's last call is all that matters, or use <export> and <import>";

    /** A setter's call on the side that decides. */
    public interface Setting {
        @Nullable
        Object run() throws Throwable;
    }

    private final ServiceType type;

    /** The setters that were cut off, so that nobody knows what effect they had. */
    private final boolean[] inDoubt;

    /** Never changed once it is here. */
    private List<SetterCall> calls = List.of();

    private volatile long version;

    /** A driver from before this version has missed calls that are no longer here. */
    private volatile long shortenedAt;

    private long bytes;
    private int callsWhenShortened;
    private long bytesWhenShortened;
    private boolean isGivenUp;
    private boolean closed;

    public ReplayedState(ServiceType type) {
        this.type = type;
        this.inDoubt = new boolean[type.methods().size()];
    }

    /** Runs a setter, and keeps its arguments if it succeeds. The caller lets in one at a time. */
    public @Nullable Object set(int setter, @Nullable Object[] arguments, Setting setting) throws Throwable {
        // All that can fail comes first. The setter may also consume or overwrite what it is given.
        SetterCall call = new SetterCall(version + 1, setter, Copier.forReplay(arguments));
        List<SetterCall> next = new ArrayList<>(makeRoom());
        SetterCall unused = replacedBy(call, next);
        next.remove(unused);
        next.add(call);
        long growth =
                Values.bytesOfCopy(call.arguments()) - (unused == null ? 0 : Values.bytesOfCopy(unused.arguments()));
        boolean isOver = false;
        try {
            Object result = setting.run();
            synchronized (this) {
                calls = next;
                bytes += growth;
                inDoubt[setter] &= !keepsLatest(setter) && type.java() != null;
                version++;
                isOver = closed || isGivenUp;
            }
            return result;
        } catch (Throwable e) {
            unused = call;
            if (e instanceof VirtualMachineError || hasChangedState(call)) {
                synchronized (this) {
                    inDoubt[setter] = true;
                    version++;
                }
            }
            throw e;
        } finally {
            if (unused != null) {
                unused.erase();
            }
            if (isOver) {
                eraseCalls();
            }
        }
    }

    private boolean keepsLatest(int setter) {
        return type.methods().get(setter).role() == MethodPlan.Role.REPLACING_SETTER;
    }

    private @Nullable SetterCall replacedBy(SetterCall call, List<SetterCall> earlier) {
        for (int at = 0; keepsLatest(call.setter()) && at < earlier.size(); at++) {
            if (earlier.get(at).setter() == call.setter()) {
                return earlier.get(at);
            }
        }
        return null;
    }

    private boolean hasChangedState(SetterCall failed) {
        try {
            return type.java() != null
                    && !keepsLatest(failed.setter())
                    && new SetterHistory(type).changesState(calls(), failed);
        } catch (Throwable e) {
            return true;
        }
    }

    private synchronized List<SetterCall> calls() {
        return calls;
    }

    /** Returns the calls, once those that no longer matter have gone. */
    private List<SetterCall> makeRoom() {
        List<SetterCall> all = calls();
        boolean isFull = all.size() >= MOST_CALLS
                || (bytes > MOST_BYTES && all.size() > type.methods().size());
        if (type.java() == null) {
            if (isFull) {
                throw new Declined(TOO_LONG);
            }
            return all;
        }
        if (!isFull
                && all.size() < 2 * callsWhenShortened + SPARE_CALLS
                && bytes < 2 * bytesWhenShortened + SPARE_BYTES) {
            return all;
        }
        boolean canShorten = all.stream().anyMatch(call -> !keepsLatest(call.setter()));
        List<SetterCall> fewer = canShorten ? new SetterHistory(type).shortened(all) : all;
        List<SetterCall> dropped = new ArrayList<>(all);
        dropped.removeAll(new HashSet<>(fewer));
        long left = fewer.stream()
                .mapToLong(call -> Values.bytesOfCopy(call.arguments()))
                .sum();
        synchronized (this) {
            shortenedAt = dropped.isEmpty() ? shortenedAt : version;
            calls = fewer;
            callsWhenShortened = fewer.size();
            bytes = left;
            bytesWhenShortened = left;
            isGivenUp |= isFull && 2 * fewer.size() > all.size();
        }
        dropped.forEach(SetterCall::erase);
        return fewer;
    }

    /** Notes that this driver has run the setter that is under way, and so needs no replay of it. */
    public void setBy(DriverBinding binding) {
        binding.setStateVersion(version + 1);
    }

    @Override
    public boolean canPrime(DriverBinding binding) {
        long has = binding.stateVersion();
        return has == DriverBinding.NO_STATE || (has >= shortenedAt && has <= version);
    }

    @Override
    public void prime(DriverBinding binding) throws Throwable {
        if (binding.stateVersion() == version) {
            return;
        }
        // The driver gets copies of its own, and is called without the lock.
        Setters missed = copyFor(binding);
        missed.calls.forEach(
                call -> binding.eraseAtEnd(keepsLatest(call.setter()) ? call.setter() : call, call.arguments()));
        try {
            replay(binding.driver(), missed.calls);
        } catch (Declined e) {
            // It has had some of them, so it is of no further use.
            binding.setStateVersion(Long.MAX_VALUE);
            throw e;
        }
        binding.setStateVersion(missed.ofVersion);
    }

    private synchronized Setters copyFor(DriverBinding binding) {
        if (!canPrime(binding)) {
            throw new Declined("another thread has called a setter meanwhile");
        }
        return copyAfter(binding.stateVersion());
    }

    private void replay(Object instance, List<SetterCall> setters) throws Throwable {
        for (SetterCall call : setters) {
            type.glue().invoke(instance, call.setter(), call.arguments());
        }
    }

    @Override
    public Runnable capture(DriverBinding binding) {
        return () -> {};
    }

    @Override
    public synchronized @Nullable StateCopy copyOfDriver(DriverBinding binding) {
        return binding.stateVersion() == version ? copyOfJava() : null;
    }

    @Override
    public StateCopy copyOfJava() {
        return copyAfter(DriverBinding.NO_STATE);
    }

    /** For another process: the version, and then each setter's index and arguments. The caller erases it. */
    public Object[] toPlain() {
        Setters all = copyAfter(DriverBinding.NO_STATE);
        return Stream.concat(
                        Stream.of(all.ofVersion),
                        all.calls.stream().flatMap(call -> Stream.of(call.setter(), call.arguments())))
                .toArray();
    }

    private synchronized Setters copyAfter(long known) {
        if (isGivenUp) {
            throw new Declined(TOO_LONG);
        }
        for (boolean doubtful : inDoubt) {
            if (doubtful) {
                throw new Declined("a setter was cut off halfway, so only the Java object has the session's state");
            }
        }
        return new Setters(
                calls.stream()
                        .filter(call -> call.version() > known)
                        .map(SetterCall::copy)
                        .toList(),
                version);
    }

    @Override
    public synchronized void close() {
        closed = true;
        eraseCalls();
    }

    private synchronized void eraseCalls() {
        calls.forEach(SetterCall::erase);
        calls = List.of();
        bytes = 0;
    }

    /** The setters' calls of one version. */
    private final class Setters implements StateCopy {
        private final List<SetterCall> calls;
        private final long ofVersion;
        private List<SetterCall> given = List.of();

        Setters(List<SetterCall> calls, long ofVersion) {
            this.calls = calls;
            this.ofVersion = ofVersion;
        }

        @Override
        public void giveTo(Implementation side, Object instance) throws Throwable {
            List<SetterCall> earlier = given;
            given = calls.stream().map(SetterCall::copy).toList();
            try {
                replay(instance, given);
            } finally {
                earlier.forEach(SetterCall::erase);
            }
        }

        @Override
        public boolean giveForNow(DriverBinding binding) {
            return binding.stateVersion() == ofVersion;
        }

        @Override
        public StateCopy copy() {
            return new Setters(calls.stream().map(SetterCall::copy).toList(), ofVersion);
        }

        @Override
        public void erase() {
            calls.forEach(SetterCall::erase);
            given.forEach(SetterCall::erase);
        }
    }
}
