package org.juggle.controller;

import java.time.Duration;

/**
 * A service's calls on one side.
 *
 * @param time what they took. It never shrinks, so in Java it leaves out the calls since the last timed one.
 */
public record SideStatistics(long count, long bytes, Duration time, Latency latency) {}
