/** Finds co-modules, registers their services, and moves them between Java and hardware. */
@NullMarked
package org.juggle.extender;

import org.jspecify.annotations.NullMarked;
