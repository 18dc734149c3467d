package org.juggle.extender.descriptor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@code accelerated-service} element.
 *
 * @param interfaces at least one
 * @param javaClass null for a hardware-only service
 * @param bitstreams paths from the bundle's root, without a leading slash
 * @param sizeArguments for a method, the argument that gives a call's size, counted from 1
 */
public record ServiceDescriptor(
        String name,
        List<Named> interfaces,
        boolean repeatable,
        @Nullable Named javaClass,
        Named driver,
        List<Named> bitstreams,
        List<Replay> replayedSetters,
        @Nullable StateMethods stateMethods,
        Map<Named, Integer> sizeArguments,
        Map<String, Object> properties) {

    /** With {@code keepsLatest}, each call of the setter replaces all that its earlier calls did. */
    public record Replay(Named method, boolean keepsLatest) {}

    /** The methods that export and import a session's state. */
    public record StateMethods(Named exporter, Named importer) {}

    /** Blames the service as a whole. */
    public DescriptorException error(String message) {
        return interfaces.get(0).error(message);
    }
}
