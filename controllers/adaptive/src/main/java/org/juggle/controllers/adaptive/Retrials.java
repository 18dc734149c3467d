package org.juggle.controllers.adaptive;

/** When a service that has lost its trial gets another. */
final class Retrials {
    private static final int MOST_DOUBLINGS = 10;

    /** So many verdicts in a row may be taken again for being close or noisy, each after twice the wait. */
    private static final int MOST_APPEALS = 4;

    private static final long FIRST_APPEAL_NANOS = 500_000_000;

    private int lost;
    private double lastTrialNanos;
    private double untriedNanos;
    private boolean isAppealed;
    private long appealAt;

    void addWorkInJava(double nanos) {
        untriedNanos += nanos;
    }

    /** What it has worked in Java since its last trial. */
    double untriedNanos() {
        return untriedNanos;
    }

    void won() {
        lost = 0;
        untriedNanos = 0;
        isAppealed = false;
    }

    void lost(double trialNanos, boolean isInDoubt, long now) {
        isAppealed = isInDoubt && lost < MOST_APPEALS;
        appealAt = now + (FIRST_APPEAL_NANOS << lost);
        lost = Math.min(MOST_DOUBLINGS, lost + 1);
        lastTrialNanos = trialNanos;
        untriedNanos = 0;
    }

    boolean isAppealed() {
        return isAppealed;
    }

    /** Even a service without promise is tried again, as seldom as keeps that to a share of its time. */
    boolean isDue(double share, double juggleNanos, long now) {
        return (isAppealed && now - appealAt >= 0)
                || untriedNanos * share > (juggleNanos + lastTrialNanos) * (1 << lost);
    }
}
