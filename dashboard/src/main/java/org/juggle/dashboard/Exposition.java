package org.juggle.dashboard;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects samples in any order, and writes them in Prometheus's text format. Samples with equal labels add up. */
final class Exposition {
    private record Family(String name, String help) {
        MetricMetadata metadata() {
            return new MetricMetadata("juggle_" + name, help);
        }
    }

    private final Map<Family, Map<Labels, Double>> counters = new HashMap<>();
    private final Map<Family, Map<Labels, Double>> gauges = new HashMap<>();
    private final Map<Family, List<SummaryDataPointSnapshot>> summaries = new HashMap<>();

    /** Its name gets the ending {@code _total}. */
    void counter(String name, String help, Labels labels, double value) {
        counters.computeIfAbsent(new Family(name, help), family -> new HashMap<>())
                .merge(labels, value, Double::sum);
    }

    void gauge(String name, String help, Labels labels, double value) {
        gauges.computeIfAbsent(new Family(name, help), family -> new HashMap<>())
                .merge(labels, value, Double::sum);
    }

    void flag(String name, String help, Labels labels, boolean value) {
        gauge(name, help, labels, value ? 1 : 0);
    }

    void summary(String name, String help, SummaryDataPointSnapshot point) {
        summaries
                .computeIfAbsent(new Family(name, help), family -> new ArrayList<>())
                .add(point);
    }

    Reply toReply() throws IOException {
        List<MetricSnapshot> all = new ArrayList<>();
        counters.forEach((family, samples) -> all.add(new CounterSnapshot(
                family.metadata(),
                samples.entrySet().stream()
                        .map(sample -> new CounterDataPointSnapshot(sample.getValue(), sample.getKey(), null, 0))
                        .toList())));
        gauges.forEach((family, samples) -> all.add(new GaugeSnapshot(
                family.metadata(),
                samples.entrySet().stream()
                        .map(sample -> new GaugeDataPointSnapshot(sample.getValue(), sample.getKey(), null))
                        .toList())));
        summaries.forEach((family, points) -> all.add(new SummarySnapshot(family.metadata(), points)));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(all));
        return new Reply(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
    }
}
