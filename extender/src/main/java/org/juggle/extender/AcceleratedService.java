package org.juggle.extender;

import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.ServiceStatus;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.stats.ServiceCalls;
import org.juggle.extender.stats.Tally;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceException;

/** One service of a started co-module, and where it is now. Thread-safe. */
final class AcceleratedService {
    private final Bundle bundle;
    private final ServiceDescriptor descriptor;
    private final ServiceType type;
    private final BitstreamCatalog bitstreams;
    private final Events events;
    private final Executor background;
    private final ServiceCalls calls;
    private final Publisher publisher;
    private final FaultRecord faults = new FaultRecord(System::nanoTime);
    /** The open sessions, by their proxy. */
    private final Map<Object, ServiceSession> sessions = Collections.synchronizedMap(new IdentityHashMap<>());

    private final AtomicLong juggles = new AtomicLong();
    private final AtomicLong releases = new AtomicLong();
    private final AtomicLong reconfigurationNanos = new AtomicLong();
    private volatile @Nullable String explanation;
    private volatile @Nullable Placement placement;
    private volatile boolean removed;

    AcceleratedService(
            Bundle bundle,
            ServiceDescriptor descriptor,
            ServiceType type,
            List<String> bitstreamPaths,
            Events events,
            Executor background) {
        this.bundle = bundle;
        this.descriptor = descriptor;
        this.type = type;
        this.bitstreams =
                new BitstreamCatalog(bundle, bitstreamPaths, type.driver().type());
        this.events = events;
        this.background = background;
        this.calls =
                new ServiceCalls(type.methods().stream().map(MethodPlan::label).toList(), events::wakeController);
        this.publisher = new Publisher(this, descriptor.properties(), background);
    }

    String name() {
        return descriptor.name();
    }

    String key() {
        return bundle.getBundleId() + "/" + name();
    }

    Bundle bundle() {
        return bundle;
    }

    ServiceType type() {
        return type;
    }

    boolean isHardwareOnly() {
        return type.java() == null;
    }

    BitstreamCatalog bitstreams() {
        return bitstreams;
    }

    ServiceCalls calls() {
        return calls;
    }

    FaultRecord faults() {
        return faults;
    }

    Publisher publisher() {
        return publisher;
    }

    @Nullable
    Placement placement() {
        return placement;
    }

    /** Its placement, while calls are routed there. */
    Optional<Placement> openPlacement() {
        return Optional.ofNullable(placement).filter(current -> current.gate().isOpen());
    }

    /** Returns false if the service is being removed, in which case the caller must vacate. */
    synchronized boolean setPlacement(Placement next) {
        placement = next;
        sessions.forEach((proxy, session) -> session.endQuickCalls());
        return !removed;
    }

    synchronized void clearPlacement(Placement ended) {
        if (placement == ended) {
            placement = null;
        }
    }

    void checkHasJava() throws JuggleException {
        if (isHardwareOnly()) {
            throw new JuggleException(name() + " runs only in hardware");
        }
    }

    Optional<String> explanation() {
        return Optional.ofNullable(explanation);
    }

    void explain(@Nullable String sentence) {
        explanation = sentence;
    }

    void inBackground(Runnable task) {
        background.execute(task);
    }

    boolean shouldBeRegistered() {
        return !removed && (!isHardwareOnly() || openPlacement().isPresent());
    }

    ConsumerCalls callsOf(Bundle consumer) {
        return calls.of(consumer.getBundleId(), Names.of(consumer));
    }

    ServiceSession openSession(Bundle consumer) {
        Implementation java = type.java();
        Object javaObject;
        try {
            javaObject = java == null ? null : java.create(null);
        } catch (Throwable e) {
            throw new ServiceException(
                    "the Java class of " + name() + " cannot be instantiated: " + Log.describe(e), e);
        }
        ServiceSession session = new ServiceSession(this, callsOf(consumer), javaObject);
        sessions.put(session.proxy(), session);
        return session;
    }

    /** Closes the session of this proxy, and clears the core if it holds that session's state. */
    void closeSession(Object proxy) {
        ServiceSession session = sessions.remove(proxy);
        if (session == null) {
            return;
        }
        session.close();
        Placement current = placement;
        if (current != null) {
            current.core().tidy();
        }
    }

    /** Closes what was opened on request, and what Concierge does not hand back as the others do. */
    void closeSessions(Predicate<ServiceSession> which) {
        List.copyOf(sessions.values()).stream().filter(which).forEach(session -> closeSession(session.proxy()));
    }

    void juggled() {
        juggles.incrementAndGet();
    }

    /** Returns the event of a juggle that it was the subject of, once its cost has been counted. */
    JuggleEvent reconfigured(JuggleEvent.Kind kind, BoardRegion region, String detail, StepTimes times) {
        times.steps().values().forEach(step -> reconfigurationNanos.addAndGet(step.toNanos()));
        return events.publish(kind, name(), region, detail, times);
    }

    void released(BoardRegion region, String reason) {
        releases.incrementAndGet();
        events.publish(JuggleEvent.Kind.RELEASED, name(), region, reason);
    }

    void faulted(BoardRegion region, String cause) {
        releases.incrementAndGet();
        faults.add(cause);
        events.publish(JuggleEvent.Kind.FAULT, name(), region, cause);
        Log.warn(name() + " left " + region.name() + " after a hardware fault: " + cause);
        if (isHardwareOnly()) {
            publisher.updateLater();
        }
    }

    /** Unregisters the service and frees its region, within a deadline. */
    void remove() {
        synchronized (this) {
            removed = true;
        }
        publisher.update();
        Placement current = placement;
        if (current != null) {
            current.retire("its co-module stopped");
        }
        events.publish(JuggleEvent.Kind.REMOVED, name(), null, "");
    }

    ServiceStatus status(Optional<Board.Power> power) {
        Optional<Placement> open = openPlacement();
        Tally tally = calls.tally();
        return new Statuses.OfService(
                name(),
                key(),
                publisher.serviceId(),
                type.serviceInterface().getName(),
                Names.of(bundle),
                isHardwareOnly(),
                open.map(current -> current.region().name()),
                open.map(current -> current.routing().smallestCall()).orElse(0L),
                calls.keptInJava(),
                sessions.size(),
                juggles.get(),
                releases.get(),
                faults.total(),
                faults.last(),
                faults.hold(),
                calls.fallbacks().sum(),
                calls.declined().sum(),
                calls.setterCalls().sum(),
                tally.rows(),
                open.isPresent() && open.get().routing().isPinned(),
                explanation(),
                calls.applications(),
                calls.sides(tally),
                tally.sizeClasses(),
                tally.savings(reconfigurationNanos.get(), power),
                Duration.ofNanos(calls.hardwareWallNanos().sum()));
    }
}
