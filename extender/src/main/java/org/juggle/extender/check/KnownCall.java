package org.juggle.extender.check;

import org.juggle.extender.values.MadeUpArguments;

/**
 * A call whose right outcome is known.
 *
 * @param bytes of its arguments
 * @param transfers whether it uses a stream or the memory port
 */
record KnownCall(CallCopy copy, Outcome outcome, long bytes, boolean isMadeUp, boolean transfers) {
    private static final int WORTH_A_CHANGE = 4;

    /** Whether a call of this size would be much cheaper to repeat, or would try much more of the core. */
    boolean isWorseThanOneOf(long otherBytes) {
        if (isMadeUp) {
            return false;
        }
        return bytes > MadeUpArguments.BYTES
                ? otherBytes * WORTH_A_CHANGE <= bytes && otherBytes * 2 >= MadeUpArguments.BYTES
                : otherBytes >= bytes * WORTH_A_CHANGE && bytes * 2 < MadeUpArguments.BYTES;
    }
}
