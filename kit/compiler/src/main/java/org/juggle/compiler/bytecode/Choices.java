package org.juggle.compiler.bytecode;

import java.util.Set;

/**
 * How the loops of a method are to be compiled.
 *
 * @param isOneItem whether the whole call is one item for the core, and not a loop over arrays
 * @param mostUnrolled the rounds beyond which an outermost loop that touches arrays is kept as a loop
 * @param shared the loops whose rounds take turns on one piece of hardware, although they could be unrolled
 */
public record Choices(boolean isOneItem, int mostUnrolled, Set<Site> shared) {
    /** A loop in the bytecode. */
    public record Site(Code code, int header) {}
}
