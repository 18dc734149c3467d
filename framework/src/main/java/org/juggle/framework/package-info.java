/** Starts an OSGi framework with Juggle's bundles, inside any program. */
@NullMarked
package org.juggle.framework;

import org.jspecify.annotations.NullMarked;
