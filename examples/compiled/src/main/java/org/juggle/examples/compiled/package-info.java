/** Services whose cores are compiled from their Java classes. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.compiled;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
