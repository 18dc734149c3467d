package org.juggle.extender.standing;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of one bitstream, as the state's file has it.
 *
 * @param bundle the co-module's symbolic name
 * @param file the bitstream's path in the bundle, or a fixed core's name
 * @param digest the file's SHA-256, which tells when it has been replaced; empty for a fixed core
 * @param calls that came out alike on both sides
 * @param javaNanos that Java took for those
 * @param keptOut why it is not loaded any more
 */
public record TrackRecord(
        String bundle,
        String service,
        String file,
        String digest,
        long calls,
        long javaNanos,
        @Nullable String keptOut) {
    /** A mistake in one call of 1,000 escapes so many calls once in 150 times. */
    static final long PROBATION_CALLS = 5_000;

    static final long PROBATION_JAVA_NANOS = 30_000_000_000L;

    public TrackRecord {
        Stream.of(bundle, service, file, digest).forEach(Objects::requireNonNull);
    }

    /** From 0 to 1. */
    double probationDone() {
        return Math.min(1, Math.max((double) calls / PROBATION_CALLS, (double) javaNanos / PROBATION_JAVA_NANOS));
    }

    TrackRecord afterCall(long nanos) {
        return new TrackRecord(bundle, service, file, digest, calls + 1, javaNanos + nanos, keptOut);
    }

    /** Once it is let back, its probation begins again. */
    TrackRecord keptOutFor(String cause) {
        return new TrackRecord(bundle, service, file, digest, 0, 0, cause);
    }

    boolean isOf(String otherBundle, String otherService) {
        return bundle.equals(otherBundle) && service.equals(otherService);
    }
}
