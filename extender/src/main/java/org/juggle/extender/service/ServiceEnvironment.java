package org.juggle.extender.service;

import java.util.concurrent.Executor;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.standing.TrackRecords;

/**
 * What all services share.
 *
 * @param background runs what a caller must not wait for
 * @param checks whether cores' answers are checked
 */
public record ServiceEnvironment(
        EventLog events, Executor background, boolean checks, TrackRecords records, RecentBitstreams bitstreams) {}
