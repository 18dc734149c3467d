/** Modular exponentiation for RSA, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.rsa;

import org.jspecify.annotations.NullMarked;
