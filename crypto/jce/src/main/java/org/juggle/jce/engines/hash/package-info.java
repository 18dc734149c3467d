/** Digests and HMAC. */
@NullMarked
package org.juggle.jce.engines.hash;

import org.jspecify.annotations.NullMarked;
