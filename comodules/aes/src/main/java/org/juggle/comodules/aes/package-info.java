/** AES, in Java and as a driver. */
@NullMarked
package org.juggle.comodules.aes;

import org.jspecify.annotations.NullMarked;
