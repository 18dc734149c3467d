package org.juggle.controller;

import java.time.Duration;
import java.util.List;

/**
 * The figures of a service that its calls change, as its {@link ServiceStatus} has them.
 *
 * @param hasCopyOnCore whether a call has been copied for {@link Controls#sampleCopies}, and its runs are not over
 */
public record Activity(
        String key,
        List<SizeClass> sizeClasses,
        long declined,
        long trials,
        boolean hasCopyOnCore,
        Duration hardwareWallTime,
        Duration queued) {
    public static Activity of(ServiceStatus service) {
        return new Activity(
                service.key(),
                service.sizeClasses(),
                service.declined(),
                service.trials(),
                false,
                service.hardwareWallTime(),
                service.queued());
    }
}
