package org.juggle.extender.tracking;

import java.util.List;
import java.util.stream.Stream;
import org.juggle.extender.service.AcceleratedService;
import org.osgi.framework.Bundle;

/**
 * What a started bundle's descriptors gave: its services, and what was wrong with the rest.
 *
 * @param sources the bundle and the fragments that it had then
 */
public record CoModule(List<AcceleratedService> services, List<String> problems, List<Bundle> sources) {
    /** A juggle may find more. Services can share a file. */
    Stream<String> damagedBitstreams() {
        return services.stream()
                .flatMap(service -> service.bitstreams().damage().stream()
                        .map(damage -> "bundle " + service.bundleName() + ", " + damage))
                .distinct();
    }
}
