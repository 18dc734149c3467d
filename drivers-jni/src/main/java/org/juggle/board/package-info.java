/** A board with reconfigurable regions, real or simulated. */
@Export
@Version("1.6.0")
@NullMarked
package org.juggle.board;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
