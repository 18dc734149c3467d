/** MD5, with only its compression function in hardware. It is for old data only. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.md5;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
