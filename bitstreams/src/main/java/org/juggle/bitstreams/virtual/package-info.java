/** The virtual board's floorplan, and bitstreams for it. */
@Export
@Version("1.0.0")
@NullMarked
package org.juggle.bitstreams.virtual;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
