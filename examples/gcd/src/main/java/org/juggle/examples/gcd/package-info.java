/** A core with the control registers of Vitis HLS, under a generated driver and under one in C. */
@Export
@NullMarked
@Version("1.0.0")
package org.juggle.examples.gcd;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
