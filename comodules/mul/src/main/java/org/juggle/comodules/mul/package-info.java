/** The multiplier, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.mul;

import org.jspecify.annotations.NullMarked;
