/** How Juggle's own bundles share one board among several processes. It is no API for applications. */
@Export
@Version("1.0.0")
@NullMarked
package org.juggle.controller.sharing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
