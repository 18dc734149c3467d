/** Blowfish, RC5 and IDEA, with only their rounds in hardware. They are for old data only. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.ciphers;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
