package org.juggle.extender.stats;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.controller.Activity;
import org.juggle.controller.Application;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Latency;
import org.juggle.controller.Side;
import org.juggle.controller.SideStatistics;
import org.juggle.controller.SizeClass;
import org.juggle.extender.support.CallClock;

/** What has been called of one service, by consumer. Thread-safe. */
public final class ServiceCalls {
    private static final long UNINSTALLED = -1;

    private record Row(
            long consumerId,
            String consumer,
            String method,
            Side side,
            long count,
            long bytes,
            long nanos,
            long cycles,
            Latency latency,
            long faults,
            long fallbacks)
            implements CallStatistics {}

    private final List<String> methods;
    private final WorkAlarm alarm;
    private final Timings inJava;
    private final Timings inHardware;
    private final Map<Long, ConsumerCalls> consumers = new TreeMap<>();
    private final LongAdder fallbacks = new LongAdder();
    private final LongAdder declined = new LongAdder();
    private volatile @Nullable String lastDeclined;
    private final LongAdder setterCalls = new LongAdder();
    private final LongAdder checks = new LongAdder();
    private final LongAdder selfTests = new LongAdder();
    private final LongAdder trialsUnderWay = new LongAdder();
    private final LongAdder endingTrials = new LongAdder();
    private final LongAdder trials = new LongAdder();
    private final LongAdder hardwareWallNanos = new LongAdder();
    private final LongAdder queuedNanos = new LongAdder();

    /** Takes the methods' labels, by index, and what wakes the controller. */
    public ServiceCalls(List<String> methods, Runnable wakeController) {
        this.methods = methods;
        this.alarm = new WorkAlarm(wakeController);
        this.inJava = new Timings(methods.size(), alarm);
        this.inHardware = new Timings(methods.size(), alarm);
    }

    public synchronized ConsumerCalls of(long bundleId, String name) {
        ConsumerCalls consumer = consumers.get(bundleId);
        if (consumer == null) {
            consumer = new ConsumerCalls(bundleId, name, methods.size(), inJava, inHardware);
            consumers.put(bundleId, consumer);
            alarm.ring();
        }
        return consumer;
    }

    /** Adds an uninstalled bundle's calls to one row for all such, so that memory stays bounded. */
    public synchronized void forget(long bundleId) {
        ConsumerCalls gone = consumers.remove(bundleId);
        if (gone != null) {
            of(UNINSTALLED, "(uninstalled)").absorb(gone);
        }
    }

    public CallSummary tally() {
        List<CallStatistics> rows = new ArrayList<>();
        List<SizeClass> classes = sizeClasses(rows);
        return new CallSummary(List.copyOf(rows), classes);
    }

    public Activity activity(String key) {
        // In this order, so that a trial which reads as over has all its times and runs here.
        boolean hasCopyOnCore = trialsUnderWay.sum() > 0;
        long runs = trials();
        return new Activity(
                key,
                sizeClasses(null),
                declined.sum(),
                runs,
                hasCopyOnCore,
                Duration.ofNanos(hardwareWallNanos.sum()),
                Duration.ofNanos(queuedNanos.sum()));
    }

    /** Rows are made only if there is a list for them, as their percentiles cost most. */
    private List<SizeClass> sizeClasses(@Nullable List<CallStatistics> rows) {
        Map<Integer, Totals> ofJava = new TreeMap<>();
        Map<Integer, Totals> ofHardware = new TreeMap<>();
        synchronized (this) {
            for (ConsumerCalls consumer : consumers.values()) {
                Totals[] java = consumer.bySizeClass(Side.JAVA);
                Totals[] hardware = consumer.bySizeClass(Side.FPGA);
                for (int method = 0; method < methods.size(); method++) {
                    addRow(rows, consumer, method, Side.JAVA, sum(java, method, ofJava));
                    addRow(rows, consumer, method, Side.FPGA, sum(hardware, method, ofHardware));
                }
            }
        }
        inHardware.timedClasses().forEach(sizeClass -> ofHardware.putIfAbsent(sizeClass, Totals.NONE));
        List<SizeClass> classes = new ArrayList<>();
        ofJava.forEach((sizeClass, sum) -> classes.add(describe(sizeClass, Side.JAVA, sum)));
        ofHardware.forEach((sizeClass, sum) -> classes.add(describe(sizeClass, Side.FPGA, sum)));
        return List.copyOf(classes);
    }

    /** Returns a method's sum, and adds each of its classes to those of the other consumers. */
    private static Totals sum(Totals[] bySizeClass, int method, Map<Integer, Totals> ofAllConsumers) {
        Totals sum = Totals.NONE;
        for (int at = method * SizeClasses.PER_METHOD; at < (method + 1) * SizeClasses.PER_METHOD; at++) {
            if (bySizeClass[at].count() != 0) {
                sum = sum.plus(bySizeClass[at]);
                ofAllConsumers.merge(at, bySizeClass[at], Totals::plus);
            }
        }
        return sum;
    }

    private void addRow(
            @Nullable List<CallStatistics> rows, ConsumerCalls consumer, int method, Side side, Totals sum) {
        long faults = side == Side.FPGA ? consumer.faults(method) : 0;
        if (rows != null && (sum.count() != 0 || faults != 0)) {
            rows.add(new Row(
                    consumer.bundleId(),
                    consumer.name(),
                    methods.get(method),
                    side,
                    sum.count(),
                    sum.bytes(),
                    sum.nanos(),
                    sum.cycles(),
                    consumer.latency(method, side),
                    faults,
                    side == Side.JAVA ? consumer.fallbacks(method) : 0));
        }
    }

    private SizeClass describe(int sizeClass, Side side, Totals sum) {
        RecentCalls.Mean recent = timings(side).recent(sizeClass);
        return new SizeClass(
                methods.get(SizeClasses.methodOf(sizeClass)),
                side,
                SizeClasses.fromBytes(sizeClass),
                sum.count(),
                sum.bytes(),
                sum.nanos(),
                recent.bytes(),
                recent.nanos(),
                recent.calls(),
                recent.spread());
    }

    private Timings timings(Side side) {
        return side == Side.JAVA ? inJava : inHardware;
    }

    public Map<Side, SideStatistics> sides(CallSummary tally) {
        Map<Side, SideStatistics> sides = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            long count = 0;
            long bytes = 0;
            for (CallStatistics row : tally.rows()) {
                if (row.side() == side) {
                    count += row.count();
                    bytes += row.bytes();
                }
            }
            sides.put(
                    side,
                    new SideStatistics(
                            count,
                            bytes,
                            Duration.ofNanos(timings(side).nanos()),
                            timings(side).latency()));
        }
        return Collections.unmodifiableMap(sides);
    }

    public synchronized List<Long> keptInJava() {
        List<Long> kept = new ArrayList<>();
        for (ConsumerCalls consumer : consumers.values()) {
            if (consumer.isKeptInJava()) {
                kept.add(consumer.bundleId());
            }
        }
        return List.copyOf(kept);
    }

    public synchronized List<Application> applications() {
        List<Application> applications = new ArrayList<>();
        for (ConsumerCalls consumer : consumers.values()) {
            if (consumer.bundleId() != UNINSTALLED) {
                applications.add(new Application(consumer.bundleId(), consumer.name()));
            }
        }
        return List.copyOf(applications);
    }

    /** A method's index, or -1. */
    public int indexOf(String method) {
        return methods.indexOf(method);
    }

    public WorkAlarm alarm() {
        return alarm;
    }

    public LongAdder fallbacks() {
        return fallbacks;
    }

    /** Only a driver's own reason is kept: another exception's message may hold a key. */
    public void noteDeclined(Throwable cause) {
        declined.increment();
        lastDeclined = cause instanceof Declined
                ? cause.getMessage()
                : "the driver threw " + cause.getClass().getName();
    }

    public Optional<String> lastDeclined() {
        return Optional.ofNullable(lastDeclined);
    }

    public LongAdder declined() {
        return declined;
    }

    public LongAdder checks() {
        return checks;
    }

    public LongAdder selfTests() {
        return selfTests;
    }

    /** Takes the time of a copy on the core. It tells what such a call costs, and counts as none. */
    public void addTrial(int method, Totals copy) {
        inHardware.addTrial(method, copy.bytes(), copy.nanos());
    }

    public void beginTrial() {
        trialsUnderWay.increment();
        alarm.noteWork();
    }

    /** Until the controller has been woken for its end. */
    public boolean hasTrialUnderWay() {
        return trialsUnderWay.sum() > 0 || endingTrials.sum() > 0;
    }

    /** So many runs that the controller asked for are over, or could not be made. */
    public void endTrial(int runs) {
        trials.add(runs);
        endingTrials.increment();
        trialsUnderWay.decrement();
        alarm.ring();
        endingTrials.decrement();
    }

    public long trials() {
        return trials.sum();
    }

    public LongAdder setterCalls() {
        return setterCalls;
    }

    public LongAdder queuedNanos() {
        return queuedNanos;
    }

    /** Whether such a call has taken so long in hardware that it is worth asking how long it waits for a processor. */
    public boolean isLongInHardware(int method, long size) {
        return inHardware.recent(SizeClasses.of(method, size)).nanos() >= CallClock.LONG_CALL_NANOS;
    }

    public LongAdder hardwareWallNanos() {
        return hardwareWallNanos;
    }
}
