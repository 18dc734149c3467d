package org.juggle.extender.standing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The installation's track records, one for each file of a service. Thread-safe. */
public final class TrackRecords {
    private final List<TrackRecord> records = new ArrayList<>();
    private volatile Runnable saver = () -> {};

    /** Takes the records of earlier runs, and what writes {@link #all} to the disk. */
    public synchronized void resume(List<TrackRecord> saved, Runnable save) {
        records.addAll(saved);
        saver = save;
    }

    public synchronized List<TrackRecord> all() {
        return List.copyOf(records);
    }

    void save() {
        saver.run();
    }

    /** Starts from {@code blank} if there is no record of that file with that content. */
    synchronized TrackRecord change(TrackRecord blank, UnaryOperator<TrackRecord> edit) {
        Predicate<TrackRecord> isSameFile = other ->
                other.isOf(blank.bundle(), blank.service()) && other.file().equals(blank.file());
        TrackRecord next = edit.apply(records.stream()
                .filter(isSameFile.and(other -> other.digest().equals(blank.digest())))
                .findFirst()
                .orElse(blank));
        records.removeIf(isSameFile);
        records.add(next);
        return next;
    }

    /** Why a service is kept out. Its bitstreams come from one design, so a mistake in one keeps them all out. */
    public synchronized Optional<String> keptOut(String bundle, String service) {
        return records.stream()
                .filter(record -> record.isOf(bundle, service))
                .flatMap(record -> Optional.ofNullable(record.keptOut()).stream())
                .findFirst();
    }

    /** Forgets that these of a service's bitstreams are kept out. */
    public void letBack(String bundle, String service, Predicate<TrackRecord> which) {
        List<TrackRecord> gone = all().stream()
                .filter(record -> record.isOf(bundle, service) && record.keptOut() != null)
                .filter(which)
                .toList();
        if (!gone.isEmpty()) {
            synchronized (this) {
                records.removeAll(gone);
            }
            save();
        }
    }
}
