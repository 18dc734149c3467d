package org.juggle.extender.standing;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Probation;
import org.juggle.extender.support.Log;

/** The track record of the bitstream in one placement. Thread-safe. */
public final class Standing {
    private static final int CALLS_BETWEEN_SAVES = 500;

    private final TrackRecords records;
    private final Supplier<TrackRecord> blank;
    private final Executor background;

    /** Null unless it is on probation. */
    private volatile @Nullable TrackRecord probation;

    /** {@code blank} has to read the bitstream, so it is asked only where a record is needed. */
    public Standing(TrackRecords records, Supplier<TrackRecord> blank, boolean needsProbation, Executor background) {
        this.records = records;
        this.blank = blank;
        this.background = background;
        if (needsProbation) {
            TrackRecord record = records.change(blank.get(), UnaryOperator.identity());
            probation = record.probationDone() < 1 ? record : null;
        }
    }

    public boolean isOnProbation() {
        return probation != null;
    }

    public Optional<Probation> probation() {
        return Optional.ofNullable(probation).map(record -> new Probation(record.calls(), record.probationDone()));
    }

    /** A call has come out alike on both sides. */
    public synchronized void agreed(long javaNanos) {
        TrackRecord before = probation;
        if (before == null) {
            return;
        }
        TrackRecord now = records.change(before, record -> record.afterCall(javaNanos));
        boolean hasPassed = now.probationDone() >= 1;
        probation = hasPassed ? null : now;
        if (hasPassed || now.calls() % CALLS_BETWEEN_SAVES == 0) {
            background.execute(records::save);
        }
        if (hasPassed) {
            Log.event(
                    System.Logger.Level.INFO,
                    () -> now.service() + " has passed its probation with " + now.file() + ", in " + now.calls()
                            + " calls");
        }
    }

    public void keepOut(String cause) {
        records.change(blank.get(), record -> record.keptOutFor(cause));
        records.save();
    }

    /** At the end of the placement. */
    public void save() {
        if (probation != null) {
            background.execute(records::save);
        }
    }
}
