package org.juggle.extender.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Copier;

/** State that both classes export and import. Every use is under the proxy's monitor, one call at a time. */
public final class ExportedState implements SessionState {
    private final ServiceType type;
    private final @Nullable Object javaObject;
    /** Whether {@link #exported} is newer than the Java object's own state. */
    private boolean hardwareRanLast;

    private @Nullable Object exported;
    private long version;
    private long versionsIssued;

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
        Object java = requireNonNull(javaObject);
        if (hardwareRanLast) {
            requireNonNull(type.java()).importState(java, exported);
            hardwareRanLast = false;
            exported = null;
        }
        return java;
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
            type.driver()
                    .importState(binding.driver(), requireNonNull(type.java()).exportState(javaObject));
        }
        binding.setStateVersion(version);
    }

    @Override
    public Runnable capture(DriverBinding binding) throws Throwable {
        Object state = binding.exportState(type.driver());
        long next = ++versionsIssued;
        binding.setStateVersion(next);
        return () -> {
            exported = state;
            hardwareRanLast = true;
            version = next;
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
        return new Export(binding.exportState(type.driver()));
    }

    @Override
    public StateCopy copyOfJava() throws Throwable {
        return new Export(requireNonNull(type.java()).exportState(updateJava()));
    }

    /** The exported object stays: it may be the only state there is, and a stale reference still works. */
    @Override
    public void close() {}

    /** What cannot be copied is taken for a snapshot, as a repeatable service promises. */
    private final class Export implements StateCopy {
        private final @Nullable Object state;
        private @Nullable Object given;

        Export(@Nullable Object state) {
            this.state = Copier.copy(state);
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
            return new Export(state);
        }

        @Override
        public void erase() {
            Copier.erase(state);
            Copier.erase(given);
        }
    }
}
