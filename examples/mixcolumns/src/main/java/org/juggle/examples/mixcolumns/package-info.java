/** AES with only MixColumns in hardware: a kernel too small to pay for its call. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.mixcolumns;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
