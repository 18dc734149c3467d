/** What a co-module's driver sees: its region, the hardware fault, and the tests of its core. */
@Export
@Version("1.5.0")
@NullMarked
package org.juggle.comodule;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
