package org.juggle.controller;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Register one as a service to hear of events. Each listener is called in order on a thread of its
 * own. One that falls far behind loses the oldest events, which shows as a gap in their sequence.
 */
@ConsumerType
@FunctionalInterface
public interface JuggleListener {
    void onEvent(JuggleEvent event);
}
