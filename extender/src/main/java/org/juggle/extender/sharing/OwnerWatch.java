package org.juggle.extender.sharing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.juggle.controller.Side;
import org.juggle.controller.SizeClass;
import org.juggle.controller.sharing.BoardOwner;
import org.juggle.extender.remote.Packer;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.support.Threads;
import org.juggle.extender.tracking.CoModuleTracker;

/**
 * Keeps a guest's routes in step with the board's owner. It tells the owner of the calls that ran in Java here, so that
 * its controller can weigh them, and learns which it would take. While nothing is called, nothing is sent.
 */
public final class OwnerWatch implements AutoCloseable {
    private static final long PERIOD_MILLIS = 100;

    private final BoardOwner owner;
    private final CoModuleTracker modules;
    private final Packer packer = new Packer();
    private final ScheduledExecutorService timer = Threads.timer("juggle-guest");
    /** By service, what has been reported of each size class. */
    private final Map<AcceleratedService, Map<List<Object>, SizeClass>> reported = new HashMap<>();

    public OwnerWatch(BoardOwner owner, CoModuleTracker modules) {
        this.owner = owner;
        this.modules = modules;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it ends with the timer
    public void start() {
        timer.scheduleWithFixedDelay(this::report, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** So that a service's very first calls can reach hardware. */
    public void reportSoon() {
        timer.execute(this::report);
    }

    private void report() {
        List<AcceleratedService> services =
                modules.services().filter(service -> !service.isHardwareOnly()).toList();
        reported.keySet().retainAll(services);
        for (AcceleratedService service : services) {
            RemoteService known = service.remote();
            RemoteService remote =
                    known != null ? known : new RemoteService(service.name(), service.type(), owner, packer);
            long[] calls = newCallsOf(service);
            if (known == null || calls.length != 0 || remote.hasClosedSessions()) {
                remote.report(calls);
                service.useRemote(remote);
            }
        }
    }

    private long[] newCallsOf(AcceleratedService service) {
        Map<List<Object>, SizeClass> earlier = reported.computeIfAbsent(service, first -> new HashMap<>());
        LongStream.Builder calls = LongStream.builder();
        for (SizeClass now : service.calls().tally().sizeClasses()) {
            SizeClass before = now.side() == Side.JAVA ? earlier.put(List.of(now.method(), now.fromBytes()), now) : now;
            long count = now.count() - (before == null ? 0 : before.count());
            if (count > 0) {
                calls.add(service.calls().indexOf(now.method()))
                        .add(count)
                        .add(now.bytes() - (before == null ? 0 : before.bytes()))
                        .add((long) (count * now.recentNanos()));
            }
        }
        return calls.build().toArray();
    }

    @Override
    public void close() {
        timer.shutdown();
    }
}
