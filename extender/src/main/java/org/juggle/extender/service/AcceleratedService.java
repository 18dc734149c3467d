package org.juggle.extender.service;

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
import org.juggle.controller.Route;
import org.juggle.controller.ServiceStatus;
import org.juggle.extender.check.CheckBudget;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.events.StepTimes;
import org.juggle.extender.placement.Occupant;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.standing.Standing;
import org.juggle.extender.stats.CallSummary;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.stats.ServiceCalls;
import org.juggle.extender.stats.WorkAlarm;
import org.juggle.extender.status.Statuses;
import org.juggle.extender.support.BundleFiles;
import org.juggle.extender.support.BundleNames;
import org.juggle.extender.support.CleanUp;
import org.juggle.extender.support.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceException;

/** One service of a started co-module, and where it is now. Thread-safe. */
public final class AcceleratedService implements Occupant {
    private final Bundle bundle;
    private final ServiceDescriptor descriptor;
    private final ServiceType type;
    private final BitstreamCatalog bitstreams;
    private final CoreHistory history;
    private final EventLog events;
    private final Executor background;
    private final ServiceCalls calls;
    private final CheckBudget checkBudget;
    private final ServiceRegistrar registrar;
    private final HeldRegions regions = new HeldRegions();
    private final FaultHistory faults = new FaultHistory(System::nanoTime);
    /** The open sessions, by their proxy. */
    private final Map<Object, ServiceSession> sessions = Collections.synchronizedMap(new IdentityHashMap<>());

    private final AtomicLong juggles = new AtomicLong();
    private final AtomicLong failedJuggles = new AtomicLong();
    private final AtomicLong releases = new AtomicLong();

    private final AtomicLong reconfigurationNanos = new AtomicLong();
    private volatile @Nullable String explanation;

    private volatile @Nullable RemoteService remote;
    private volatile boolean removed;

    public AcceleratedService(
            ServiceDescriptor descriptor, ServiceType type, BundleFiles files, ServiceEnvironment environment) {
        this.bundle = files.host();
        this.descriptor = descriptor;
        this.type = type;
        List<String> paths = descriptor.bitstreams().stream().map(Named::name).toList();
        this.bitstreams = new BitstreamCatalog(
                descriptor.name(), files, paths, type.driver().type(), environment);
        this.history = new CoreHistory(descriptor.name(), files, paths, environment);
        this.events = environment.events();
        this.background = environment.background();
        this.checkBudget = new CheckBudget(environment.checks());
        this.calls =
                new ServiceCalls(type.methods().stream().map(MethodPlan::label).toList(), events::noteWork);
        this.registrar = new ServiceRegistrar(this, descriptor.properties(), background);
    }

    @Override
    public String name() {
        return descriptor.name();
    }

    public String key() {
        return bundle.getBundleId() + "/" + name();
    }

    public String bundleName() {
        return BundleNames.of(bundle);
    }

    Bundle bundle() {
        return bundle;
    }

    @Override
    public ServiceType type() {
        return type;
    }

    public boolean isHardwareOnly() {
        return type.java() == null;
    }

    public BitstreamCatalog bitstreams() {
        return bitstreams;
    }

    public CoreHistory history() {
        return history;
    }

    @Override
    public boolean coreForgetsInReset() {
        return history.forgetsInReset();
    }

    public ServiceCalls calls() {
        return calls;
    }

    @Override
    public void queued(long nanos) {
        calls.queuedNanos().add(nanos);
    }

    public WorkAlarm alarm() {
        return calls.alarm();
    }

    public FaultHistory faults() {
        return faults;
    }

    public ServiceRegistrar registrar() {
        return registrar;
    }

    public HeldRegions regions() {
        return regions;
    }

    /** Null unless this Juggle uses the board of another process. */
    public @Nullable RemoteService remote() {
        return remote;
    }

    /** Called whenever the owner's route may have changed. */
    public void useRemote(RemoteService owners) {
        remote = owners;
        if (owners.isOpen()) {
            sessions.forEach((proxy, session) -> session.endQuickCalls());
        }
    }

    /** Whether a call may reach a core now, here or in another process. */
    boolean hasHardware() {
        RemoteService owners = remote;
        return !regions.isEmpty() || (owners != null && owners.isOpen());
    }

    public Route route(Bundle consumer, int method) {
        return new ConsumerRoute(this, callsOf(consumer), method);
    }

    /** By its label, as the statistics have it. */
    public int indexOf(String method) throws JuggleException {
        int index = calls.indexOf(method);
        if (index < 0) {
            throw new JuggleException(name() + " has no method " + method);
        }
        return index;
    }

    /** Present while calls are routed to hardware. */
    public Optional<Routing> openRouting() {
        return Optional.ofNullable(regions.openRouting());
    }

    /** Returns false if the service is being removed, in which case the caller must vacate. */
    public boolean addPlacement(Placement next) {
        Standing standing = history.standingIn(next, bitstreams.fileFor(next.region()), type.isRepeatable());
        synchronized (this) {
            regions.add(new CoreChecker(next, standing, type, calls, checkBudget));
            sessions.forEach((proxy, session) -> session.endQuickCalls());
            return !removed;
        }
    }

    @Override
    public void clearPlacement(Placement ended) {
        regions.remove(ended);
    }

    public void checkHasJava() throws JuggleException {
        if (isHardwareOnly()) {
            throw new JuggleException(name() + " runs only in hardware");
        }
    }

    public void checkRepeatable() throws JuggleException {
        checkHasJava();
        if (!type.isRepeatable()) {
            throw new JuggleException("the calls of " + name()
                    + " may not be run twice, as its descriptor does not say repeatable=\"true\"");
        }
    }

    public Optional<String> explanation() {
        return Optional.ofNullable(explanation);
    }

    public void explain(@Nullable String sentence) {
        explanation = sentence;
    }

    @Override
    public void inBackground(Runnable task) {
        background.execute(task);
    }

    public boolean shouldBeRegistered() {
        return !removed && (!isHardwareOnly() || openRouting().isPresent());
    }

    public ConsumerCalls callsOf(Bundle consumer) {
        return calls.of(consumer.getBundleId(), BundleNames.of(consumer));
    }

    public ServiceSession openSession(Bundle consumer) {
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
    public void closeSession(Object proxy) {
        ServiceSession session = sessions.remove(proxy);
        if (session == null) {
            return;
        }
        session.close();
        regions.placements().forEach(placement -> placement.core().tidy());
    }

    /** Closes what was opened on request, and what Concierge does not hand back as the others do. */
    public void closeSessions(Predicate<ServiceSession> which) {
        List.copyOf(sessions.values()).stream().filter(which).forEach(session -> closeSession(session.proxy()));
    }

    public void juggled() {
        juggles.incrementAndGet();
    }

    private void countDeparture() {
        releases.addAndGet(regions.isEmpty() ? 1 : 0);
    }

    /** Returns the event of a juggle that it was the subject of, once its cost has been counted. */
    public JuggleEvent reconfigured(JuggleEvent.Kind kind, BoardRegion region, String detail, StepTimes times) {
        times.steps().values().forEach(step -> reconfigurationNanos.addAndGet(step.toNanos()));
        failedJuggles.addAndGet(kind == JuggleEvent.Kind.FAILED ? 1 : 0);
        return events.publish(kind, key(), region, detail, times);
    }

    @Override
    public void released(BoardRegion region, String reason) {
        countDeparture();
        events.publish(JuggleEvent.Kind.RELEASED, key(), region, reason);
    }

    @Override
    public void faulted(BoardRegion region, String cause, boolean left) {
        if (left) {
            countDeparture();
        }
        faults.add(cause);
        if (history.keptOut().isPresent()) {
            // A mistake in the design is in every region.
            regions.placements().forEach(other -> other.retireLater("its core is kept out"));
        }
        events.publish(JuggleEvent.Kind.FAULT, key(), region, cause);
        Log.warn(name()
                + (left
                        ? " left " + region.name() + " after a hardware fault: "
                        : " had a hardware fault before it left " + region.name() + ": ")
                + cause
                + (history.keptOut().isPresent() ? "; its bitstream is kept out until it is replaced" : ""));

        if (isHardwareOnly()) {
            registrar.updateLater();
        }
    }

    /** Unregisters the services and frees their regions, within one deadline. */
    public static void remove(List<AcceleratedService> services) {
        try {
            CleanUp.each(services, AcceleratedService::unregister);
        } finally {
            Placement.retire(
                    services.stream()
                            .flatMap(service -> service.regions.placements().stream())
                            .toList(),
                    "its co-module stopped");
        }
        services.forEach(service -> service.events.publish(JuggleEvent.Kind.REMOVED, service.key(), null, ""));
    }

    private void unregister() {
        synchronized (this) {
            removed = true;
        }
        registrar.updateToStop();
    }

    public ServiceStatus status(Optional<Board.Power> power) {
        List<Placement> open = regions.open();
        Optional<Routing> routing = open.stream().map(Placement::routing).findFirst();
        CallSummary tally = calls.tally();
        return new Statuses.OfService(
                name(),
                key(),
                registrar.serviceId(),
                type.interfaces().get(0).getName(),
                type.interfaces().stream().map(Class::getName).toList(),
                bundleName(),
                isHardwareOnly(),
                open.stream().map(placement -> placement.region().name()).toList(),
                routing.map(Routing::smallestCall).orElse(0L),
                calls.keptInJava(),
                sessions.size(),
                juggles.get(),
                releases.get(),
                faults.total(),
                failedJuggles.get(),
                faults.last(),
                faults.hold(),
                calls.fallbacks().sum(),
                calls.declined().sum(),
                calls.lastDeclined(),
                calls.setterCalls().sum(),
                type.isRepeatable(),
                routing.filter(Routing::isVerified).isPresent(),
                regions.probation(),
                history.keptOut(),
                history.doubtOfSize(),
                calls.checks().sum(),
                calls.selfTests().sum(),
                calls.trials(),
                tally.rows(),
                routing.filter(Routing::isPinned).isPresent(),
                explanation(),
                calls.applications(),
                calls.sides(tally),
                tally.sizeClasses(),
                tally.savings(reconfigurationNanos.get(), power),
                Duration.ofNanos(calls.hardwareWallNanos().sum()),
                Duration.ofNanos(calls.queuedNanos().sum()));
    }
}
