package org.juggle.controller;

/**
 * The calls of one method on one side whose sizes lie between two powers of two.
 *
 * @param count 0 if only copies of such calls have been timed
 * @param fromBytes the smallest size in the class: 0 or a power of two
 * @param nanos what they took, as in {@link CallStatistics#nanos}
 * @param recentBytes the mean size of the calls that {@code recentNanos} comes from
 * @param recentNanos what a call takes now: the mean of the faster half of the latest eight that were timed.
 *     It is 0 until one has been timed.
 * @param recentCalls how many of those eight there are
 * @param recentSpread by what share the slowest of the faster half is slower than the fastest
 */
public record SizeClass(
        String method,
        Side side,
        long fromBytes,
        long count,
        long bytes,
        long nanos,
        double recentBytes,
        double recentNanos,
        int recentCalls,
        double recentSpread) {
    public double meanBytes() {
        return count == 0 ? recentBytes : (double) bytes / count;
    }
}
