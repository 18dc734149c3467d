package org.juggle.controller;

import java.time.Instant;

/** What a controller did with a service, or chose not to do, and why, in one sentence. */
public record Decision(Instant time, String controller, String service, String sentence) {}
