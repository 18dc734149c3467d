package org.juggle.controller;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A policy that decides what goes to hardware. Register one as a service, with the property {@link
 * #NAME}. One is active at a time. It runs on a thread of its own, which no call waits for, and its
 * methods never overlap.
 */
@ConsumerType
@FunctionalInterface
public interface Controller {
    /** The service property that gives its name: letters, digits, hyphens and underscores. */
    String NAME = "juggle.controller.name";

    /**
     * The service property that, if {@code true}, spares it all news: waking its thread costs each juggle some time.
     */
    String PASSIVE = "juggle.controller.passive";

    /** Starts each service property that declares a setting. The value is a number: the setting's default. */
    String SETTING = "juggle.controller.setting.";

    /** The framework property that names the first active controller. It is {@code manual} by default. */
    String PROPERTY = "juggle.controller";

    /** Tells it that it has become the active one, so what it remembers of earlier turns is stale. */
    default void activate() {}

    /**
     * Looks, and acts. It is called after {@link #activate}; after events that it did not cause; when the
     * focus, a pin or a setting changes; at a service's first call of a new size; and when it has asked
     * through {@link Controls#steerAgainIn} or {@link Controls#watch}. What it throws is reported, and it
     * is called again a second later. After a refusal it first gets a fresh look, as its snapshot may be stale.
     */
    void steer(Controls controls) throws JuggleException;
}
