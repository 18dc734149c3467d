package org.juggle.controllers.adaptive;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Activity;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;

/** All that the controller knows of one service, and what it does with it short of moving it to hardware. */
final class TrackedService {

    /** About what a look takes, in juggles. */
    private static final double LOOK_COST = 1.0 / 6;

    /** It looks this often, in juggles' worth of a service's calls: at least, and at most. */
    private static final double LONGEST_WATCH = 16;

    private static final double SHORTEST_WATCH = LOOK_COST;

    /** The looks at a service in hardware thin out, more slowly in a search. */
    private static final double WATCH_GROWTH = 2;

    private static final double WATCH_GROWTH_IN_SEARCH = 1.3;

    /** The longer that a service has waited in vain, the less often it is looked at. */
    private static final double WATCH_OF_WAIT = 0.05;

    /** What a trial may lose, in juggles. Giving up on a good core costs far more than that. */
    private static final double TRIAL_LOSS = 4;

    private final Demand demand;
    private final RegionLeads regionLeads = new RegionLeads();
    private final Retrials retrials = new Retrials();
    private ServiceStatus status;
    private Activity activity;
    private long smallestCall;
    private @Nullable Trial trial;
    private final Sampler sampler = new Sampler();
    private @Nullable List<String> regions;
    private long restsUntil = System.nanoTime();
    private boolean evictedByUs;
    private boolean hasLeft;
    private boolean justLeft;
    private double stayWatch = SHORTEST_WATCH;
    private long announcedBreakEven = -1;
    private boolean announcedWarming;
    private double queuedNanos;
    private double missedNanos;
    private boolean dueForTrial;

    TrackedService(ServiceStatus status) {
        this.status = status;
        this.smallestCall = status.smallestCall();
        this.activity = Activity.of(status);
        this.demand = new Demand(activity);
    }

    ServiceStatus status() {
        return status;
    }

    Demand demand() {
        return demand;
    }

    RegionLeads regionLeads() {
        return regionLeads;
    }

    Activity activity() {
        return activity;
    }

    /** Takes its status from a new snapshot. */
    void update(Controls controls, ServiceStatus now) throws JuggleException {
        ServiceStatus before = status;
        status = now;
        smallestCall = now.smallestCall();
        hasLeft |= now.releases() > before.releases();
        if (now.releases() > before.releases()) {
            left(controls, now.faults() > before.faults());
        }
        if (now.regions().size() != before.regions().size()) {
            queuedNanos = 0;
        }
    }

    /** Once at each look, with its figures if it has worked since the last. */
    void observe(Controls controls, @Nullable Activity now, double juggleNanos) {
        justLeft = hasLeft;
        hasLeft = false;
        if (now == null) {
            demand.rest();
            return;
        }
        queuedNanos += (double) now.queued().minus(activity.queued()).toNanos();
        activity = now;
        demand.observe(now, controls);
        if (status.side() == Side.JAVA) {
            retrials.addWorkInJava(demand.workNanos());
        }
        dueForTrial = demand.breakEven().isEmpty()
                && retrials.isDue(Setting.RETRY_PERCENT.shareIn(controls), juggleNanos, System.nanoTime());
    }

    /** Whether it has never been called, so that there is nothing to weigh. */
    boolean isUnused() {
        return activity.sizeClasses().isEmpty();
    }

    /** Whether its last verdict is to be taken again soon. */
    boolean isAppealed() {
        return retrials.isAppealed();
    }

    /** How long its calls have waited for each other since the number of its regions changed, or it asked for more. */
    double queuedNanos() {
        return queuedNanos;
    }

    void forgetQueue() {
        queuedNanos = 0;
    }

    /** Whether it gains in hardware, and may be given a further region. */
    boolean canSpread() {
        return status.side() == Side.FPGA
                && !status.pinned()
                && !status.hardwareOnly()
                && status.hold().isZero()
                && demand.breakEven().isPresent();
    }

    private void left(Controls controls, boolean faulted) throws JuggleException {
        trial = null;
        missedNanos = 0;
        if (faulted || evictedByUs) {
            regionLeads.endStay();
        } else {
            regionLeads.forgetStay();
            restFor(Setting.REST_MILLIS.nanosIn(controls));
        }
        if (faulted) {
            controls.explain(status.key(), Explanations.faulted(status));
        } else if (!evictedByUs && status.side() == Side.JAVA && !status.hardwareOnly()) {
            controls.explain(status.key(), Explanations.rests(status, Setting.REST_MILLIS.nanosIn(controls)));
        }
        evictedByUs = false;
    }

    void restFor(double nanos) {
        restsUntil = System.nanoTime() + (long) nanos;
    }

    boolean canCompete() {
        return status.side() == Side.JAVA
                && !status.hardwareOnly()
                && status.hold().isZero()
                && status.keptOut().isEmpty()
                && System.nanoTime() - restsUntil >= 0
                && (regions == null || !regions.isEmpty());
    }

    /** What hardware saved on its latest calls, or would have, or might. */
    double savedNanos() {
        return dueForTrial && status.side() == Side.JAVA ? demand.workNanos() : demand.savedNanos();
    }

    /** What its latest calls lost by being in Java. If it has only just left hardware, they ran there. */
    double forgoneNanos() {
        return justLeft ? 0 : savedNanos();
    }

    /** Returns all that it has missed since it was last in hardware. */
    double miss() {
        missedNanos += forgoneNanos();
        return missedNanos;
    }

    boolean knowsItsRegions() {
        return regions != null;
    }

    void readRegions(Controls controls) throws JuggleException {
        regions = controls.regionsFor(status.key());
        if (regions.isEmpty()) {
            controls.explain(status.key(), status.name() + " stays in Java, as it has no bitstream for this board.");
        }
    }

    /** Until its bitstreams have been listed, any room may. */
    boolean fits(Room room) {
        return regions == null || regions.contains(room.region());
    }

    void placed(Room room, double juggleNanos) {
        regionLeads.beginStay(room, juggleNanos);
        missedNanos = 0;
        stayWatch = demand.breakEven().isPresent() ? stayWatch : SHORTEST_WATCH;
        announcedBreakEven = demand.breakEven().orElse(-1);
    }

    void evicted() {
        evictedByUs = true;
    }

    /** Routes and samples the calls of a service in hardware. Returns whether it released the service. */
    boolean tend(Controls controls, double juggleNanos) throws JuggleException {
        if (smallestCall != demand.breakEven().orElse(JuggleRequest.NO_CALLS)) {
            smallestCall = demand.breakEven().orElse(JuggleRequest.NO_CALLS);
            controls.setSmallestCall(status.key(), smallestCall);
        }
        if (demand.breakEven().isEmpty()) {
            return !tryOut(controls, juggleNanos);
        }
        trial = null;
        retrials.won();
        if (announcedBreakEven < 0
                || (announcedWarming && !demand.isWarming())
                || smallestCall > 4 * announcedBreakEven
                || smallestCall < announcedBreakEven / 4) {
            controls.explain(status.key(), Explanations.stays(status, activity, demand));
            announcedBreakEven = smallestCall;
            announcedWarming = demand.isWarming();
        }
        sampler.advance(controls, status, demand, LOOK_COST * juggleNanos);
        double growth = Sampler.isSearching(demand) ? WATCH_GROWTH_IN_SEARCH : WATCH_GROWTH;
        stayWatch = Math.min(LONGEST_WATCH, stayWatch * growth);
        watch(controls, stayWatch * juggleNanos, juggleNanos);
        return false;
    }

    /** Returns false once the trial is lost. */
    private boolean tryOut(Controls controls, double juggleNanos) throws JuggleException {
        if (trial == null) {
            trial = new Trial(
                    activity,
                    Math.max(
                            TRIAL_LOSS * juggleNanos,
                            retrials.untriedNanos() * Setting.RETRY_PERCENT.shareIn(controls) / 2));
            announcedBreakEven = -1;
        }
        if (demand.latest().isEmpty() || trial.advance(controls, status, activity, demand)) {
            // The end of a copy wakes the controller by itself.
            watch(controls, activity.hasCopyOnCore() ? Double.MAX_VALUE : 0, juggleNanos);
            return true;
        }
        retrials.lost(trial.costNanos(), trial.isInDoubt(demand), System.nanoTime());
        dueForTrial = false;
        controls.release(status.key(), Explanations.loses(status, activity, demand, retrials.isAppealed()));
        demand.writeOffAllSeen();
        regionLeads.forgetStay();
        evictedByUs = true;

        return false;
    }

    /** Asks for the next look once its calls have taken about this long. */
    void watch(Controls controls, double nanos, double juggleNanos) throws JuggleException {
        double shortest = Math.max(SHORTEST_WATCH * juggleNanos, WATCH_OF_WAIT * missedNanos);
        double bounded = Math.min(LONGEST_WATCH * juggleNanos, Math.max(shortest, nanos));
        controls.watch(status.key(), Duration.ofNanos((long) bounded));
    }
}
