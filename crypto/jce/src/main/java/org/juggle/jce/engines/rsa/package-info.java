/** RSA's ciphers, signatures and paddings. */
@NullMarked
package org.juggle.jce.engines.rsa;

import org.jspecify.annotations.NullMarked;
