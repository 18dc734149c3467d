/** An audio filter whose memory of past samples moves with it. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.fir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
