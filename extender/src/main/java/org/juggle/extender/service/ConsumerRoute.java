package org.juggle.extender.service;

import java.time.Duration;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Route;
import org.juggle.extender.placement.OperationBudget;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.stats.Totals;

/**
 * The one place that says which side a consumer's call is for: proxies ask it, and consumers with code of their own.
 */
final class ConsumerRoute implements Route {
    /** Beside an operation of this size, a session costs nothing to speak of. */
    private static final int LARGE_BYTES = 64 << 10;

    private final AcceleratedService service;
    private final ConsumerCalls consumer;
    private final int method;
    private final OperationBudget budget = new OperationBudget();

    ConsumerRoute(AcceleratedService service, ConsumerCalls consumer, int method) {
        this.service = service;
        this.consumer = consumer;
        this.method = method;
    }

    /** Whether the call may have to go to hardware, here or in another process, or to be sampled. */
    static boolean wants(AcceleratedService service, ConsumerCalls consumer, int method, long size) {
        Routing routing = service.regions().openRouting();
        RemoteService remote = service.remote();
        boolean isWanted = routing != null ? routing.mayWant(method, size) : remote != null && remote.wants(size);
        return isWanted && !consumer.isKeptInJava();
    }

    @Override
    public boolean hasRegion() {
        return service.hasHardware() && !consumer.isKeptInJava();
    }

    @Override
    public long smallestCall() {
        Routing routing = service.regions().openRouting();
        RemoteService remote = service.remote();
        if (consumer.isKeptInJava()) {
            return JuggleRequest.NO_CALLS;
        } else if (routing != null) {
            return routing.smallestCall();
        }
        return remote != null ? remote.smallestCall() : JuggleRequest.NO_CALLS;
    }

    @Override
    public boolean isSampleWanted(long bytes) {
        return bytes < smallestCall() && wants(service, consumer, method, bytes);
    }

    @Override
    public boolean takesOperation(long bytes) {
        return bytes >= LARGE_BYTES || wants(service, consumer, method, bytes) || budget.take();
    }

    @Override
    public void count(long bytes) {
        consumer.java().countOwnCall(method, Math.max(0, bytes));
    }

    @Override
    public void count(long calls, long bytes, Duration time) {
        if (calls <= 0 || bytes < 0 || time.isNegative()) {
            throw new IllegalArgumentException(calls + " calls of " + bytes + " bytes cannot have taken " + time);
        }
        consumer.java().addOwnCalls(method, new Totals(calls, bytes, time.toNanos(), 0));
    }
}
