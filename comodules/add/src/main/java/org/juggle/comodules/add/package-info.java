/** The adder, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.add;

import org.jspecify.annotations.NullMarked;
