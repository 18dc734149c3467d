/** The pass that splits a method: its loops over arrays become kernels for the core, and the rest is the driver's. */
@NullMarked
package org.juggle.compiler.streams;

import org.jspecify.annotations.NullMarked;
