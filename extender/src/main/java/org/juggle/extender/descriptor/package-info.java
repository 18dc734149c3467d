/** Reads descriptors. */
@NullMarked
package org.juggle.extender.descriptor;

import org.jspecify.annotations.NullMarked;
