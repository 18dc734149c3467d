package org.juggle.comodule;

import java.nio.ByteBuffer;

/**
 * Known text that follows a call's data without a gap, for a {@link Vouching} driver. That costs less than a transfer
 * of its own.
 *
 * @param answer takes the core's answer to the text, and is as long
 */
public record Trailer(ByteBuffer text, ByteBuffer answer) {}
