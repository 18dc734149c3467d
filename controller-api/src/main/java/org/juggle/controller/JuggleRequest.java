package org.juggle.controller;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to juggle. Immutable: each method that sets something returns a new request. */
public final class JuggleRequest {
    /** A smallest call that no call reaches: the service is on trial, and only sampled calls go to hardware. */
    public static final long NO_CALLS = Long.MAX_VALUE;

    private final String service;
    private List<String> evictions = List.of();
    private @Nullable String region;
    private int regionCount;
    private String reason = "";
    private long smallestCall;
    private boolean overridesHold;
    private boolean verifies;

    private JuggleRequest(String service) {
        this.service = requireNonNull(service);
    }

    /** A request to move this service to the smallest free region that it has a bitstream for. */
    public static JuggleRequest of(String service) {
        return new JuggleRequest(service);
    }

    /**
     * Also moves these services back to Java, which frees their slots. If the request {@linkplain #into names} a
     * region, a service that holds several gives up only those in the way.
     */
    public JuggleRequest evicting(List<String> services) {
        return with(copy -> copy.evictions = List.copyOf(services));
    }

    /** Takes this region, and no other unless {@link #inRegions} asks for more. */
    public JuggleRequest into(String regionName) {
        return with(copy -> copy.region = regionName);
    }

    /**
     * Makes the service hold so many regions, so that as many of its calls can run at once. It keeps those that it has,
     * and gives up the latest first.
     *
     * @throws IllegalArgumentException if the number is less than 1
     */
    public JuggleRequest inRegions(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a service in hardware holds at least one region");
        }
        return with(copy -> copy.regionCount = count);
    }

    /** Gives the reason that events and the history show. */
    public JuggleRequest because(String why) {
        return with(copy -> copy.reason = why);
    }

    /** Keeps calls of fewer bytes than this in Java. */
    public JuggleRequest forCallsFrom(long bytes) {
        return with(copy -> copy.smallestCall = bytes);
    }

    /**
     * Goes ahead even if the service is held back for faulting. A person's request also lets a bitstream back that is
     * {@linkplain ServiceStatus#keptOut kept out}.
     */
    public JuggleRequest overridingHold() {
        return with(copy -> copy.overridesHold = true);
    }

    /**
     * Runs every call on both sides before it returns, so that no wrong result gets out. The caller gets Java's result,
     * and a difference is a fault. It lasts until the service's next juggle, and is refused unless the service is
     * {@linkplain ServiceStatus#repeatable repeatable}.
     */
    public JuggleRequest verifying() {
        return with(copy -> copy.verifies = true);
    }

    public String service() {
        return service;
    }

    public List<String> evictions() {
        return evictions;
    }

    public Optional<String> region() {
        return Optional.ofNullable(region);
    }

    /** Without one, a request that names no region leaves the service those that it holds. */
    public OptionalInt regionCount() {
        return regionCount == 0 ? OptionalInt.empty() : OptionalInt.of(regionCount);
    }

    public String reason() {
        return reason;
    }

    public long smallestCall() {
        return smallestCall;
    }

    public boolean overridesHold() {
        return overridesHold;
    }

    public boolean verifies() {
        return verifies;
    }

    private JuggleRequest with(Consumer<JuggleRequest> change) {
        JuggleRequest copy = new JuggleRequest(service);
        copy.evictions = evictions;
        copy.region = region;
        copy.regionCount = regionCount;
        copy.reason = reason;
        copy.smallestCall = smallestCall;
        copy.overridesHold = overridesHold;
        copy.verifies = verifies;
        change.accept(copy);
        return copy;
    }
}
