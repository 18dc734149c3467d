package org.juggle.flow.residue;

/** What a wire, a register or a memory holds, as far as that is known. */
sealed interface Value permits Bits, Memory {
    boolean isKnown();

    /** What is known of something that is this or the other. */
    Value either(Value other);
}
