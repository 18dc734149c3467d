/** How the extender and {@code juggle check} both copy and compare a call's values. It is no API for co-modules. */
@Export
@Version("1.0.0")
@NullMarked
package org.juggle.comodule.values;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
