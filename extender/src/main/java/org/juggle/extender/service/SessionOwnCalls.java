package org.juggle.extender.service;

import java.time.Duration;
import java.util.Optional;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.OwnCalls;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.stats.Totals;

/** Reads the service's placement anew at each question. */
record SessionOwnCalls(AcceleratedService service, ConsumerCalls consumer, int method) implements OwnCalls {
    private Optional<Routing> routing() {
        return service.openRouting().filter(open -> !consumer.isKeptInJava());
    }

    @Override
    public long smallestCall() {
        return routing().map(Routing::smallestCall).orElse(JuggleRequest.NO_CALLS);
    }

    @Override
    public boolean isSampleWanted(long bytes) {
        return routing()
                .filter(now -> bytes < now.smallestCall() && now.mayWant(method, bytes))
                .isPresent();
    }

    @Override
    public void count(long calls, long bytes, Duration time) {
        if (calls <= 0 || bytes < 0 || time.isNegative()) {
            throw new IllegalArgumentException(calls + " calls of " + bytes + " bytes cannot have taken " + time);
        }
        consumer.java().addOwnCalls(method, new Totals(calls, bytes, time.toNanos(), 0));
    }
}
