package org.juggle.controller;

/** Percentiles of the time that calls took, to within 1%. In Java they come from a random sample of the calls. */
public record Latency(long p50Nanos, long p90Nanos, long p99Nanos, long maxNanos) {
    /** Of no calls. */
    public static final Latency NONE = new Latency(0, 0, 0, 0);
}
