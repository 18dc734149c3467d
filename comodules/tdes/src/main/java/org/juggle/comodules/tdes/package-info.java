/** Triple-DES, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.tdes;

import org.jspecify.annotations.NullMarked;
