/** Starts an OSGi framework with Juggle's bundles, inside any program. */
@Version("2.0.0")
@NullMarked
package org.juggle.framework;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
