/** The provider's algorithms: buffering, padding and encodings around the accelerated services. */
@NullMarked
package org.juggle.jce.engines;

import org.jspecify.annotations.NullMarked;
