package org.juggle.extender.control;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.juggle.controller.Activity;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.Decision;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;
import org.juggle.extender.operation.JuggleCoordinator;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.stats.SizeClasses;
import org.juggle.extender.tracking.CoModuleTracker;

/** One controller's time in charge, and the {@link Controls} that it has for so long. Thread-safe. */
final class ActiveController implements Controls {
    private static final int LONGEST_SENTENCE = 500;

    private final RegisteredController entry;
    private final JuggleCoordinator juggles;
    private final Supplier<Snapshot> snapshots;
    private final CoModuleTracker modules;
    private final Consumer<Decision> decisions;
    private final ControllerRunner runner;
    private final Requester requester = Requester.controller(this::retirement);
    private volatile Map<String, Double> settings = Map.of();
    private volatile boolean hasNews = true;

    ActiveController(
            RegisteredController entry,
            JuggleCoordinator juggles,
            CoModuleTracker modules,
            Supplier<Snapshot> snapshots,
            Consumer<Decision> decisions) {
        this.entry = entry;
        this.juggles = juggles;
        this.snapshots = snapshots;
        this.modules = modules;
        this.decisions = decisions;
        this.runner = new ControllerRunner(entry, this, () -> hasNews = true);
    }

    String name() {
        return entry.name();
    }

    boolean isOf(RegisteredController candidate) {
        return entry.thread() == candidate.thread();
    }

    Map<String, Double> settings() {
        return settings;
    }

    void setSettings(Map<String, Double> values) {
        settings = values;
    }

    void wake() {
        hasNews = true;
        runner.wakeForNews();
    }

    void wakeForWork() {
        runner.wake();
    }

    boolean isBusy() {
        return modules.services().anyMatch(service -> service.calls().hasTrialUnderWay()) || runner.isBusy();
    }

    Optional<String> problem() {
        return runner.problem();
    }

    /** What it placed stays where it is, but for services that it was only trying out. */
    void end() {
        runner.stop();
        modules.services().forEach(service -> {
            service.alarm().ringEvery(Long.MAX_VALUE);
            service.explain(null);
            service.regions().open().forEach(this::leave);
        });
    }

    private void leave(Placement placement) {
        placement.routing().endSample();
        if (placement.routing().isOnTrial()) {
            placement.retireLater("its trial ended with the turn of the controller " + name());
        }
    }

    private Optional<String> retirement() {
        return runner.isStopped() ? Optional.of(name() + " is no longer the active controller") : Optional.empty();
    }

    private AcceleratedService find(String service) throws JuggleException {
        requester.checkStillInCharge();
        return modules.find(service);
    }

    @Override
    public Snapshot snapshot() {
        hasNews = false;
        return snapshots.get();
    }

    @Override
    public boolean hasNews() {
        return hasNews;
    }

    @Override
    public List<Activity> activity() {
        return modules.services()
                // What a retired controller took, the next would miss.
                .filter(service -> !runner.isStopped() && service.alarm().takeWork())
                .map(service -> service.calls().activity(service.key()))
                .toList();
    }

    @Override
    public double setting(String name) {
        Double value = settings.get(name);
        if (value == null) {
            throw new IllegalArgumentException("it has no service property " + Controller.SETTING + name);
        }
        return value;
    }

    @Override
    public List<String> regionsFor(String service) throws JuggleException {
        return juggles.regionsFor(find(service));
    }

    @Override
    public JuggleEvent juggle(JuggleRequest request) throws JuggleException {
        AcceleratedService service = find(request.service());
        List<AcceleratedService> evicted = new ArrayList<>();
        for (String name : request.evictions()) {
            evicted.add(find(name));
        }
        JuggleEvent event = juggles.juggle(request, requester);
        hasNews = true;
        if (runner.isStopped()) {
            service.regions().open().forEach(this::leave);
        } else if (event.sequence() != 0) {
            String sentence = keep(service, request.reason());
            evicted.forEach(victim -> victim.explain(sentence));
        }
        return event;
    }

    @Override
    public void release(String name, String reason) throws JuggleException {
        AcceleratedService service = find(name);
        if (juggles.release(name, reason, requester)) {
            keep(service, reason);
        }
    }

    @Override
    public void setSmallestCall(String service, long bytes) throws JuggleException {
        steerable(service).ifPresent(placement -> placement.routing().setSmallestCall(bytes, requester));
    }

    @Override
    public void sample(String service, String method, long fromBytes, Side side, int calls) throws JuggleException {
        beginSample(service, method, fromBytes, side, false, calls);
    }

    @Override
    public void sampleCopies(String service, String method, long fromBytes, int runs) throws JuggleException {
        find(service).checkRepeatable();
        beginSample(service, method, fromBytes, Side.FPGA, true, runs);
    }

    private void beginSample(String service, String method, long fromBytes, Side side, boolean copies, int calls)
            throws JuggleException {
        int index = find(service).indexOf(method);
        steerable(service)
                .ifPresent(placement ->
                        placement.routing().beginSample(SizeClasses.of(index, fromBytes), side, copies, calls));
    }

    private Optional<Placement> steerable(String name) throws JuggleException {
        AcceleratedService service = find(name);
        service.checkHasJava();
        Optional<Placement> placement = service.regions().open().stream().findFirst();
        if (placement.isPresent()) {
            requester.checkMayMove(placement.get());
        }
        return placement;
    }

    @Override
    public void explain(String name, String sentence) throws JuggleException {
        AcceleratedService service = find(name);
        if (!service.explanation().equals(Optional.of(shortened(sentence)))) {
            keep(service, sentence);
        }
    }

    private String keep(AcceleratedService service, String reason) {
        String sentence = reason.isBlank() ? service.name() + " moved, and no reason was given." : shortened(reason);
        service.explain(sentence);
        decisions.accept(new Decision(Instant.now(), name(), service.name(), sentence));
        return sentence;
    }

    private static String shortened(String sentence) {
        return sentence.substring(0, Math.min(sentence.length(), LONGEST_SENTENCE));
    }

    @Override
    public void steerAgainIn(Duration delay) {
        runner.wakeIn(delay);
    }

    @Override
    public void watch(String service, Duration work) throws JuggleException {
        find(service).alarm().ringEvery(TimeUnit.NANOSECONDS.convert(work));
    }
}
