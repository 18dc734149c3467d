/** Runs a core on the virtual board, without a framework, and reads NIST's known answers. */
@NullMarked
package org.juggle.testbench;

import org.jspecify.annotations.NullMarked;
