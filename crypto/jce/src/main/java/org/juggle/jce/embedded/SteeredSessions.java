package org.juggle.jce.embedded;

import org.jspecify.annotations.Nullable;
import org.juggle.framework.steering.RunOn;
import org.juggle.framework.steering.Steering;
import org.juggle.jce.sessions.SessionSource;
import org.juggle.services.crypto.DigestService;

/** Sessions whose calls run where {@code --on} says. */
record SteeredSessions(SessionSource sessions, Steering steering, RunOn on) implements SessionSource {
    /** The steering moves a service when it is called, so it must see every call. */
    private record EveryCall(Placing placing) implements Placing {
        @Override
        public boolean hasRegion() {
            return true;
        }

        @Override
        public long smallestCall() {
            return 0;
        }

        @Override
        public boolean takes(long size) {
            return true;
        }

        @Override
        public void countInJdk(long size) {
            placing.countInJdk(size);
        }
    }

    @Override
    public @Nullable Placing placing(String service) {
        Placing placing = sessions.placing(service);
        return placing != null && (on == RunOn.FPGA || on == RunOn.FLIP) ? new EveryCall(placing) : placing;
    }

    @Override
    public <T> @Nullable Opened<T> open(String service, Class<T> type) {
        Opened<T> opened = sessions.open(service, type);
        if (opened == null) {
            return null;
        }
        if (on == RunOn.FLIP && opened.service() instanceof DigestService digest) {
            digest.keepMovable();
        }
        return new Opened<>(steering.steer(service, type, opened.service()), opened.close());
    }
}
