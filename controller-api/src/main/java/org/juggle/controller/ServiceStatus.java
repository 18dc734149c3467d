package org.juggle.controller;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.osgi.annotation.versioning.ProviderType;

/** One accelerated service. Immutable. */
@ProviderType
public interface ServiceStatus {
    /** The service property that holds the name of an accelerated service. */
    String NAME_PROPERTY = "juggle.name";

    String name();

    /** {@code BUNDLE-ID/NAME}: names it even where two bundles use one name. */
    String key();

    /** Absent while a hardware-only service is out of hardware, as it is not registered then. */
    OptionalLong serviceId();

    /** The first of its interfaces. */
    String interfaceName();

    List<String> interfaceNames();

    /** The co-module's symbolic name. */
    String bundle();

    boolean hardwareOnly();

    /** The regions that its calls are routed to, in the order in which it took them. */
    List<String> regions();

    /** The first of those. */
    default Optional<String> region() {
        return regions().stream().findFirst();
    }

    default Side side() {
        return region().isPresent() ? Side.FPGA : Side.JAVA;
    }

    /** Calls of fewer bytes stay in Java. */
    long smallestCall();

    /** The ids of the consuming bundles whose calls stay in Java. */
    List<Long> keptInJava();

    int sessions();

    /** How often it has taken a region. */
    long juggles();

    /** How often it has given up its last region, for any reason. */
    long releases();

    long faults();

    /** Its juggles that began and did not succeed, whether the port was to blame or its core. */
    long failedJuggles();

    Optional<String> lastFault();

    /** How much longer it is held out of hardware for faulting, or zero. */
    Duration hold();

    /** Calls that began in hardware and finished in Java, after a fault. */
    long fallbacks();

    /** Calls that the driver left to Java, or that found the core busy for too long. */
    long declined();

    /** Why the last of those stayed in Java, such as that it was beyond the DMA memory. */
    default Optional<String> lastDeclined() {
        return Optional.empty();
    }

    /** Calls of replayed setters. They reach both sides, and so are counted under neither. */
    long setterCalls();

    /** Whether its descriptor lets its calls be run again, on copies. */
    boolean repeatable();

    /** Whether every call runs on both sides now; see {@link JuggleRequest#verifying}. */
    boolean verified();

    /** Present while the bitstream in one of its regions is on probation. */
    Optional<Probation> probation();

    /**
     * Why it stays out of hardware until its bitstream is replaced, or a person {@linkplain
     * JuggleRequest#overridingHold lets it back}.
     */
    Optional<String> keptOut();

    /** Why its core, as built for the virtual board, may be too large for a real region. */
    default Optional<String> doubtOfSize() {
        return Optional.empty();
    }

    /** The hardware calls that have been compared with Java. The second run counts as no call. */
    long checks();

    /** The hardware calls that known answers have vouched for. */
    long selfTests();

    /** The runs that {@link Controls#sampleCopies} asked for, once they are over or proved impossible. */
    long trials();

    /** A row for each consumer, method and side that has had a call. */
    List<CallStatistics> calls();

    /** The sum of one figure over one side's rows, such as {@code total(Side.FPGA, CallStatistics::count)}. */
    default long total(Side side, ToLongFunction<CallStatistics> figure) {
        return calls().stream()
                .filter(row -> row.side() == side)
                .mapToLong(figure)
                .sum();
    }

    /** Whether a person put it in hardware. No controller moves it then, until it leaves. */
    boolean pinned();

    /** The active controller's latest word on it. */
    Optional<String> explanation();

    /** The installed bundles that have opened a session. */
    List<Application> consumers();

    /** The figures of each side, over all consumers and methods. */
    Map<Side, SideStatistics> sides();

    /** Its calls by method, side and size. */
    List<SizeClass> sizeClasses();

    /** The size from which its calls have been faster in hardware, on the board's clock, if there is one. */
    default OptionalLong breakEven() {
        return new CostModel(sizeClasses()).breakEven();
    }

    Savings savings();

    /** How long its calls have held the core by the wall clock. On a simulated board that is the simulator's time. */
    Duration hardwareWallTime();

    /** How long its calls have waited for a core that another call had, on the board's clock. */
    Duration queued();

    /** All of it, as one line of JSON. */
    String toJson();
}
