/** DES, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.des;

import org.jspecify.annotations.NullMarked;
