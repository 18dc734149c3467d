package org.juggle.extender.sharing;

import static java.util.Objects.requireNonNull;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Copier;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Route;
import org.juggle.controller.sharing.Guests;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.Router;
import org.juggle.extender.remote.Packer;
import org.juggle.extender.remote.PlainState;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.remote.Unpacker;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.ServiceSession;
import org.juggle.extender.tracking.CoModuleTracker;
import org.osgi.framework.Bundle;

/**
 * Answers one process. Each call comes with its session's state and takes it back, so the sessions here hold only
 * copies, and may be closed at any time. A call that would not run in hardware is left to the guest.
 */
final class GuestProcess implements Guests.Guest {
    private static final int MOST_SESSIONS = 16;
    private static final int FIGURES_OF_A_REPORT = 4;
    /** Far more than a report can hold, and far less than would overflow the statistics. */
    private static final long LARGEST_FIGURE = 1L << 42;

    /** For replayed state, {@code version} is the guest's. */
    private record Open(AcceleratedService service, ServiceSession session, long version) {}

    private final CoModuleTracker modules;
    private final Bundle consumer;
    private final int largestRequest;
    private final Packer packer = new Packer();
    private final Map<AcceleratedService, String> fingerprints = new WeakHashMap<>();
    /** By the guest's numbers, the least recently used first. */
    private final Map<Long, Open> sessions = new LinkedHashMap<>(MOST_SESSIONS, 1, true);

    GuestProcess(CoModuleTracker modules, Bundle consumer, int largestRequest) {
        this.modules = modules;
        this.consumer = consumer;
        this.largestRequest = largestRequest;
    }

    @Override
    public ByteBuffer answer(ByteBuffer request) throws ProtocolException {
        Unpacker values = new Unpacker(request);
        String kind = values.next(String.class);
        String name = values.next(String.class);
        String fingerprint = values.next(String.class);
        AcceleratedService service = modules.services()
                .filter(each -> each.name().equals(name) && !each.isHardwareOnly())
                .filter(each -> fingerprints
                        .computeIfAbsent(each, own -> PlainState.fingerprintOf(own.type()))
                        .equals(fingerprint))
                .findFirst()
                .orElse(null);
        switch (kind) {
            case RemoteService.CLOSE -> {
                close(values.next(Long.class));
                return packer.pack();
            }
            case RemoteService.REPORT -> {
                return packer.pack((Object) report(service, values.next(long[].class)));
            }
            case RemoteService.CALL -> {
                return service == null ? packer.pack(JuggleRequest.NO_CALLS) : call(service, values);
            }
            default -> throw new ProtocolException("a request has a wrong kind");
        }
    }

    private static void require(boolean holds, String field) throws ProtocolException {
        if (!holds) {
            throw new ProtocolException("a request has a wrong " + field);
        }
    }

    private static MethodPlan methodOf(AcceleratedService service, long index) throws ProtocolException {
        require(index >= 0 && index < service.type().methods().size(), "method");
        return service.type().methods().get((int) index);
    }

    private long smallestCallOf(AcceleratedService service) {
        return service.route(consumer, 0).smallestCall();
    }

    /** Returns the largest request, the smallest call for hardware, and the size from which a sample is wanted. */
    private long[] report(@Nullable AcceleratedService service, long[] calls) throws ProtocolException {
        require(
                calls.length % FIGURES_OF_A_REPORT == 0
                        && LongStream.of(calls).allMatch(figure -> figure >= 0 && figure <= LARGEST_FIGURE),
                "report");
        long sampleFrom = JuggleRequest.NO_CALLS;
        for (int at = 0; service != null && at < calls.length; at += FIGURES_OF_A_REPORT) {
            MethodPlan method = methodOf(service, calls[at]);
            require(calls[at + 1] > 0, "count");
            Route own = service.route(consumer, method.index());
            own.count(calls[at + 1], calls[at + 2], Duration.ofNanos(calls[at + 3]));
            long size = calls[at + 2] / calls[at + 1];
            sampleFrom = own.isSampleWanted(size) ? Long.highestOneBit(size) : sampleFrom;
        }
        return new long[] {
            largestRequest, service == null ? JuggleRequest.NO_CALLS : smallestCallOf(service), sampleFrom
        };
    }

    private ByteBuffer call(AcceleratedService service, Unpacker values) throws ProtocolException {
        long[] header = values.next(long[].class);
        require(header.length == 3 && header[2] >= 0 && header[2] <= LARGEST_FIGURE, "header");
        MethodPlan method = methodOf(service, header[1]);
        require(method.role() == MethodPlan.Role.ROUTED, "method");
        values.allowClassesOf(service.type().driver().type().getClassLoader());
        try {
            Object state = values.next();
            @Nullable Object[] arguments = values.next(Object[].class);
            require(method.accepts(arguments), "argument");
            return run(service, sessionFor(service, header[0], state), method, header[2], state, arguments);
        } catch (ProtocolException | VirtualMachineError e) {
            close(header[0]);
            throw e;
        } catch (Throwable leftToTheGuest) {
            // Its own Java class then throws the same, if that was no trouble of this side's.
            close(header[0]);
            return packer.pack(smallestCallOf(service));
        } finally {
            values.erase();
        }
    }

    private ByteBuffer run(
            AcceleratedService service,
            ServiceSession session,
            MethodPlan method,
            long size,
            @Nullable Object state,
            @Nullable Object[] arguments)
            throws Throwable {
        Implementation side = requireNonNull(service.type().java());
        boolean exportsState = service.type().exportsState();
        if (exportsState) {
            PlainState.give(side, session.currentJavaObject(), state);
        }
        Object result = session.callForAGuest(method.index(), size, arguments);
        if (result == Router.IN_JAVA) {
            return packer.pack(smallestCallOf(service));
        }
        Object java = session.currentJavaObject();
        Object after = exportsState ? PlainState.of(side, java) : null;
        try {
            return packer.pack(smallestCallOf(service), arguments, result, after);
        } finally {
            PlainState.erase(java, after);
        }
    }

    /** Replayed state is its version, and then each setter with its arguments. */
    private ServiceSession sessionFor(AcceleratedService service, long number, @Nullable Object state)
            throws Throwable {
        Object[] setters = service.type().exportsState() ? new Object[] {0L} : (Object[]) requireNonNull(state);
        Open open = sessions.get(number);
        if (open != null
                && open.service.equals(service)
                && setters[0].equals(open.version)
                && !open.session.isClosed()) {
            return open.session;
        }
        close(number);
        if (sessions.size() == MOST_SESSIONS) {
            close(sessions.keySet().iterator().next());
        }
        long version = (Long) setters[0];
        ServiceSession session = service.openSession(consumer);
        sessions.put(number, new Open(service, session, version));
        for (int at = 1; at < setters.length; at += 2) {
            MethodPlan setter = methodOf(service, (Integer) setters[at]);
            require(setter.role().isSetter() && setter.accepts((Object[]) setters[at + 1]), "setter");
            // The Java object may keep what it is given, and the message's values are erased.
            session.callSetter(setter.index(), Copier.forCall((Object[]) setters[at + 1]));
        }
        return session;
    }

    private void close(long number) {
        Open open = sessions.remove(number);
        if (open != null) {
            open.service.closeSession(open.session.proxy());
            open.session.forget();
        }
    }

    @Override
    public void erase() {
        packer.erase();
    }

    @Override
    public void close() {
        List.copyOf(sessions.keySet()).forEach(this::close);
        erase();
    }
}
