/** The annotation processor that writes drivers, and register addresses for Verilog. */
@NullMarked
package org.juggle.generator;

import org.jspecify.annotations.NullMarked;
