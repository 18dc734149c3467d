package org.juggle.extender.core;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.values.Copier;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Secrets;

/** State that both classes export and import. Every use is under the proxy's monitor, one call at a time. */
public final class ExportedState implements SessionState {
    private final ServiceType type;
    private final @Nullable Object javaObject;

    /** Whether {@link #exported} is newer than the Java object's own state. */
    private boolean hardwareRanLast;

    private @Nullable Object exported;

    /** What the driver exported after a call that has not been vouched for. */
    private @Nullable Object unconfirmed;

    private long version;
    private long versionsIssued;
    private boolean isForgotten;

    public ExportedState(ServiceType type, @Nullable Object javaObject) {
        this.type = type;
        this.javaObject = javaObject;
    }

    /** Before a call that runs in Java alone. */
    public void bringToJava() throws Throwable {
        updateJava();
        version = ++versionsIssued;
    }

    private Object updateJava() throws Throwable {
        if (isForgotten) {
            throw new IllegalStateException("the session has been closed, and its state erased");
        }
        Object java = requireNonNull(javaObject);
        if (hardwareRanLast) {
            requireNonNull(type.java()).importState(java, exported);
            hardwareRanLast = false;
            replaceExported(null);
        }
        return java;
    }

    private void replaceExported(@Nullable Object next) {
        Object old = exported;
        exported = next;
        if (old != next) {
            Secrets.forget(old);
        }
    }

    @Override
    public boolean canPrime(DriverBinding binding) {
        return true;
    }

    @Override
    public void prime(DriverBinding binding) throws Throwable {
        if (binding.stateVersion() == version) {
            return;
        }
        if (hardwareRanLast) {
            type.driver().importState(binding.driver(), exported);
        } else if (javaObject != null) {
            Object state = requireNonNull(type.java()).exportState(javaObject);
            try {
                type.driver().importState(binding.driver(), state);
            } finally {
                Secrets.forget(state);
            }
        }
        binding.setStateVersion(version);
    }

    @Override
    public Runnable capture(DriverBinding binding) throws Throwable {
        Secrets.forget(unconfirmed);
        Object state = binding.exportState(type.driver());
        unconfirmed = state;
        long next = ++versionsIssued;
        binding.setStateVersion(next);
        return () -> {
            unconfirmed = null;
            hardwareRanLast = true;
            version = next;
            replaceExported(state);
        };
    }

    /**
     * After a call that the driver has run and that Java is about to run too. Returns what to run once Java has: the
     * driver then goes on from its own state, but the session's is Java's.
     */
    public Runnable letJavaCatchUp(DriverBinding binding) throws Throwable {
        long next = ++versionsIssued;
        binding.setStateVersion(next);
        updateJava();
        return () -> version = next;
    }

    @Override
    public StateCopy copyOfDriver(DriverBinding binding) throws Throwable {
        return snapshotOf(binding.exportState(type.driver()));
    }

    @Override
    public StateCopy copyOfJava() throws Throwable {
        return snapshotOf(requireNonNull(type.java()).exportState(updateJava()));
    }

    /** What cannot be copied is taken for a snapshot, as a repeatable service promises. */
    private Export snapshotOf(@Nullable Object state) {
        Object copy = Copier.copy(state);
        if (copy != state) {
            Secrets.forget(state);
        }
        return new Export(copy, new AtomicInteger(1));
    }

    /** The exported object stays: it may be the only state there is, and a stale reference still works. */
    @Override
    public void close() {}

    /** For a closed session whose consumer is done with it. Later calls are refused if anything could be erased. */
    public void forget() {
        isForgotten |= javaObject instanceof Forgetful || exported instanceof Forgetful;
        Secrets.forget(unconfirmed);
        Secrets.forget(exported);
        Secrets.forget(javaObject);
    }

    private final class Export implements StateCopy {
        private final @Nullable Object state;

        /** The copies that share the state. */
        private final AtomicInteger users;

        private @Nullable Object given;

        Export(@Nullable Object state, AtomicInteger users) {
            this.state = state;
            this.users = users;
        }

        @Override
        public void giveTo(Implementation side, Object instance) throws Throwable {
            Object earlier = given;
            given = Copier.copy(state);
            try {
                side.importState(instance, given);
            } finally {
                Copier.erase(earlier);
            }
        }

        @Override
        public boolean giveForNow(DriverBinding binding) throws Throwable {
            // Otherwise what the driver has just exported may be a part of it, which the import would overwrite.
            if (type.isRepeatable()) {
                binding.setStateVersion(DriverBinding.NO_STATE);
                giveTo(type.driver(), binding.driver());
            }
            return type.isRepeatable();
        }

        @Override
        public StateCopy copy() {
            users.incrementAndGet();
            return new Export(state, users);
        }

        @Override
        public void erase() {
            Copier.erase(given);
            if (users.decrementAndGet() == 0) {
                Copier.erase(state);
                Secrets.forget(state);
            }
        }
    }
}
