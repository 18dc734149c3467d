/** Finds what a core still holds after a reset, by simulating it with unknown values. */
@NullMarked
package org.juggle.flow.residue;

import org.jspecify.annotations.NullMarked;
