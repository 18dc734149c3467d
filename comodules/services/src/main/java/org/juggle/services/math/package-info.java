/** The paper's arithmetic services. */
@Export
@Version("1.0.0")
@NullMarked
package org.juggle.services.math;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
