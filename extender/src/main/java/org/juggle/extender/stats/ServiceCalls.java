package org.juggle.extender.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;

/** What has been called of one service, by consumer. Thread-safe. */
public final class ServiceCalls {
    private record Row(
            long consumerId, String consumer, String method, Side side, long count, long bytes, long nanos, long cycles)
            implements CallStatistics {}

    private final List<String> methods;
    private final Map<Long, ConsumerCalls> consumers = new TreeMap<>();
    private final LongAdder fallbacks = new LongAdder();
    private final LongAdder declined = new LongAdder();
    private final LongAdder setterCalls = new LongAdder();

    /** Takes the methods' labels, by index. */
    public ServiceCalls(List<String> methods) {
        this.methods = methods;
    }

    public synchronized ConsumerCalls of(long bundleId, String name) {
        return consumers.computeIfAbsent(bundleId, id -> new ConsumerCalls(id, name, methods.size()));
    }

    /** Adds an uninstalled bundle's calls to one row for all such, so that memory stays bounded. */
    public synchronized void forget(long bundleId) {
        ConsumerCalls gone = consumers.remove(bundleId);
        if (gone != null) {
            ConsumerCalls all = of(-1, "(uninstalled)");
            for (int method = 0; method < methods.size(); method++) {
                for (Side side : Side.values()) {
                    all.add(method, side, gone.totals(method, side));
                }
            }
        }
    }

    public synchronized List<CallStatistics> rows() {
        List<CallStatistics> rows = new ArrayList<>();
        for (ConsumerCalls consumer : consumers.values()) {
            for (int method = 0; method < methods.size(); method++) {
                for (Side side : Side.values()) {
                    Totals sum = consumer.totals(method, side);
                    if (sum.count() != 0) {
                        rows.add(new Row(
                                consumer.bundleId(),
                                consumer.name(),
                                methods.get(method),
                                side,
                                sum.count(),
                                sum.bytes(),
                                sum.nanos(),
                                sum.cycles()));
                    }
                }
            }
        }
        return List.copyOf(rows);
    }

    public synchronized List<Long> keptInJava() {
        return consumers.values().stream()
                .filter(ConsumerCalls::isKeptInJava)
                .map(ConsumerCalls::bundleId)
                .toList();
    }

    public LongAdder fallbacks() {
        return fallbacks;
    }

    public LongAdder declined() {
        return declined;
    }

    public LongAdder setterCalls() {
        return setterCalls;
    }
}
