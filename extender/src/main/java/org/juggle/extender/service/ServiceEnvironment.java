package org.juggle.extender.service;

import java.util.concurrent.Executor;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.standing.TrackRecords;
import org.osgi.framework.Bundle;

/**
 * What all services share.
 *
 * @param background runs what a caller must not wait for
 * @param checks whether cores' answers are checked
 */
public record ServiceEnvironment(
        Bundle extender,
        EventLog events,
        Executor background,
        boolean checks,
        TrackRecords records,
        RecentBitstreams bitstreams) {}
