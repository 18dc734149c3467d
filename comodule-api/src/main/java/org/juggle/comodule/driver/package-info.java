/** Annotations from which Juggle generates a driver and its core's register addresses; start at {@link Core}. */
@Export
@NullMarked
@Version("1.3.0")
package org.juggle.comodule.driver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
